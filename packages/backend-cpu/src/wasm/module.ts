import {
  branchHints,
  type Code,
  encodeFloat32,
  encodeFloat64,
  encodeInt32,
  encodeInt64,
  encodeUnsignedLeb128,
  encodeVectorConstant,
  end,
  flatten,
  type ValueType,
  valueTypes,
} from "./code.ts";

export interface WasmModule {
  /** Every function has this many `i32` parameters, and no result. */
  readonly parameterCount: number;
  /** The last is exported as `run`. */
  readonly functions: readonly EncodedFunction[];
  /** Mutable, and zero at first. Each instance, and so each thread, has its own. */
  readonly globals?: readonly ValueType[];
}

export interface ModuleFeatures {
  readonly sharedMemory?: boolean;
  readonly canSuspend?: boolean;
}

export const maximumPages = 65536;

/** What the WebAssembly JavaScript interface lets every engine refuse. */
const engineLimits = {
  "bytes in a function": 7_654_321,
  "locals in a function": 50_000,
  "functions in a module": 1_000_000,
  "globals in a module": 1_000_000,
  "bytes in a module": 2 ** 30,
} as const;

/** Its message continues a sentence whose subject is the kernel. */
export class WasmLimitError extends Error {}

function checkLimit(name: keyof typeof engineLimits, count: number): void {
  if (count <= engineLimits[name]) return;
  throw new WasmLimitError(`exceeds WebAssembly's limit of ${engineLimits[name]} ${name}: it needs ${count}`);
}

const header = [0x00, 0x61, 0x73, 0x6d, 0x01, 0x00, 0x00, 0x00];
const sectionIds = { custom: 0, type: 1, import: 2, function: 3, global: 6, export: 7, code: 10 };
const mutable = 0x01;

const zeros: Record<ValueType, Code> = {
  i32: encodeInt32(0),
  i64: encodeInt64(0n),
  f32: encodeFloat32(0),
  f64: encodeFloat64(0),
  v128: encodeVectorConstant(new Int32Array(4)),
};

const encodeList = (items: readonly Code[]): Code => [encodeUnsignedLeb128(items.length), items];
const encodeWithSize = (code: Code): Code => encodeList(flatten(code));
const encodeName = (name: string): Code => encodeList([...new TextEncoder().encode(name)]);

/** The index of `env.pause`, a function with no parameter and no result. */
export const pauseFunction = 0;

/** The index by which code calls the function at `position` of `WasmModule.functions`. Imports come first. */
export const getFunctionIndex = (position: number, { canSuspend: pauses }: ModuleFeatures): number =>
  position + (pauses ? 1 : 0);

export interface EncodedFunction {
  /** Its entry in the code section. */
  readonly bytes: Uint8Array;
  /** Its entries in the branch hint section. */
  readonly hints: readonly Code[];
}

/** `locals` excludes the parameters. */
export function encodeFunction(locals: readonly ValueType[], body: Code): EncodedFunction {
  checkLimit("locals in a function", locals.length);
  const bytes = flatten([encodeList(locals.map((type) => [1, valueTypes[type]])), body, end]);
  const hints: Code[] = [];
  let length = 0;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index] as number;
    if (byte >= 0) bytes[length++] = byte;
    else hints.push([encodeUnsignedLeb128(length), encodeList([Number(byte === branchHints.likely)])]);
  }
  bytes.length = length;
  checkLimit("bytes in a function", length);
  return { bytes: concatenate([flatten(encodeUnsignedLeb128(length)), bytes]), hints };
}

/** An engine moves the code behind an unlikely branch out of line, and spills there in preference. */
function encodeBranchHintSection(functions: readonly EncodedFunction[], features: ModuleFeatures): Code {
  const entries = functions.flatMap(({ hints }, position): Code[] =>
    hints.length > 0 ? [[encodeUnsignedLeb128(getFunctionIndex(position, features)), encodeList(hints)]] : [],
  );
  return [sectionIds.custom, encodeWithSize([encodeName("metadata.code.branch_hint"), encodeList(entries)])];
}

/** A module that imports `env.memory`, and `env.pause` if it pauses. */
export function encodeModule(
  { parameterCount, functions, globals = [] }: WasmModule,
  features: ModuleFeatures = {},
): Uint8Array<ArrayBuffer> {
  checkLimit("functions in a module", functions.length);
  checkLimit("globals in a module", globals.length);
  const encodeSection = (id: number, entries: readonly Code[]): Code =>
    entries.length ? [id, encodeWithSize(encodeList(entries))] : [];
  const encodeSignature = (count: number): Code => [
    0x60,
    encodeList(new Array(count).fill(valueTypes.i32)),
    encodeList([]),
  ];
  const functionImports = features.canSuspend ? [[encodeName("env"), encodeName("pause"), 0x00, 1]] : [];
  const limits = [features.sharedMemory ? 0x03 : 0x01, 0, encodeUnsignedLeb128(maximumPages)];
  const globalEntries = globals.map((type) => [valueTypes[type], mutable, zeros[type], end]);
  const codeEntries = [flatten(encodeUnsignedLeb128(functions.length)), ...functions.map(({ bytes }) => bytes)];
  const declarations = flatten([
    header,
    encodeSection(sectionIds.type, [encodeSignature(parameterCount), encodeSignature(0)]),
    encodeSection(sectionIds.import, [[encodeName("env"), encodeName("memory"), 0x02, limits], ...functionImports]),
    encodeSection(sectionIds.function, new Array(functions.length).fill(0)),
    encodeSection(sectionIds.global, globalEntries),
    encodeSection(sectionIds.export, [
      [encodeName("run"), 0x00, encodeUnsignedLeb128(getFunctionIndex(functions.length - 1, features))],
    ]),
    encodeBranchHintSection(functions, features),
    [sectionIds.code, encodeUnsignedLeb128(sumLengths(codeEntries))],
  ]);
  checkLimit("bytes in a module", declarations.length + sumLengths(codeEntries));
  return concatenate([declarations, ...codeEntries]);
}

const sumLengths = (chunks: readonly ArrayLike<number>[]): number =>
  chunks.reduce((sum, { length }) => sum + length, 0);

function concatenate(chunks: readonly ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(sumLengths(chunks));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
