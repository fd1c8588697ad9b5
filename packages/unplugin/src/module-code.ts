import type { KernelModule } from "@ndrange/core";

/**
 * Characters to escape, because an HTML parser, a source map reader or a plugin that replaces `process.env` would
 * interpret them.
 */
const unsafeCharacters = /[<\u2028\u2029]|(?<=process|import)\.|(?<=\/[/*])[#@]/g;

/** Uses `JSON.parse`, because a `__proto__` key in an object literal sets the prototype. */
export function generateModuleCode(module: KernelModule): string {
  const literal = JSON.stringify(JSON.stringify(module)).replace(
    unsafeCharacters,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `export default /* @__PURE__ */ JSON.parse(${literal});\n`;
}
