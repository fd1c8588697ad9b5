import type { Adapter } from "@ndrange/core";
import { discover } from "#platform";
import { mayHaveNvidiaGpu } from "./presence.ts";

export const openclAdapter: Adapter = { name: "opencl", discover, mayBeDefault: mayHaveNvidiaGpu };
