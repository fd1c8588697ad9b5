import { type ContextOptions, createContext } from "ndrange";
import { runJobProcess } from "../job-process.ts";
import { createNdrangeRuntime } from "../runtimes/ndrange.ts";

await runJobProcess(async (device, source, job) => {
  const instructionSet = job.instructionSet as ContextOptions["instructionSet"];
  const emulateDouble = source.includes("cl_khr_fp64");
  return createNdrangeRuntime(await createContext({ device, instructionSet, emulateDouble }), source);
});
