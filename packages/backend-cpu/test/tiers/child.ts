/** Runs one scenario in a process of its own, and prints its result as JSON: `child.ts SCENARIO INSTRUCTION_SET`. */
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { createContext, registerAdapter } from "@ndrange/core";
import { cpuAdapter } from "../../src/index.ts";
import { createFaultSource, divisions, faults, wildReads } from "./faults.ts";

const [scenario, instructionSet] = process.argv.slice(2);
registerAdapter(cpuAdapter);

async function launch(context, statements) {
  const program = await context.buildProgram(createFaultSource(statements));
  const p = context.createBuffer({ size: 256 });
  const args = [p, null, context.createBuffer({ data: Int32Array.of(0, 1) })];
  const queue = context.createQueue({ profiling: true });
  return { p, event: queue.launch(program.kernel("k"), { global: [64], local: [64], args }) };
}

async function startEndlessLoop() {
  const context = await createContext({ device: "cpu", instructionSet });
  const { p } = await launch(context, "while (one) atomic_or(p, 1);");
  while ((await context.queue.read(p, Int32Array))[0] === 0) await sleep(5);
  return context;
}

const scenarios = {
  async faults() {
    const sources = { ...wildReads, ...divisions };
    for (const [title, [statements]] of Object.entries(faults)) sources[title] = statements;
    const results = {};
    // The first runs on the calling thread, and the second on the workers.
    for (const specialise of ["never", "always"]) {
      const context = await createContext({ device: "cpu", instructionSet, specialise });
      results[specialise] = {};
      for (const [title, statements] of Object.entries(sources)) {
        const { p, event } = await launch(context, statements);
        results[specialise][title] = await event.wait().then(
          async () => ({ ran: event.profile.instructionSet, output: [...(await context.queue.read(p, Int32Array))] }),
          ({ code }) => code,
        );
      }
    }
    return results;
  },

  async exit() {
    await startEndlessLoop();
    process.exit(7);
  },

  async release() {
    (await startEndlessLoop()).release();
    return "released";
  },

  async throw() {
    await startEndlessLoop();
    throw new Error("uncaught");
  },

  async terminateOwner() {
    if (!isMainThread) return startEndlessLoop().then(() => parentPort.postMessage("started"));
    const owner = new Worker(import.meta.filename, { argv: [scenario, instructionSet] });
    await new Promise((resolve) => owner.once("message", resolve));
    await owner.terminate();
    return "terminated";
  },

  /** Leaves the context open. */
  async describe() {
    const context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
    const { event } = await launch(context, "p[i] = i;");
    await event.wait();
    return { ran: event.profile.instructionSet, context: context.instructionSet, ...context.device.instructionSets };
  },
};

const result = await scenarios[scenario]();
if (isMainThread) console.log(JSON.stringify(result));
