/** Times compute-bound launches on `cpu` with one thread and with all of them. */
import { availableParallelism } from "node:os";
import { markdownTable } from "markdown-table";
import { createContext } from "ndrange";
import { computeMedian } from "./statistics.ts";

const source = `
kernel void polynomial(global float *out) {
  float x = get_global_id(0) * 1e-7f, y = 0;
  for (int i = 0; i < 2000; i++) y = y * x + 0.5f;
  out[get_global_id(0)] = y;
}
kernel void collatz(global uint *out) {
  uint x = get_global_id(0) % 50000 + 1, steps = 0;
  for (; x != 1; steps++) x = x & 1 ? 3 * x + 1 : x / 2;
  out[get_global_id(0)] = steps;
}
kernel void diffuse(global float *out) {
  local float tile[65];
  int id = get_local_id(0);
  float value = get_global_id(0);
  if (id == 0) tile[64] = 0;
  for (int i = 0; i < 200; i++) {
    tile[id] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = 0.5f * (value + tile[id + 1]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = value;
}`;
const groupSize = 64;
const threadCount = availableParallelism();

/** The median time of `launchCount` launches and waits, in milliseconds. */
async function timeLaunches(name: string, size: number, threads: number, launchCount: number): Promise<number> {
  using context = await createContext({ device: "cpu", threads, specialise: "always" });
  const kernel = (await context.buildProgram(source)).kernel(name);
  const options = { global: [size], local: [groupSize], args: [context.createBuffer({ size: 4 * size })] };
  const times: number[] = [];
  await context.queue.launch(kernel, options).wait();
  // The first half warms up the workers.
  for (let count = 0; count < 2 * launchCount; count++) {
    const start = performance.now();
    await context.queue.launch(kernel, options).wait();
    times.push(performance.now() - start);
  }
  return computeMedian(times.slice(launchCount));
}

const rows = [["Kernel", "1 thread (ms)", `${threadCount} threads (ms)`, "Speed-up"]];
for (const name of ["polynomial", "collatz", "diffuse"]) {
  const probeSize = 2 ** 16;
  const itemsPerMillisecond = probeSize / (await timeLaunches(name, probeSize, 1, 3));
  for (const idealMilliseconds of [1, 4]) {
    const size = groupSize * Math.ceil((idealMilliseconds * threadCount * itemsPerMillisecond) / groupSize);
    const serial = await timeLaunches(name, size, 1, 3);
    const parallel = await timeLaunches(name, size, threadCount, 160 / idealMilliseconds);
    rows.push([name, serial.toFixed(1), parallel.toFixed(2), `${(serial / parallel).toFixed(1)}x`]);
  }
}
console.log(markdownTable(rows));
