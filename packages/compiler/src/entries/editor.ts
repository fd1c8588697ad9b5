/** `@ndrange/compiler/editor`. Symbol indexing and completion data for editors. */
export * from "../editor/index.ts";
export { listPredefinedMacroNames } from "../predefined-macros.ts";
