import { at, type KernelParameter, type PointerParameter } from "@ndrange/compiler";
import { DeviceBuffer } from "../api/buffer.ts";
import type { Image } from "../api/image.ts";
import type { Kernel } from "../api/kernel.ts";
import type { ResourceKind } from "../api/resource.ts";
import type { TypeMismatch } from "../arguments/codec.ts";
import { CustomArgument, LocalArgument } from "../arguments/kinds.ts";
import { checkUnmapped } from "./access.ts";
import { checkObject, isCount, isUsable, throwCallError, throwInvalidValue } from "./checks.ts";
import { matchesParameter } from "./image-objects.ts";

const floatScalars: ReadonlySet<string> = new Set(["half", "float", "double"]);

export function formatLaunchCall(kernel: Kernel): string {
  return `launch ${kernel.name}`;
}

/** Returns the total size of the `local()` arguments. If `indices` is set, checks only those arguments. */
export function checkArguments(kernel: Kernel, args: unknown, indices?: ReadonlySet<number>): number {
  const { parameters, codecs } = kernel;
  if (!Array.isArray(args) || args.length !== parameters.length)
    throwInvalidArgumentCount(formatLaunchCall(kernel), kernel, args);
  let localMemorySize = 0;
  for (let index = 0; index < parameters.length; index++) {
    if (indices && !indices.has(index)) continue;
    const parameter = parameters[index] as KernelParameter;
    const argument: unknown = args[index];
    if (parameter.kind === "value" && parameter.isSampler) {
      checkResource(kernel, index, argument, "sampler");
    } else if (parameter.kind === "value") {
      const mismatch = codecs[index]?.check(argument);
      if (mismatch) throwTypeMismatch(kernel, index, mismatch);
    } else if (parameter.space === "local") {
      if (!isLocalSize(argument)) throwInvalidLocal(formatLaunchCall(kernel), kernel, index, argument);
      localMemorySize += argument.size;
    } else if (parameter.image) {
      checkImage(kernel, index, parameter.image, argument);
    } else if (argument !== null) {
      checkBuffer(kernel, index, parameter, argument);
    }
  }
  return localMemorySize;
}

/** A query may omit any argument. */
export function checkQueryArguments(kernel: Kernel, args: unknown): void {
  const call = `workGroupInfo ${kernel.name}`;
  if (!Array.isArray(args) || args.length > kernel.parameters.length) throwInvalidArgumentCount(call, kernel, args);
  for (const [index, argument] of args.entries()) {
    const parameter = at(kernel.parameters, index);
    if (parameter.kind === "pointer" && parameter.space === "local") {
      if (argument != null && !isLocalSize(argument)) throwInvalidLocal(call, kernel, index, argument);
    } else if (argument instanceof LocalArgument) {
      throwInvalidValue(
        "INVALID_ARG_VALUE",
        call,
        formatArgumentName(kernel, index),
        argument,
        "given to a local pointer",
      );
    }
  }
}

function checkBuffer(kernel: Kernel, index: number, { pointee }: PointerParameter, argument: unknown): void {
  if (!(argument instanceof DeviceBuffer)) {
    const code = argument instanceof CustomArgument ? "INVALID_ARG_VALUE" : "INVALID_MEM_OBJECT";
    throwInvalidValue(code, formatLaunchCall(kernel), formatArgumentName(kernel, index), argument, "a buffer or null");
  }
  checkResource(kernel, index, argument, "buffer");
  if (argument.allocation.mapped.size > 0) {
    checkUnmapped(
      `${formatLaunchCall(kernel)}, ${formatArgumentName(kernel, index)}`,
      argument,
      0,
      argument.size,
      "read",
    );
  }
  const { floatName } = argument;
  if (floatName && "scalar" in pointee && pointee.scalar !== floatName && floatScalars.has(pointee.scalar)) {
    const problem = `${formatArgumentName(kernel, index)} is a buffer that was created from ${floatName} values`;
    const advice = "convert them, or create it from their ArrayBuffer to reinterpret the bytes";
    throwCallError("INVALID_ARG_VALUE", formatLaunchCall(kernel), `${problem}; ${advice}`);
  }
  if (argument.offset % pointee.align > 0) {
    const problem = `${formatArgumentName(kernel, index)} is a sub-buffer at offset ${argument.offset}`;
    const rule = `${pointee.name} must lie at a multiple of ${pointee.align}`;
    throwCallError("MISALIGNED_SUB_BUFFER_OFFSET", formatLaunchCall(kernel), `${problem}, but ${rule}`);
  }
}

function checkImage(
  kernel: Kernel,
  index: number,
  declared: NonNullable<PointerParameter["image"]>,
  argument: unknown,
): void {
  checkResource(kernel, index, argument, "image");
  const image = argument as Image;
  if (image.storage.allocation.mapped.size > 0) {
    const use = declared.access === "read_only" ? "read" : "write";
    checkUnmapped(
      `${formatLaunchCall(kernel)}, ${formatArgumentName(kernel, index)}`,
      image.storage,
      0,
      image.size,
      use,
    );
  }
  if (matchesParameter(image, declared)) return;
  const problem = `${formatArgumentName(kernel, index)} is a ${image.access} "${image.type}" image`;
  throwCallError(
    "INVALID_ARG_VALUE",
    formatLaunchCall(kernel),
    `${problem}, but must be a "${declared.type}" image that allows ${declared.access}`,
  );
}

function checkResource(kernel: Kernel, index: number, argument: unknown, kind: ResourceKind): void {
  if (isUsable(argument, kind, kernel.context)) return;
  checkObject(formatLaunchCall(kernel), formatArgumentName(kernel, index), argument, kind, kernel.context);
}

function isLocalSize(argument: unknown): argument is LocalArgument {
  return argument instanceof LocalArgument && isCount(argument.size) && argument.size > 0;
}

function throwInvalidLocal(call: string, kernel: Kernel, index: number, argument: unknown): never {
  const code = argument instanceof LocalArgument ? "INVALID_ARG_SIZE" : "INVALID_ARG_VALUE";
  throwInvalidValue(
    code,
    call,
    formatArgumentName(kernel, index),
    argument,
    "local(size), with a whole number of bytes above 0",
  );
}

function throwTypeMismatch(
  kernel: Kernel,
  index: number,
  { value, expected, path, hasWrongSize }: TypeMismatch,
): never {
  const argument = formatArgumentName(kernel, index);
  const name = path ? `${at(kernel.parameters, index).name}${path} in ${argument}` : argument;
  const code = hasWrongSize ? "INVALID_ARG_SIZE" : "INVALID_ARG_VALUE";
  throwInvalidValue(code, formatLaunchCall(kernel), name, value, expected);
}

function throwInvalidArgumentCount(call: string, { parameters }: Kernel, args: unknown): never {
  const expected = `${parameters.length} (${parameters.map(({ name }) => name).join(", ")})`;
  if (!Array.isArray(args))
    throwInvalidValue("INVALID_KERNEL_ARGS", call, "args", args, `an array or an object of ${expected}`);
  throwCallError("INVALID_KERNEL_ARGS", call, `args has ${args.length}, but the kernel takes ${expected}`);
}

export function formatArgumentName(kernel: Kernel, index: number): string {
  const { typeName, name } = at(kernel.parameters, index);
  return `argument ${index} (${typeName}${typeName.endsWith("*") ? "" : " "}${name})`;
}
