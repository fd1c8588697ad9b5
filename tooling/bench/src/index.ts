export { findMismatch } from "./compare.ts";
export { createNdrangeRuntime } from "./runtimes/ndrange.ts";
export type { PreparedLaunch, Runtime } from "./runtimes/runtime.ts";
export type { Argument, Elements } from "./workloads/arguments.ts";
export { readSource } from "./workloads/sources.ts";
export { type Launch, type Size, type Workload, workloads } from "./workloads/workloads.ts";
