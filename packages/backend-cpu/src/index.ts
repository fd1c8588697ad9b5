export { cpuAdapter } from "./adapter.ts";
export * from "./explain.ts";
export { previewWasm } from "./preview.ts";
export { cpuTarget } from "./target.ts";
