/** Start-up: a whole process, from spawn to exit, that builds a small kernel and prints its result. */
import { spawnSync } from "node:child_process";
import { getCommandLine, type Implementation } from "./implementation.ts";
import { computeMedian } from "./statistics.ts";

export interface StartUp {
  readonly name: string;
  readonly milliseconds: number;
}

const SOURCE = "kernel void squares(global int *out) { int i = get_global_id(0); out[i] = i * i; }";
const ITEMS = 64;
const RUNS = 7;
const TIMEOUT = 60_000;

/** Times one process. Throws unless it prints the right result and exits by itself. */
export function startOnce(implementation: Implementation): number {
  const { node } = implementation;
  // Node may load these certificates before it runs any script.
  const env = { ...implementation.env, NODE_EXTRA_CA_CERTS: undefined };
  const args = getCommandLine(implementation, "start", SOURCE, "squares", String(ITEMS));
  const start = performance.now();
  const { error, status, signal, stdout, stderr } = spawnSync(node, args, { env, encoding: "utf8", timeout: TIMEOUT });
  const milliseconds = performance.now() - start;
  if (error) throw error;
  if (status !== 0) throw new Error(`The process ended with ${signal ?? `status ${status}`}\n${stderr}`);
  const expected = Array.from({ length: ITEMS }, (_, i) => i * i).join();
  if (stdout.trim() !== expected) throw new Error(`Wrong result: ${stdout}`);
  return milliseconds;
}

export function timeStartUp(implementation: Implementation): StartUp[] {
  const { name, env, noCacheEnv: cacheOff } = implementation;
  const variants = cacheOff
    ? [
        { ...implementation, name: `${name}, kernel cache off`, env: { ...env, ...cacheOff } },
        { ...implementation, name: `${name}, kernel cache warm` },
      ]
    : [implementation];
  return variants.map((variant) => {
    // Warms the file system cache and the driver's kernel cache.
    startOnce(variant);
    return { name: variant.name, milliseconds: computeMedian(Array.from({ length: RUNS }, () => startOnce(variant))) };
  });
}
