import type { Rolldown } from "tsdown";

/** A default or a named import, as Rolldown prints it. Any other form stays an import. */
const importPattern = /^import ([\w$]+|\{[^}]*\}) from ("node:[\w/]+");$/gm;

/**
 * Replaces imports of Node's own modules with `process.getBuiltinModule`. An import evaluates every lazy export, so
 * `node:fs`, `node:process` and `node:util` take over 10 ms.
 */
export const lazyBuiltins: Rolldown.Plugin = {
  name: "lazy-builtins",
  renderChunk: (code) =>
    code.replace(
      importPattern,
      (_, bindings: string, specifier: string) =>
        `const ${bindings.replaceAll(" as ", ": ")} = globalThis.process.getBuiltinModule(${specifier});`,
    ),
};
