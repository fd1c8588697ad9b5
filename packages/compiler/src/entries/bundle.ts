/** In Node every entry point resolves to this one file, since each further module adds to the start-up time. */
export * from "../index.ts";
export * from "./debug.ts";
export * from "./editor.ts";
export * from "./ir.ts";
export * from "./passes.ts";
