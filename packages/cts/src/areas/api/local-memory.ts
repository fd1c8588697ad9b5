import { type Context, type Kernel, local } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { expectEqual, expectError, expectTrue } from "../../support/expect.ts";
import { launch } from "../../support/kernel.ts";
import { createRange } from "../../support/lists.ts";

const workItemCount = 10;
/** The maximum local memory that the compiler may add to these kernels, in bytes. */
const maxOverhead = 32;

/** Each work-item outputs the value stored by the work-item at the reversed local id. */
const source = `
  #define MIRROR(memory, value) int i = get_local_id(0), last = get_local_size(0) - 1; \\
    memory[i] = value; barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] += memory[last - i];
  kernel void variable(global int *out) { local int own[${workItemCount}]; MIRROR(own, 2 * i) }
  kernel void argument(global int *out, local int *given) { MIRROR(given, i) }
  kernel void both(global int *out, local int *given) {
    local int own[${workItemCount}];
    { MIRROR(own, 2 * i) } { MIRROR(given, i) }
  }
  kernel void odd(global int *out, local char *given) {
    local char own[${workItemCount + 1}];
    { MIRROR(own, 2 * i) } { MIRROR(given, i) }
  }
  kernel void divergent(global int *out, local int *given) { if (out[get_global_id(0)] == 0) { MIRROR(given, i) } }`;

function createLocalCase(
  name: string,
  kernel: string,
  run: (kernel: Kernel, context: Context) => Promise<void>,
  options?: string,
): Case {
  return {
    area: "api",
    name: `local memory size: ${name}`,
    run: async ({ context }) => run((await context.buildProgram(source, { options })).kernel(kernel), context),
  };
}

/** Launches the kernel, with a local argument of `bytes` if specified, and checks the reversed output. */
async function expectReversed(
  { program, name }: Kernel,
  factor: number,
  bytes?: number,
  global = workItemCount,
): Promise<void> {
  const out = new Int32Array(global);
  await launch(program, {
    kernel: name,
    global: [global],
    local: [workItemCount],
    args: bytes ? [out, local(bytes)] : [out],
  });
  const getReversedId = (id: number): number =>
    Math.min(workItemCount, global - id + (id % workItemCount)) - 1 - (id % workItemCount);
  expectEqual(
    out,
    createRange(global, (id) => factor * getReversedId(id)),
  );
}

function getLocalMemorySize(kernel: Kernel, bytes?: number): number {
  return kernel.workGroupInfo(bytes ? [undefined, local(bytes)] : []).localMemorySize;
}

function expectSizeWithOverhead(size: number, minimum: number): void {
  expectTrue(
    size >= minimum && size <= minimum + maxOverhead,
    `the size is ${size}, but should be just from ${minimum}`,
  );
}

/** Checks that the largest argument allowed by the reported size runs, and that one more byte is rejected. */
function createLimitCase(
  name: string,
  kernelName: string,
  factor: number,
  global = workItemCount,
  options?: string,
): Case {
  const run = async (kernel: Kernel, { device }: Context): Promise<void> => {
    const limit = device.limits.localMemorySize;
    const bytes = limit - getLocalMemorySize(kernel);
    expectEqual([getLocalMemorySize(kernel, bytes)], [limit]);
    await expectReversed(kernel, factor, bytes, global);
    const message = new RegExp(
      `needs ${getLocalMemorySize(kernel, bytes + 1)} bytes.*given: ${bytes + 1}.*has ${limit}`,
    );
    await expectError(() => expectReversed(kernel, factor, bytes + 1, global), "OUT_OF_RESOURCES", message);
  };
  return createLocalCase(`the limit, ${name}`, kernelName, run, options);
}

export function createLocalMemoryCases(): Case[] {
  return [
    createLocalCase("a variable", "variable", async (kernel) => {
      expectSizeWithOverhead(getLocalMemorySize(kernel), 40);
      await expectReversed(kernel, 2);
    }),
    createLocalCase("an argument", "argument", async (kernel) => {
      await expectReversed(kernel, 1, 40);
      expectSizeWithOverhead(getLocalMemorySize(kernel, 40), 40);
    }),
    createLocalCase("a variable and an argument", "both", async (kernel) => {
      await expectReversed(kernel, 3, 40);
      const { localMemory, localMemorySize } = kernel.workGroupInfo([null, local(40)]);
      expectSizeWithOverhead(localMemorySize, 80);
      expectEqual([localMemory.reduce((sum, { size }) => sum + size, 0)], [localMemorySize]);
      const named = localMemory.filter(({ kind }) => kind !== "overhead");
      expectEqual(
        named.map(({ kind, name, size }) => `${kind} ${name} ${size}`),
        ["variable own 40", "argument given 40"],
      );
    }),
    createLocalCase("missing and resized arguments", "both", async (kernel) => {
      const variableSize = getLocalMemorySize(kernel);
      expectSizeWithOverhead(variableSize, 40);
      for (const bytes of [4000, 40, 400]) {
        await expectReversed(kernel, 3, bytes);
        expectEqual(
          [getLocalMemorySize(kernel, bytes), getLocalMemorySize(kernel)],
          [variableSize + bytes, variableSize],
        );
      }
    }),
    createLocalCase("bad arguments", "both", async (kernel) => {
      await expectError(() => kernel.workGroupInfo([null, local(0)]), "INVALID_ARG_SIZE");
      await expectError(() => kernel.workGroupInfo([null, 40]), "INVALID_ARG_VALUE");
      await expectError(() => kernel.workGroupInfo([local(4)]), "INVALID_ARG_VALUE");
      await expectError(() => kernel.workGroupInfo([null, null, null]), "INVALID_KERNEL_ARGS");
    }),
    createLimitCase("with whole words", "both", 3),
    createLimitCase("with odd sizes", "odd", 3),
    createLimitCase("with a barrier that may diverge", "divergent", 1),
    createLimitCase("with a smaller last group", "both", 3, workItemCount + 3, "-cl-std=CL2.0"),
    createLocalCase(
      "full groups may use all of it",
      "argument",
      (kernel, { device }) => expectReversed(kernel, 1, device.limits.localMemorySize),
      "-cl-std=CL2.0",
    ),
  ];
}
