import { firstArgumentAddress, slotOffsets } from "@ndrange/compiler";
import { describe, expect, test } from "vitest";
import { CustomArgument, getByteView, local } from "../src/index.ts";
import { captureError, openMock } from "./mock.ts";

const createRawArgument = (data) =>
  Object.assign(new CustomArgument(), { description: "bytes", bytesFor: () => getByteView(data) });

const types = `
  typedef struct { char tag; float2 at; short rest[2]; } Padded;
  typedef struct __attribute__((packed)) { char c; float f; } Packed;
  typedef union { int i; float f; } Either;`;
const openWithParameters = (parameters, body = "") =>
  openMock({ source: `${types} kernel void k(${parameters}) {${body}}` });

describe("by-value arguments", () => {
  test.each([
    ["char", -2, "fe"],
    ["ushort", 65535, "ffff"],
    ["int", -2n, "feffffff"],
    ["uint", 2 ** 32 - 1, "ffffffff"],
    ["long", -2, "feffffffffffffff"],
    ["ulong", 2n ** 63n + 1n, "0100000000000080"],
    ["float", -Infinity, "000080ff"],
    ["double", 1, "000000000000f03f"],
    ["short3", [1, 2, 3], "0100020003000000"],
    ["float2", Float64Array.of(1, 2), "0000803f00000040"],
    [
      "Padded",
      { tag: 1, at: [1, 2], rest: [3, createRawArgument(Int16Array.of(4))] },
      "01000000000000000000803f000000400300040000000000",
    ],
    ["Packed", { c: 1, f: 1 }, "010000803f"],
    ["Packed", createRawArgument(Uint8Array.of(0, 1, 2, 3, 4, 5).subarray(1)), "0102030405"],
    ["Either", { f: 1 }, "0000803f"],
  ])("%s is encoded", async (type, value, expected) => {
    const { backend, kernel, launch } = await openWithParameters(`char before, ${type} v`);
    launch({ args: [-1, value] });
    const [{ argumentBuffer }] = backend.commands;
    const { offset, layout } = kernel.parameters[1];
    expect(Buffer.from(argumentBuffer.buffer, argumentBuffer.byteOffset + offset, layout.size).toString("hex")).toBe(
      expected,
    );
  });

  test.each([
    ["int", 1.5, "INVALID_ARG_VALUE launch k: argument 0 (int v) is 1.5, but must be an integer from -2147483648 to"],
    ["int", 2 ** 40, "(int v) is 1099511627776"],
    ["int", "1", '(int v) is "1"'],
    ["int", local(4), "(int v) is local(4)"],
    ["uint", -1, "an integer from 0 to 4294967295"],
    ["ulong", 2 ** 60, "as a bigint past 2^53"],
    ["ulong", 2n ** 64n, "is 18446744073709551616n"],
    ["float", 1e40, "within a float's range"],
    ["float", undefined, "is undefined, but must be a number"],
    ["float4", [1, 2, 3], "is [1, 2, 3], but must be an array of 4"],
    ["Padded", { tag: 1, at: [1, 2], rest: [3, 0.5] }, "v.rest[1] in argument 0"],
    ["Packed", { c: 1 }, "v.f in argument 0"],
    ["Packed", { c: 1, f: 1, g: 1 }, "v.g in argument 0"],
    ["Either", { i: 1, f: 1 }, "one of the fields i, f"],
    ["float3", createRawArgument(new Float32Array(3)), "INVALID_ARG_SIZE"],
    ["global int *", createRawArgument(new Int32Array(1)), "INVALID_ARG_VALUE"],
    ["global int *", new Int32Array(1), "is an Int32Array, but must be a buffer or null"],
    ["local int *", null, "INVALID_ARG_VALUE"],
    ["local int *", local(0), "INVALID_ARG_SIZE"],
  ])("%s rejects %o", async (type, value, expected) => {
    const { backend, launch } = await openWithParameters(`${type} v`);
    expect(await captureError(() => launch({ args: [value] }))).toContain(expected);
    expect(backend.commands).toEqual([]);
  });

  test("launches keep their own values", async () => {
    const { backend, kernel, launch } = await openWithParameters("int v");
    const values = Array.from({ length: 1000 }, (_, index) => index);
    for (const value of values) launch({ args: [value] });
    expect(backend.commands.map(({ argumentBuffer }) => argumentBuffer[kernel.parameters[0].offset / 4])).toEqual(
      values,
    );
  });
});

describe("pointers", () => {
  test("addresses overlap exactly where storage does", async () => {
    const { backend, context, kernel, launch } = await openWithParameters(
      "global int *a, global int *b, global int *part, constant int *again, global int *none, local int *l",
    );
    const [a, b] = [context.createBuffer({ size: 128 }), context.createBuffer({ size: 4 })];
    launch({ args: [a, b, a.subBuffer({ offset: 8, size: 12 }), a, null, local(20)] });
    const [{ argumentBuffer, bindings }] = backend.commands;
    const getSlotWords = (slot) => kernel.parameters.map(({ offset }) => argumentBuffer[(offset + slot) / 4]);
    const base = firstArgumentAddress;
    expect(getSlotWords(slotOffsets.size)).toEqual([128, 4, 12, 128, 0, 20]);
    expect(getSlotWords(slotOffsets.address)).toEqual([base, base + 256, base + 8, base, 0, base + 384]);
    expect(bindings.slice(2)).toMatchObject([{ offset: 8, size: 12 }, { offset: 0 }, { kind: "null" }, { size: 20 }]);
  });

  test.each([
    ["typedef struct { global int *p; } S; ((global S *)a)->p = a;", true],
    ["*a = (size_t)a;", true],
    ["global int *p[2] = { a, a + 1 }; *p[*a] = 1;", true],
    ["if (a) *a = a + *a - a;", false],
  ])("buffers of a kernel with %s keep their addresses: %s", async (body, isPersistent) => {
    const { backend, context, kernel, launch } = await openWithParameters("global int *a", body);
    const [a, b] = [context.createBuffer({ size: 4 }), context.createBuffer({ size: 4 })];
    for (const buffer of [a, b, a]) launch({ args: [buffer] });
    const word = (kernel.parameters[0].offset + slotOffsets.address) / 4;
    const addresses = backend.commands.map(({ argumentBuffer }) => argumentBuffer[word] - firstArgumentAddress);
    expect(addresses).toEqual([0, isPersistent ? 128 : 0, 0]);
  });

  test("a launch is rejected while live buffers fill the address space", async () => {
    const { backend, context, launch } = await openWithParameters("global int *a", "*a = (size_t)a;");
    backend.allocate = () => ({ size: 2 ** 31, free() {} });
    const [a, b] = [context.createBuffer({ size: 4 }), context.createBuffer({ size: 4 })];
    await launch({ args: [a] }).wait();
    expect(await captureError(() => launch({ args: [b] }))).toContain("no address range is free");
    a.release();
    await launch({ args: [b] }).wait();
  });

  test("a sub-buffer must be aligned for what the parameter points to", async () => {
    const { buffer, launch } = await openMock();
    expect(await captureError(() => launch({ args: [buffer.subBuffer({ offset: 2 })] }))).toContain(
      "MISALIGNED_SUB_BUFFER",
    );
  });

  test.each([
    ["a[0] = b[0];", "accepted"],
    ["a[0] = (uint)b;", "OUT_OF_RESOURCES"],
  ])("over 4 GiB of buffers, with %s", async (body, expected) => {
    const { backend, context, launch } = await openWithParameters("global uint *a, global uint *b", body);
    backend.allocate = (size) => ({ size, free() {} });
    const args = [context.createBuffer({ size: 2 ** 31 }), context.createBuffer({ size: 2 ** 31 })];
    expect(await captureError(() => launch({ args }))).toContain(expected);
  });

  test("local memory is itemized, and rejected only past the device's limit", async () => {
    const { kernel, launch } = await openWithParameters(
      "int n, local int *more",
      "local int own[10]; own[n] = more[n];",
    );
    expect(kernel.workGroupInfo().localMemorySize).toBe(40);
    expect(kernel.workGroupInfo([undefined, local(24)])).toMatchObject({
      localMemorySize: 64,
      localMemory: [
        { kind: "variable", name: "own", size: 40 },
        { kind: "argument", name: "more", size: 24 },
      ],
    });
    await launch({ args: [0, local(984)] }).wait();
    expect(await captureError(() => launch({ args: [0, local(985)] }))).toBe(
      "OUT_OF_RESOURCES launch k: a group needs 1025 bytes of local memory (own: 40, more: 985), but the device has 1024",
    );
  });
});

describe("geometry", () => {
  test("fills the argument buffer", async () => {
    const { backend, launch } = await openMock({ options: "-cl-std=CL2.0" });
    launch({ global: [10, 4], local: [4, 2], offset: [7, 8] });
    launch({ global: [3] });
    expect(backend.commands.map(({ argumentBuffer }) => argumentBuffer.subarray(0, 15).join(" "))).toEqual([
      "10 4 1 2 4 2 1 1 3 2 1 0 7 8 0",
      "3 1 1 1 1 1 1 0 3 1 1 0 0 0 0",
    ]);
  });

  test.each([
    [{ global: true }, "INVALID_WORK_DIMENSION launch k: global is true"],
    [{ global: [1, 1, 1, 1] }, "INVALID_WORK_DIMENSION"],
    [{ global: [8], local: [2, 2] }, "INVALID_WORK_DIMENSION"],
    [{ global: [1, 2.5] }, "INVALID_GLOBAL_WORK_SIZE launch k: global[1] is 2.5"],
    [{ global: [2 ** 32] }, "INVALID_GLOBAL_WORK_SIZE"],
    [{ global: [2 ** 31], offset: [2 ** 31] }, "INVALID_GLOBAL_OFFSET"],
    [{ global: [8], local: [0] }, "INVALID_WORK_GROUP_SIZE"],
    [
      { global: [8], local: [3] },
      "INVALID_WORK_GROUP_SIZE launch k: local[0] is 3, which does not divide global[0], 8",
    ],
    [{ global: [32, 32], local: [32, 32] }, "groups of 1024, but the device's limit is 256"],
    [{ global: [1, 1, 32], local: [1, 1, 32] }, "INVALID_WORK_ITEM_SIZE"],
    [{ args: [] }, "INVALID_KERNEL_ARGS launch k: args has 0, but the kernel takes 1 (x)"],
    [{ signal: true }, "must be an AbortSignal"],
  ])("%o is rejected", async (options, expected) => {
    const { launch } = await openMock();
    expect(await captureError(() => launch(options))).toContain(expected);
  });

  test.each([
    ["-cl-std=CL1.2", "INVALID_WORK_GROUP_SIZE"],
    ["-cl-std=CL3.0", "accepted"],
    ["-cl-std=CL2.0 -cl-uniform-work-group-size", "INVALID_WORK_GROUP_SIZE"],
  ])("a smaller last group with %s", async (options, expected) => {
    const { launch } = await openMock({ options });
    expect(await captureError(() => launch({ global: [8], local: [3] }))).toContain(expected);
  });

  test("reqd_work_group_size is the default and the only local size", async () => {
    const source = "__attribute__((reqd_work_group_size(4, 2, 1))) kernel void k(global int *x) {}";
    const { backend, launch } = await openMock({ source });
    launch({ global: [8, 8] });
    expect(backend.commands[0].geometry.local).toEqual([4, 2, 1]);
    expect(await captureError(() => launch({ global: [8, 8], local: [2, 4] }))).toContain(
      "reqd_work_group_size(4, 2, 1)",
    );
    expect(await captureError(() => launch({ global: [8] }))).toContain("too few axes");
    expect(await captureError(() => launch({ global: [6, 8] }))).toContain("does not divide");
  });
});
