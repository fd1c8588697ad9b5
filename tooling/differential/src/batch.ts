import { fork } from "node:child_process";
import type { Failure, Message } from "./child.ts";
import type { Options } from "./options.ts";

export type Listener = (seed: number, failure: Failure | undefined) => void;

/** Distributes the seeds among child processes that run `script`, and replaces any that crashes or hangs. */
export async function runBatch(script: string, options: Options, listener: Listener): Promise<void> {
  let nextSeed = options.seed;
  const end = options.seed + options.count;
  const getNextSeed = (): number | undefined => (nextSeed < end ? nextSeed++ : undefined);
  const runJob = async (): Promise<void> => {
    while (nextSeed < end) await runChild(script, options, getNextSeed, listener);
  };
  await Promise.all(Array.from({ length: Math.min(options.jobs, options.count) }, runJob));
}

function runChild(
  script: string,
  options: Options,
  getNextSeed: () => number | undefined,
  listener: Listener,
): Promise<void> {
  const child = fork(script, process.argv.slice(2), {
    env: { ...process.env, NDRANGE_DIFFERENTIAL_CHILD: "1", NDRANGE_CACHE: "off" },
  });
  let hasStarted = false;
  let hasTimedOut = false;
  let seed: number | undefined;
  let failure: Failure | undefined;
  const watchdog = setTimeout(() => {
    hasTimedOut = true;
    child.kill("SIGKILL");
  }, 1000 * options.timeout);

  child.on("message", (message: Message) => {
    watchdog.refresh();
    if (typeof message === "object") failure = message;
    if (message !== "ready") return;
    hasStarted = true;
    if (seed !== undefined) listener(seed, failure);
    failure = undefined;
    seed = getNextSeed();
    if (seed === undefined) child.kill("SIGKILL");
    else child.send(seed);
  });
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("exit", (status, signal) => {
      clearTimeout(watchdog);
      if (!hasStarted) return reject(new Error(`The devices ${options.devices.join(", ")} did not open.`));
      const kind = hasTimedOut
        ? `no result in ${options.timeout} s`
        : `the process ended with ${signal ?? `status ${status}`}`;
      if (seed !== undefined) listener(seed, failure ?? { kind, report: "" });
      resolve();
    });
  });
}
