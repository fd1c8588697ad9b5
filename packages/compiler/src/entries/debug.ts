/** `@ndrange/compiler/debug`. Debug information, and expressions in the scope of a statement. */
export * from "../debug/expression.ts";
export * from "../debug/info.ts";
