import type { Case, CaseEnvironment } from "../case.ts";
import { expectEqual, expectError } from "../support/expect.ts";
import { createRange } from "../support/lists.ts";

const area = "allocations";

export function createAllocationCases(): Case[] {
  return [
    { area, name: "a large buffer works to its end", run: useLargeBuffer },
    { area, name: "a buffer above the limit is refused", run: exceedLimit },
    { area, name: "reused memory is zero", run: reuseMemory },
  ];
}

async function useLargeBuffer({ context, mode, note }: CaseEnvironment): Promise<void> {
  const size = Math.min(mode === "quick" ? 2 ** 25 : 2 ** 30, context.device.limits.maxBufferSize);
  note("bytes", size);
  const workItemCount = 1024;
  const step = Math.floor(size / 4 / workItemCount);
  const program = await context.buildProgram(`kernel void mark(global uint *x) {
    x[(get_global_id(0) + 1) * ${step} - 1] += get_global_id(0);
  }`);
  const { queue } = context;
  const buffer = context.createBuffer({ size });
  queue.fill(buffer, Uint32Array.of(7));
  queue.launch(program.kernel("mark"), { global: [workItemCount], args: [buffer] });
  const source = { origin: [step * 4 - 4], rowPitch: step * 4 };
  const marks = await queue.readRect(buffer, new Uint32Array(workItemCount), { region: [4, workItemCount], source });
  expectEqual(
    marks,
    createRange(workItemCount, (i) => 7 + i),
  );
}

async function exceedLimit({ context }: CaseEnvironment): Promise<void> {
  const { maxBufferSize } = context.device.limits;
  await expectError(() => context.createBuffer({ size: maxBufferSize + 1 }), "INVALID_BUFFER_SIZE", /limit/);
}

async function reuseMemory({ context }: CaseEnvironment): Promise<void> {
  for (const size of [1000, 1000, 300, 5000, 1000]) {
    using buffer = context.createBuffer({ size });
    expectEqual(await context.queue.read(buffer, Uint8Array), new Uint8Array(size));
    await context.queue.fill(buffer, Uint8Array.of(255)).wait();
  }
}
