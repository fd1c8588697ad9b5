import { execFile } from "node:child_process";
import { isBuiltin } from "node:module";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { pointerType } from "../src/platform/ffi.ts";

const workerSource = `
  const { dlopen } = process.getBuiltinModule("node:ffi");
  const { strnlen } = dlopen(null, { strnlen: { arguments: ["${pointerType}", "uint64"], return: "uint64" } }).functions;
  const text = Uint8Array.of(1, 0);
  const getLength = () => strnlen(text, 2n);
  %PrepareFunctionForOptimization(getLength);
  for (let call = 0; call < 2000; call++) getLength();
  %OptimizeFunctionOnNextCall(getLength, "concurrent");
  process.exitCode = Number(getLength());`;

const mainSource = `
  const { Worker } = require("node:worker_threads");
  const run = () => events.once(new Worker(process.argv[1], { eval: true }), "exit");
  Array.fromAsync({ length: 12 }, run).then((codes) => console.log(codes.join("")));`;

test.runIf(process.platform === "linux" && isBuiltin("node:ffi"))(
  "a thread may end while V8 optimizes a call of a foreign function",
  async () => {
    const args = ["--no-warnings", "--allow-natives-syntax", "--eval", mainSource, workerSource];
    // The C library then overwrites freed memory.
    const env = { ...process.env, MALLOC_PERTURB_: "165" };
    const { stdout } = await promisify(execFile)(process.execPath, args, { env });
    expect(stdout.trim()).toBe("1".repeat(12));
  },
);
