import type { Worker, WorkerOptions } from "node:worker_threads";

/** Starts the module at `scriptPath`, with this process's environment and without its flags. */
export function startWorker(scriptPath: string, options: WorkerOptions): Worker {
  // Inherited flags such as --input-type would stop the worker.
  const execArgv = scriptPath.endsWith(".ts") ? ["--conditions=ndrange-source"] : [];
  return new (process.getBuiltinModule("node:worker_threads").Worker)(scriptPath, {
    execArgv,
    env: { ...process.env, NODE_OPTIONS: "" },
    ...options,
  });
}
