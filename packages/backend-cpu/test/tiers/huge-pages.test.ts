import { existsSync, readFileSync } from "node:fs";
import { createContext } from "@ndrange/core";
import { expect, test, vi } from "vitest";
import { ForeignFunctions } from "../../src/native/runtime/ffi.ts";
import { nativeInstructionSets } from "../instruction-sets.ts";

function readMappingFlags(address) {
  const mappings = readFileSync("/proc/self/smaps", "latin1").matchAll(/^(\w+)-(\w+) .*?^VmFlags:([^\n]*)/gms);
  return mappings.find(([, start, end]) => BigInt(`0x${start}`) <= address && address < BigInt(`0x${end}`))[3];
}

const canAdvise = nativeInstructionSets.length > 0 && existsSync("/sys/kernel/mm/transparent_hugepage");

test.runIf(canAdvise)("only a large buffer requests huge pages, also for the memory that grows later", async () => {
  using advise = vi.spyOn(ForeignFunctions.prototype, "adviseHugePages");
  using context = await createContext({ device: "cpu" });
  context.createBuffer({ size: 2 ** 19 });
  expect(advise).not.toHaveBeenCalled();
  for (const size of [2 ** 24, 2 ** 28]) context.createBuffer({ size });
  expect(advise).toHaveBeenCalledOnce();
  expect(readMappingFlags(advise.mock.calls[0][0] + 2n ** 28n)).toMatch(/\bwr\b.*\bhg\b/);
});
