/** Writable program-scope variables. */
import type { Context, Program } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { expectEqual, expectError, expectTrue } from "../../support/expect.ts";
import { launch } from "../../support/kernel.ts";
import { createRange } from "../../support/lists.ts";

const options = "-cl-std=CL3.0";

/** Launches `kernel` with `size` work-items and an array of `size` integers, which it returns. */
async function run(program: Program, kernel: string, size: number): Promise<Int32Array> {
  const out = new Int32Array(size);
  await launch(program, { kernel, global: [size], args: [out] });
  return out;
}

async function checkPersistence(context: Context): Promise<void> {
  const source = `
    typedef struct { char tag; short2 pair; long wide; } State;
    global int count;
    int count;
    State state = {1, (short2)(2, 3), 1L << 40};
    uchar bytes[37];
    atomic_int total = ATOMIC_VAR_INIT(1000);
    int take_ticket(void) { static int next = 5; return atomic_inc(&next); }
    kernel void step(global int *out) {
      int i = get_global_id(0);
      bytes[i] += i;
      atomic_inc(&count);
      atomic_fetch_add_explicit(&total, 2, memory_order_relaxed);
      out[i] = take_ticket();
      if (i == 0) state.pair *= state.pair, state.wide >>= 16;
    }
    kernel void report(global int *out) {
      int values[] = {count, state.tag, state.pair.y, state.wide, bytes[36],
        atomic_load_explicit(&total, memory_order_relaxed)};
      out[get_global_id(0)] = values[get_global_id(0)];
    }`;
  const [program, other] = [
    await context.buildProgram(source, { options }),
    await context.buildProgram(source, { options }),
  ];
  await run(program, "step", 37);
  expectEqual(
    (await run(program, "step", 37)).sort(),
    createRange(37).map((index) => 42 + index),
    "tickets",
  );
  expectEqual(await run(program, "report", 6), [74, 1, 81, 256, 72, 1148], "values after two launches");
  expectEqual(await run(other, "report", 6), [0, 1, 3, 0, 0, 1000], "values of another build");
}

async function checkPointers(context: Context): Promise<void> {
  const source = `
    int first[2] = {10, 11}, second[2] = {20, 21};
    const int squares[] = {0, 1, 4, 9}, cubes[] = {0, 1, 8, 27};
    int *cursor = first + 1, *end;
    constant char *name = "abc";
    global int *saved;
    int load(const int *p) { return *p; }
    kernel void move(global int *buffer) { cursor = second; end = first + 2; saved = buffer; *saved = 7; }
    kernel void report(global int *out) {
      int i = get_global_id(0), values[] = {*cursor, end ? end[-1] : -1, name[i % 3],
        load(squares + i % 4), cubes[i % 4]};
      out[i] = values[i];
    }
    kernel void follow(global int *buffer) { *saved += 1; }`;
  const program = await context.buildProgram(source, { options });
  expectEqual(await run(program, "report", 5), [11, -1, 99, 9, 0], "initial values");
  const buffer = context.createBuffer({ size: 4 });
  for (const name of ["move", "follow"]) context.queue.launch(program.kernel(name), { global: [1], args: [buffer] });
  expectEqual(await context.queue.read(buffer, Int32Array), [8], "buffer");
  expectEqual(await run(program, "report", 5), [20, 11, 99, 9, 0], "values after the pointers moved");
}

async function checkLifetime(context: Context): Promise<void> {
  const source = `extern int count; void add(void);
    kernel void next(global int *out) { add(); printf("%d", *out = count); }`;
  const link = ["int count = 1; void add(void) { count += 2; }"];
  const program = await context.buildProgram(source, { options, link });
  const kernel = program.kernel("next");
  program.release();
  let output = "";
  const onPrint = (text: string): string => (output += text);
  const args = [context.createBuffer({ size: 4 })];
  await context.queue.launch(kernel, { global: [1], args, onPrint }).wait();
  const last = context.queue.launch(kernel, { global: [1], args, onPrint });
  kernel.release();
  await last.wait();
  expectTrue(output === "35", `the output is "${output}", but should be "35"`);
}

async function checkBounds(context: Context): Promise<void> {
  const source = `int small[2], other[8];
    kernel void stray(global int *out) { small[out[0] + 4] = 1; }
    kernel void report(global int *out) { out[get_global_id(0)] = other[get_global_id(0)]; }`;
  const program = await context.buildProgram(source, { options });
  const error = await run(program, "stray", 1).catch((thrown) => thrown);
  expectTrue(/program\.cl:2.*'small'|'small'.*program\.cl:2/s.test(error.message), `the stray store gave ${error}`);
  expectEqual(await run(program, "report", 8), new Int32Array(8));
  await expectError(() => context.buildProgram(source), "BUILD_PROGRAM_FAILURE", /-cl-std=CL2\.0/);
}

export function createProgramVariableCases(): Case[] {
  return Object.entries({
    "keep their values between launches": checkPersistence,
    "hold pointers": checkPointers,
    "are shared by linked sources, and outlive the program object": checkLifetime,
    "are bounds-checked one by one": checkBounds,
  }).map(([name, check]) => ({
    area: "basic",
    name: `program-scope variables ${name}`,
    requires: ["__opencl_c_program_scope_global_variables"],
    run: ({ context }) => check(context),
  }));
}
