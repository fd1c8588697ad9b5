/** Runs one `[test]` through the public API. */

import {
  type Context,
  type DeviceBuffer,
  type DeviceLimits,
  type Image,
  type ImageFormat,
  type Kernel,
  type KernelArgument,
  local,
  type Program,
} from "@ndrange/core";
import { rawArg } from "@ndrange/extensions";
import { computeProduct } from "../support/lists.ts";
import type { ImageArgument } from "./arguments.ts";
import { findMismatch } from "./compare.ts";
import type { KnownTestDefect } from "./known-defects.ts";
import type { Test } from "./test-file.ts";

const paddingSize = 256;

export function fitsDevice({ local: sizes = [] }: Test, limits: DeviceLimits): boolean {
  const workItemCount = computeProduct(sizes);
  return (
    workItemCount <= limits.maxWorkGroupSize &&
    sizes.every((size, axis) => size <= (limits.maxWorkItemSizes[axis] ?? 0))
  );
}

/** Throws if an output does not match. */
export async function runTest(program: Program, test: Test, { excluded, overruns }: KnownTestDefect): Promise<void> {
  const { context } = program;
  const { queue } = context;
  const kernel = program.kernel(test.kernelName);
  const padding = overruns?.tests.includes(test.name) ? paddingSize : 0;
  const buffers = new Map<number, DeviceBuffer>();
  const createBuffer = (index: number, bytes: Uint8Array): DeviceBuffer => {
    const data = new Uint8Array(bytes.length + padding);
    data.set(bytes);
    const buffer = context.createBuffer({ data });
    buffers.set(index, buffer);
    return buffer;
  };

  const args: KernelArgument[] = [];
  for (const input of test.inputs) {
    const { index, kind } = input;
    if (kind === "sampler") args[index] = context.createSampler(input.options);
    else if (kind === "image") args[index] = createImage(context, input, input.bytes);
    else if (kind === "value") args[index] = rawArg(input.bytes);
    else if (input.isNull) args[index] = createNullArgument(kernel, index, input.bytes.length);
    else args[index] = createBuffer(index, input.bytes);
  }
  const outputs = test.outputs
    .filter((output) => output.kind !== "sampler")
    .map((output) => {
      // Initialize the output with the complement of the expected bytes, so that a missing store fails.
      const inverse = output.bytes.map((byte) => ~byte);
      if (output.kind === "image") return { output, memory: createImage(context, output, inverse) };
      return { output, memory: buffers.get(output.index) ?? createBuffer(output.index, inverse) };
    });
  for (const { output, memory } of outputs) args[output.index] = memory;
  await queue.launch(kernel, { global: test.global, local: test.local, offset: test.offset, args }).wait();

  for (const { output, memory } of outputs) {
    const bytes = await (memory.kind === "image"
      ? queue.readImage(memory, Uint8Array)
      : queue.read(memory, Uint8Array, { size: output.bytes.length }));
    const applies = output.index === 0 && (excluded?.test ?? test.name) === test.name;
    const mismatch = findMismatch(output, bytes, applies ? excluded : undefined);
    if (test.expectsMismatch === (mismatch !== undefined)) continue;
    throw new Error(`argument ${output.index}: ${mismatch ?? "it matches, in spite of expect_test_fail"}`);
  }
}

function createImage(context: Context, { width, height, format }: ImageArgument, data: Uint8Array): Image {
  // `createImage` validates the format.
  return context.createImage({ width, height, format: format as ImageFormat, data });
}

function createNullArgument({ parameters }: Kernel, index: number, size: number): KernelArgument {
  const parameter = parameters[index];
  const isLocal = parameter?.kind === "pointer" && parameter.space === "local";
  // Piglit allocates the size of a host pointer for a local argument, whatever the declared size. Files rely on either
  // size, so use the larger.
  return isLocal ? local(Math.max(size, 8)) : null;
}
