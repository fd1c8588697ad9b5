import { getSiblingPath } from "@ndrange/core";
import { detectNativeSupport } from "../native/runtime/detect.ts";
import { GeneratorThread } from "../native/runtime/generator-thread.ts";
import { Tier } from "../native/runtime/tier.ts";
import type { Platform } from "../platform.ts";

// Importing it as a module would take a millisecond longer.
const { availableParallelism, cpus } = process.getBuiltinModule("node:os");

const generatorPath = getSiblingPath(import.meta.filename, "native-generator");

let generator: GeneratorThread | undefined;

export const platform: Platform = {
  repeatBytes(target, source) {
    // V8 copies shared memory a word at a time, up to six times slower than the memcpy in Node's fill.
    if (target.length === source.length && source.length < 4096) target.set(source);
    else Buffer.from(target.buffer, target.byteOffset, target.length).fill(source);
  },
  getProcessorCount: availableParallelism,
  getProcessorName: () => cpus()[0]?.model.trim() || "CPU",
  startThread(source, workerData, onDeath) {
    // Loaded here because it takes 5 ms, and small launches need no thread.
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const script = `(${source})(require("node:worker_threads").workerData)`;
    // Inherited flags such as --input-type would stop the worker. Loading `node:ffi` would print a warning.
    const execArgv = ["--disable-warning=ExperimentalWarning"];
    const worker = new Worker(script, { eval: true, name: "ndrange worker", workerData, execArgv, env: {} });
    worker.on("error", onDeath).on("exit", onDeath).unref();
    const stop = worker.terminate.bind(worker);
    // The application can reach it through the "worker" event. It cannot exit until its native code is told to stop.
    worker.terminate = () => {
      onDeath(new Error("the worker was terminated"));
      return stop();
    };
    return { keepAlive: (keep) => (keep ? worker.ref() : worker.unref()), stop };
  },
  jobsPath: getSiblingPath(import.meta.filename, "jobs"),
  detectNativeSupport: () => detectNativeSupport(generatorPath),
  createNativeTier(instructionSet, memory) {
    generator ??= new GeneratorThread(generatorPath);
    return new Tier(instructionSet, memory, generator);
  },
};
