import { addressFaults } from "./addresses.ts";
import { asyncCopyFaults } from "./async-copies.ts";
import { atomicFaults } from "./atomics.ts";
import { barrierFaults } from "./barriers.ts";
import { raceFaults } from "./races.ts";
import { subGroupFaults } from "./sub-groups.ts";
import { uninitializedFaults } from "./uninitialized.ts";

export const faults = [
  ...addressFaults,
  ...raceFaults,
  ...uninitializedFaults,
  ...barrierFaults,
  ...subGroupFaults,
  ...asyncCopyFaults,
  ...atomicFaults,
];
