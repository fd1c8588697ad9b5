/** Per-context LRU cache of built programs. */
import { LruCache } from "@ndrange/compiler";
import type { BuildOptions, Context, Kernel, Program } from "ndrange";
import { LaunchError } from "../error.ts";
import { quoteJsonValue } from "../json/error.ts";

const programCacheCapacity = 8;
const programsByContext = new WeakMap<Context, LruCache<string, Program>>();

export async function getOrBuildProgram(context: Context, source: string, build: BuildOptions): Promise<Program> {
  const programs = programsByContext.getOrInsertComputed(context, () => new LruCache(programCacheCapacity));
  const key = JSON.stringify([build.name, build.options, build.files, source]);
  const cached = programs.get(key);
  // Each run starts from the initial values of the program-scope variables.
  const program =
    cached?.globalVariableSize === 0 && cached.isCurrent() ? cached : await context.buildProgram(source, build);
  // An evicted program may still be running, so it is left to the garbage collector.
  programs.set(key, program);
  return program;
}

export function chooseKernel(program: Program, name: string | undefined): Kernel {
  const { kernelNames } = program;
  const chosen = name ?? (kernelNames.length === 1 ? kernelNames[0] : undefined);
  if (chosen !== undefined && kernelNames.includes(chosen)) return program.kernel(chosen);
  if (kernelNames.length === 0) throw new LaunchError(`${program.name} has no kernel`, { path: ["source"] });
  const problem = name === undefined ? "has several kernels" : `has no kernel ${quoteJsonValue(name)}`;
  throw new LaunchError(`${program.name} ${problem}; give "kernel" one of ${kernelNames.join(", ")}`, {
    path: ["kernel"],
  });
}
