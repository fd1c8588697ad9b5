/** Times the first stop and the steps in launches of a million work-items, through the protocol. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TestClient } from "./client.ts";

async function timeSession(
  title: string,
  args: { program: string },
  breakpoint: object,
  stepCount: number,
): Promise<void> {
  const client = new TestClient();
  const startTime = performance.now();
  await client.launchKernel(args);
  await client.setLineBreakpoints(args.program, breakpoint);
  await client.resume("configurationDone");
  const firstStop = `${Math.round(performance.now() - startTime)} ms`;
  const results = [`first stop at ${(await client.readValues("Work-item"))["global id"]} in ${firstStop}`];
  await client.setLineBreakpoints(args.program);
  for (const command of ["next", "stepBack"]) {
    let slowest = 0;
    for (let step = 0; step < stepCount; step++) {
      const stepTime = performance.now();
      await client.resume(command);
      await client.readValues("Arguments");
      slowest = Math.max(slowest, performance.now() - stepTime);
    }
    results.push(`slowest ${command} ${slowest.toFixed(1)} ms`);
  }
  console.log(`${title}: ${results.join(", ")}`);
  await client.request("disconnect");
}

const directory = mkdtempSync(join(tmpdir(), "ndrange-debugger-"));
const program = join(directory, "saxpy.cl");
writeFileSync(
  program,
  `kernel void saxpy(global const float *x, global float *y, float a) {
  int i = get_global_id(0);
  float product = a * x[i];
  y[i] += product;
}`,
);
const saxpy = { program, edits: { global: { value: [1_000_000] } } };
const matmul = {
  program: join(import.meta.dirname, "../../../examples/race/matmul.cl"),
  cwd: join(import.meta.dirname, "../../../examples/race"),
  launch: {
    version: 1,
    source: "matmul.cl",
    defines: { FIXED: 1, TILE: 8 },
    global: [1024, 1024],
    local: [8, 8],
    args: { n: 1024 },
  },
  workItem: [1023, 1023],
};
try {
  await timeSession("saxpy, workItem", { ...saxpy, workItem: 999_999 }, { line: 2 }, 3);
  await timeSession("saxpy, condition", saxpy, { line: 2, condition: "get_global_id(0) == 999999" }, 3);
  await timeSession("saxpy, condition on a variable", saxpy, { line: 3, condition: "i == 999999" }, 2);
  await timeSession("matmul, workItem", matmul, { line: "float sum" }, 40);
  await timeSession("matmul, last line", matmul, { line: "= sum" }, 1);
} finally {
  rmSync(directory, { recursive: true });
}
