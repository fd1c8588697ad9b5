import { fileURLToPath } from "node:url";

/** How to start a process that runs kernels on ndrange or on one peer. */
export interface Implementation {
  readonly name: string;
  readonly api: "ndrange" | "opencl";
  readonly device: string;
  readonly node: string;
  readonly env: NodeJS.ProcessEnv;
  /** Environment variables that disable the driver's on-disk kernel cache, if it has one. */
  readonly noCacheEnv?: NodeJS.ProcessEnv;
}

/** Node's arguments for one of the programs in `processes/`, which the build puts beside this code. */
export function getCommandLine({ api, device }: Implementation, program: "job" | "start", ...args: string[]): string[] {
  return [fileURLToPath(new URL(`${program}-${api}.mjs`, import.meta.url)), device, ...args];
}
