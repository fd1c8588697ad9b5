import { runJobProcess } from "../job-process.ts";
import { createOpenclRuntime } from "../runtimes/opencl.ts";

await runJobProcess(createOpenclRuntime);
