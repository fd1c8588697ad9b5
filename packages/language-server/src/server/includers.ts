import { getBaseName } from "./locations.ts";

/** Confirming a candidate costs one compilation. */
const maxCandidateCount = 4;

export function isHeader(path: string): boolean {
  return /\.(?:h|hh|hpp|hxx|clh|hcl|inc|inl|def)$/i.test(path);
}

/** True for the extensions that only OpenCL C sources and headers have. */
export function isKernelFile(path: string): boolean {
  return /\.(?:cl|ocl|clh|hcl)$/i.test(path);
}

export function isHostSource(path: string): boolean {
  return /\.(?:c|cc|cpp|cxx|cu|m|mm)$/i.test(path);
}

/** False for the files and directories that a search skips. */
export function isSearchedName(name: string): boolean {
  return !name.startsWith(".") && name !== "node_modules";
}

/** The main files among `sources` that seem to include `path`, directly first, then through other headers. */
export function findLikelyIncluders(
  path: string,
  sources: readonly string[],
  getText: (path: string) => string | undefined,
): string[] {
  const included = sources.map((source) => ({ source, names: parseIncludedNames(getText(source) ?? "") }));
  const reached = new Set([path]);
  for (const each of reached) {
    for (const { source, names } of included) if (names.includes(getBaseName(each))) reached.add(source);
  }
  return [...reached].filter((each) => each !== path && !isHeader(each)).slice(0, maxCandidateCount);
}

/** The operands of the `#include` directives in `text`, active or not, with forward slashes. */
export function parseIncludedPaths(text: string): string[] {
  return [...text.matchAll(/#[ \t]*include[ \t]*["<]([^">\n]+)/g)].map(([, path = ""]) => path.replaceAll("\\", "/"));
}

export function parseIncludedNames(text: string): string[] {
  return parseIncludedPaths(text).map(getBaseName);
}
