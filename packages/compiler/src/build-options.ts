import type { MacroOption } from "./preprocessor/options.ts";

export type LanguageVersion = 100 | 110 | 120 | 200 | 300;

export interface BuildOptions {
  readonly defines: readonly MacroOption[];
  readonly includePaths: readonly string[];
  /** From `-link`: the program's other sources, which are searched for as quoted includes are. */
  readonly linkPaths: readonly string[];
  /** From `-cl-std`, as `__OPENCL_C_VERSION__` counts. */
  readonly version: LanguageVersion | undefined;
  readonly suppressWarnings: boolean;
  readonly warningsAsErrors: boolean;
  /** The `-cl-*` switches given and those they imply, without the prefix. */
  readonly flags: ReadonlySet<BuildFlag>;
  /** Options that mean something only to one vendor's compiler. */
  readonly ignored: readonly string[];
}

/** A malformed option string: OpenCL's `INVALID_BUILD_OPTIONS`. */
export class BuildOptionsError extends Error {
  override readonly name = "BuildOptionsError";
}

const FLAGS = [
  "single-precision-constant",
  "denorms-are-zero",
  "fp32-correctly-rounded-divide-sqrt",
  "opt-disable",
  "strict-aliasing",
  "uniform-work-group-size",
  "no-subgroup-ifp",
  "mad-enable",
  "no-signed-zeros",
  "unsafe-math-optimizations",
  "finite-math-only",
  "fast-relaxed-math",
  "kernel-arg-info",
] as const;

export type BuildFlag = (typeof FLAGS)[number];

const IMPLIED: Partial<Record<BuildFlag, readonly BuildFlag[]>> = {
  "fast-relaxed-math": ["finite-math-only", "unsafe-math-optimizations"],
  "unsafe-math-optimizations": ["no-signed-zeros", "mad-enable"],
};

/** NVIDIA's, Intel's, Arm's, Qualcomm's and AMD's tuning options. None changes what a program means. */
const VENDOR_OPTION =
  /^(?:-cl-(?:nv|intel|arm|qcom)-.+|-qcom-.+|-O[0-5]|-f(?:no-)?bin-.+|-save-temps(?:=.*)?|-legacy)$/;

const VERSIONS: Record<string, LanguageVersion> = {
  "CL1.0": 100,
  "CL1.1": 110,
  "CL1.2": 120,
  "CL2.0": 200,
  "CL3.0": 300,
};

/** Reads the option string of `clBuildProgram`, or its words already split. Throws `BuildOptionsError`. */
export function parseBuildOptions(options: string | readonly string[] = ""): BuildOptions {
  const words = (typeof options === "string" ? splitWords(options) : options).values();
  const defines: MacroOption[] = [];
  const includePaths: string[] = [];
  const linkPaths: string[] = [];
  const flags = new Set<BuildFlag>();
  const ignored: string[] = [];
  let version: LanguageVersion | undefined;
  let suppressWarnings = false;
  let warningsAsErrors = false;
  const readArgument = (word: string, optionLength = 2): string => {
    const argument = word.slice(optionLength) || words.next().value;
    if (!argument) throw new BuildOptionsError(`argument to '${word}' is missing`);
    return argument;
  };
  for (const word of words) {
    if (word.startsWith("-D")) defines.push(readDefine(readArgument(word)));
    else if (word.startsWith("-U")) defines.push(readUndefine(readArgument(word)));
    else if (word.startsWith("-I")) includePaths.push(readArgument(word));
    else if (word === "-link") linkPaths.push(readArgument(word, word.length));
    else if (word.startsWith("-cl-std=")) version = readVersion(word.slice("-cl-std=".length));
    else if (word === "-w") suppressWarnings = true;
    else if (word === "-Werror") warningsAsErrors = true;
    else if (VENDOR_OPTION.test(word)) ignored.push(word);
    // Source locations are always kept, so `-g` has nothing to add.
    else if (word !== "-g") addFlag(flags, readFlag(word));
  }
  return { defines, includePaths, linkPaths, version, suppressWarnings, warningsAsErrors, flags, ignored };
}

/** The options that govern code generation for a program of several sources. Each source must permit a relaxation. */
export function mergeLinkedOptions(main: BuildOptions, others: readonly BuildOptions[]): BuildOptions {
  const flags = others.reduce((common, other) => common.intersection(other.flags), new Set(main.flags));
  for (const flag of ["fp32-correctly-rounded-divide-sqrt", "uniform-work-group-size"] as const) {
    if ([main, ...others].some((options) => options.flags.has(flag))) flags.add(flag);
  }
  return { ...main, flags };
}

/** Whether a launch's group size must divide its global size. */
export function hasUniformGroups({ version = 120, flags }: BuildOptions): boolean {
  return version < 200 || flags.has("uniform-work-group-size");
}

/** Splits at spaces outside quotes. A backslash escapes only a quote or a space, so Windows paths survive. */
function splitWords(text: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let quote = "";
  for (let i = 0; i < text.length; i++) {
    const character = text.charAt(i);
    const escapes = character === "\\" && (quote ? text[i + 1] === quote : /["' ]/.test(text.charAt(i + 1)));
    if (escapes) word = (word ?? "") + text.charAt(++i);
    else if (character === quote) quote = "";
    else if (!quote && (character === '"' || character === "'")) quote = character;
    else if (quote || !/\s/.test(character)) word = (word ?? "") + character;
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  if (quote) throw new BuildOptionsError(`missing closing ${quote} in build options`);
  return word === undefined ? words : [...words, word];
}

function readDefine(argument: string): MacroOption {
  const [, name, value = "1"] = /^([A-Za-z_$][\w$]*(?:\([^)]*\))?)(?:=(.*))?$/s.exec(argument) ?? [];
  if (!name) throw new BuildOptionsError(`macro name must be an identifier in '-D ${argument}'`);
  return { name, value };
}

function readUndefine(name: string): MacroOption {
  if (!/^[A-Za-z_$][\w$]*$/.test(name)) throw new BuildOptionsError(`macro name must be an identifier in '-U ${name}'`);
  return { name, value: undefined };
}

function readVersion(name: string): LanguageVersion {
  const version = VERSIONS[name.toUpperCase()];
  if (version) return version;
  throw new BuildOptionsError(`invalid value '${name}' in '-cl-std=${name}'; use ${Object.keys(VERSIONS).join(", ")}`);
}

function readFlag(word: string): BuildFlag {
  const flag = FLAGS.find((name) => word === `-cl-${name}`);
  if (!flag) throw new BuildOptionsError(`unknown build option '${word}'`);
  return flag;
}

function addFlag(flags: Set<BuildFlag>, flag: BuildFlag): void {
  flags.add(flag);
  for (const implied of IMPLIED[flag] ?? []) addFlag(flags, implied);
}
