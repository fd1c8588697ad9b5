/** A fully specified launch and its initial data. */
import { at } from "@ndrange/compiler";
import { type Kernel, type KernelArgument, local, type SamplerOptions } from "ndrange";
import { flattenElement } from "../data/element.ts";
import { checkSavable, runWithFileContext } from "../data/files.ts";
import { computeStreamKey, generateContents } from "../data/generate.ts";
import { createFilledBytes, numeralPattern, toValueArgument } from "../data/values.ts";
import { LaunchError, throwLaunchError } from "../error.ts";
import { type InferredLaunch, inferLaunch } from "../inference/index.ts";
import type { SizedMemory } from "../inference/lengths.ts";
import type { JsonPath } from "../json/error.ts";
import type { Argument, Contents, Launch } from "../launch.ts";
import type { ArgumentResult } from "../results.ts";
import type { SpecifiedArgument } from "./arguments.ts";
import { analyzeBounds } from "./bounds.ts";
import { omitInferredSizes } from "./saved-launch.ts";

export interface MemoryPlan extends SizedMemory {
  readonly kind: "memory";
  readonly bytes: Uint8Array;
  readonly expectedBytes?: Uint8Array;
}

export type Binding =
  | MemoryPlan
  | { readonly kind: "plain"; readonly value: KernelArgument }
  | { readonly kind: "sampler"; readonly options: SamplerOptions };

export interface LaunchPlan {
  readonly launch: Launch & { readonly global: readonly number[] };
  readonly launchToSave?: Launch;
  readonly args: readonly ArgumentResult[];
  /** One for each parameter. */
  readonly bindings: readonly Binding[];
}

interface ArgumentPlan {
  readonly binding: Binding;
  readonly argument: Argument;
  readonly description: string;
}

const defaultSeed = 1;
/** This sampler has defined behavior for every coordinate and format. */
const defaultSampler = { normalizedCoords: false, addressing: "clamp_to_edge", filter: "nearest" } as const;

export function planLaunch(
  kernel: Kernel,
  launch: Launch,
  specified: readonly SpecifiedArgument[],
  source: string,
): LaunchPlan {
  const { seed = defaultSeed } = launch;
  const { localMemorySize, maxBufferSize } = kernel.context.device.limits;
  const inferred = inferLaunch(kernel.compiled, launch, specified, { source, localMemorySize });
  for (const memory of inferred.sizedMemories.values()) checkMemory(memory, maxBufferSize);
  const plans = specified.map((each) => planArgument(each, inferred, seed));

  const { global, local } = inferred.sizes;
  const args = Object.fromEntries(specified.map(({ parameter }, index) => [parameter.name, at(plans, index).argument]));
  const resolved = { ...launch, kernel: kernel.name, global, ...(local && { local }), seed, args };
  return {
    launch: resolved,
    launchToSave: omitInferredSizes(resolved, launch, inferred),
    args: specified.map((each, index) => {
      const { name, typeName } = each.parameter;
      const { description } = at(plans, index);
      return { name, typeName, description, isInferred: isInferred(each), ...analyzeBounds(inferred, each) };
    }),
    bindings: plans.map(({ binding }) => binding),
  };
}

/** A buffer that specifies only `save` or `expect` still has inferred contents. */
function isInferred(specified: SpecifiedArgument): boolean {
  if (specified.kind !== "memory") return specified.kind !== "null" && specified.argument === undefined;
  return Object.keys(specified.argument).every((key) => key === "save" || key === "expect");
}

function planArgument(specified: SpecifiedArgument, inferred: InferredLaunch, seed: number): ArgumentPlan {
  const { name } = specified.parameter;
  switch (specified.kind) {
    case "null":
      return { binding: { kind: "plain", value: null }, argument: null, description: "null" };
    case "value": {
      const argument = inferred.values.get(name) ?? 0;
      const value = toValueArgument(name, specified.parameter.layout, argument);
      const description = typeof argument === "object" ? JSON.stringify(argument) : String(argument);
      return { binding: { kind: "plain", value }, argument, description };
    }
    case "local": {
      const localBytes = inferred.localBytes.get(name) ?? 0;
      const binding = { kind: "plain", value: local(localBytes) } as const;
      return { binding, argument: { localBytes }, description: `${localBytes} bytes` };
    }
    case "sampler": {
      const options = { ...defaultSampler, ...specified.argument };
      const description = `${options.normalizedCoords ? "normalized, " : ""}${options.addressing}, ${options.filter}`;
      return { binding: { kind: "sampler", options }, argument: options, description };
    }
    case "memory":
      return planMemory(inferred.sizedMemories.get(name) as SizedMemory, seed);
  }
}

/** Must run before any data is generated. */
function checkMemory({ parameter, argument, element, length, shape, expected }: SizedMemory, limit: number): void {
  const path = ["args", parameter.name];
  const { size } = flattenElement(element.layout);
  if (length * size > limit) {
    const problem = `${parameter.name} would take ${length * size} bytes; the device's limit is ${limit}`;
    throw new LaunchError(problem, { path, code: "INVALID_BUFFER_SIZE" });
  }
  const { save, expect } = argument;
  for (const [subpath, name] of [
    [["file"], argument.file],
    [["save"], save],
    [["expect", "file"], expect?.file],
  ] as const) {
    // `isPath` would treat a numeric name as a struct field, so the file would be neither saved nor protected from
    // overwriting.
    if (numeralPattern.test(name ?? ""))
      throwLaunchError([...path, ...subpath], `"${name}" reads as a number; write "./${name}"`);
  }
  if (save !== undefined) runWithFileContext(save, [...path, "save"], () => checkSavable(save, element, shape));

  const checkedLength = expect?.length ?? length;
  const expectedLength = expected ? expected.bytes.length / size : checkedLength;
  if (checkedLength > length)
    throwLaunchError(
      [...path, "expect", "length"],
      `it is ${checkedLength}, but ${parameter.name} has ${length} elements`,
    );
  if (expectedLength !== checkedLength) {
    const other = expect?.length === undefined ? `${parameter.name} has ${length}` : `its length is ${checkedLength}`;
    const hint = expectedLength < length ? `; to check only those, add "length": ${expectedLength}` : "";
    throwLaunchError([...path, "expect"], `it holds ${expectedLength} elements, but ${other}${hint}`);
  }
}

function planMemory(memory: SizedMemory, launchSeed: number): ArgumentPlan {
  const { parameter, argument, element, length, data, expected } = memory;
  function createContents(contents: Contents, count: number, path: JsonPath): Uint8Array {
    if (contents.fill !== undefined) return createFilledBytes(element.layout, count, contents.fill, [...path, "fill"]);
    const seed = contents.seed ?? argument.seed;
    const stream = seed === undefined ? computeStreamKey(launchSeed, parameter.name) : computeStreamKey(seed);
    return generateContents(element.layout, count, contents, stream, path);
  }
  const path = ["args", parameter.name];
  const { expect } = argument;
  const bytes = data?.bytes ?? createContents(argument, length, path);
  const expectedBytes =
    expected?.bytes ?? (expect && createContents(expect, expect.length ?? length, [...path, "expect"]));
  const explicitArgument = argument.values && Object.keys(argument).length === 1 ? argument.values : argument;
  return {
    binding: { ...memory, kind: "memory", bytes, expectedBytes },
    argument: explicitArgument,
    description: describeMemory(memory),
  };
}

function describeMemory({ argument, element: { format }, length, shape, data }: SizedMemory): string {
  const { channels, file, fill, generate } = argument;
  const isShaped = shape && (argument.shape ?? data?.shape);
  return [
    isShaped ? shape.join(" x ") : `length ${length}`,
    format && `${format.order} ${format.type}`,
    channels && `${channels} channel${channels === 1 ? "" : "s"}`,
    fill === undefined ? (file ?? generate) : `all ${JSON.stringify(fill)}`,
  ]
    .filter(Boolean)
    .join(", ");
}
