import { formatTokens, SourceFile, tokenize } from "@ndrange/compiler";
import { checkBuildOptions } from "../validation/build.ts";
import type { BuildOptions } from "./program.ts";

/** Turns `defines` into `-D` options after `options`, so that layers and the compiler see only one form. */
export function expandDefines(build: BuildOptions): BuildOptions {
  if (build?.defines === undefined) return build;
  checkBuildOptions(build);
  const { defines, ...rest } = build;
  const words = Object.entries(defines).flatMap(([name, value]) =>
    value === undefined
      ? []
      : escapeWord(`-D${name}=${typeof value === "boolean" ? Number(value) : formatValue(value)}`),
  );
  return { ...rest, options: [build.options ?? "", ...words].join(" ").trim() };
}

function formatValue(value: string | number | bigint): string {
  // A definition is one line, on which a line comment would also hide the rest of `value`.
  if (typeof value !== "number") return formatTokens(tokenize(new SourceFile("", String(value))));
  // No integer type holds a larger one.
  const text = Math.abs(value) < 2 ** 64 ? String(value) : value.toExponential();
  return text.replace("Infinity", "INFINITY").replace("NaN", "NAN");
}

/** In build options, a backslash escapes only a quote or a space. */
function escapeWord(word: string): string {
  return word.replace(/\s/g, " ").replace(/["' ]/g, "\\$&");
}
