import type { BuildOptions } from "../api/program.ts";
import { readOptions } from "../runtime/build.ts";
import { checkBuildOptions } from "../validation/build.ts";
import type { ProgramTypes } from "./signatures.ts";

/** The default export of a `.cl` file. It is plain data, so it survives JSON and `postMessage`. */
export interface KernelModule<T extends ProgramTypes = ProgramTypes> {
  readonly source: string;
  readonly name: string;
  /** From the project file. Its `-I` directories refer to `files`. */
  readonly options: string;
  /** Every header that it may include. */
  readonly files: Readonly<Record<string, string>>;
  /** The structs and unions that have the same layout on every device. `structsOf` packs them. */
  readonly layouts: Readonly<Record<string, unknown>>;
  /** Exists only for type inference. */
  readonly "~types"?: T;
}

export function isModule(value: unknown): value is KernelModule {
  return typeof value === "object" && value !== null && "source" in value;
}

/**
 * A macro or a file in `overrides` replaces the module's. The disk is read only if `overrides` has an `-I` directory.
 */
export function mergeModuleOptions({ name, options, files }: KernelModule, overrides: BuildOptions): BuildOptions {
  checkBuildOptions({ name, options, files });
  checkBuildOptions(overrides);
  const { defines, includePaths } = readOptions(overrides.options);
  const moduleMacros = new Set(readOptions(options).defines.map(getMacroName));
  const replaced = defines.map(getMacroName).filter((macro) => moduleMacros.has(macro));
  return {
    name: overrides.name ?? name,
    options: [options, ...replaced.map((macro) => `-U${macro}`), overrides.options].filter(Boolean).join("\n"),
    files: { ...files, ...overrides.files },
    link: overrides.link,
    disk: overrides.disk ?? includePaths.length > 0,
  };
}

function getMacroName({ name }: { readonly name: string }): string {
  return name.replace(/\(.*/s, "");
}
