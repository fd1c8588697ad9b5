import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getSpanLocation } from "@ndrange/compiler";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createContext, getDevices, getMissingDevices, registerAdapter } from "../src/index.ts";
import { captureError, createMockAdapter, openMock } from "./mock.ts";

describe("devices", () => {
  test.each([
    ["gpu", "second"],
    ["software-gpu", "first"],
  ])("beside a %s, the default is the %s", async (type, expected) => {
    registerAdapter(createMockAdapter("first", "cpu"));
    registerAdapter(createMockAdapter("second", type));
    expect((await createContext()).device.id).toBe(expected);
  });

  test("an adapter's other devices get indexed ids, and the default skips those that are opt-in", async () => {
    const [optIn, other] = await Promise.all([0, 1].map(() => createMockAdapter("", "gpu").discover()));
    const device = { ...optIn, info: { ...optIn.info, isOptIn: true }, otherDevices: [other] };
    const discover = vi.fn();
    registerAdapter({ name: "first", discover: async () => device });
    registerAdapter({ name: "second", discover });
    expect((await createContext()).device.id).toBe("first:1");
    expect(discover).not.toHaveBeenCalled();
    expect((await createContext({ device: "first:0" })).device.id).toBe("first");
    expect((await createContext({ device: "first:1" })).device.backend).toBe(other);
    expect(await captureError(() => createContext({ device: "first:2" }))).toMatch(
      /^DEVICE_NOT_FOUND.*no "first:2" device; there are "first", "first:1"/,
    );
  });

  test("selecting a device by name does not discover the other adapters", async () => {
    const discover = vi.fn();
    registerAdapter(createMockAdapter("first"));
    registerAdapter({ name: "second", discover });
    await createContext({ device: "first" });
    expect(discover).not.toHaveBeenCalled();
  });

  test("a missing or broken adapter says why, and hides no other", async () => {
    registerAdapter(createMockAdapter("first"));
    registerAdapter({ name: "second", discover: async () => ({ reason: "No driver.", cure: "Install one." }) });
    registerAdapter({ name: "third", discover: () => Promise.reject(new Error("torn")) });
    const [device] = await getDevices();
    expect((await createContext({ device })).device).toBe(device);
    expect(await getMissingDevices()).toMatchObject([{ id: "second" }, { reason: "Its backend failed: torn" }]);
    expect(await captureError(() => createContext({ device: "second" }))).toMatch(
      /^DEVICE_NOT_FOUND.*No driver.*Install one/s,
    );
    expect(await captureError(() => createContext({ device: "gpu" }))).toMatch(/^DEVICE_NOT_FOUND.*"first", "second"/);
    expect(await captureError(() => createContext("first"))).toContain("must be an object");
  });
});

describe("programs", () => {
  test("a failed build carries its log and its diagnostics, and the context stays usable", async () => {
    const { context, launch } = await openMock();
    const error = await context
      .buildProgram("kernel void k() {\n  x = 1;\n}", { name: "a.cl" })
      .catch((thrown) => thrown);
    expect(error.code).toBe("BUILD_PROGRAM_FAILURE");
    expect(error.message).toContain("a.cl:2:3: error:");
    expect(getSpanLocation(error.diagnostics[0].span)).toMatchObject({ file: "a.cl", line: 2, column: 3 });
    await launch().wait();
  });

  test("warnings are kept, and bad options and names are rejected", async () => {
    const { context, program } = await openMock({ source: "#warning careful\nkernel void k() {}" });
    expect(program.buildLog).toMatch(/warning: .*careful/);
    expect(await captureError(() => program.kernel("j"))).toBe(
      'INVALID_KERNEL_NAME kernel: program.cl has no kernel "j"; it has k',
    );
    expect(await captureError(() => context.buildProgram("", { options: "-x" }))).toContain("INVALID_BUILD_OPTIONS");
    expect(await captureError(() => context.buildProgram(Buffer.from("")))).toContain("source is a Uint8Array");
  });

  test("includes come from files, then from -I directories; without one the disk is not read", async () => {
    const directory = mkdtempSync(join(tmpdir(), "ndrange é "));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    writeFileSync(join(directory, "a.h"), "\ufeffkernel void disk() {}\r\n");
    const { context } = await openMock();
    const options = `-I "${directory}"`;
    const getKernelNames = async (source, build) => (await context.buildProgram(source, build)).kernelNames;
    expect(await getKernelNames('#include "a.h"', { options })).toEqual(["disk"]);
    expect(await getKernelNames('#include "a.h"', { options, files: { "a.h": "kernel void given() {}" } })).toEqual([
      "given",
    ]);
    expect(await captureError(() => getKernelNames(`#include "${join(directory, "a.h")}"`))).toContain(
      "BUILD_PROGRAM_FAILURE",
    );
  });
});

test("layers see calls in order, and what they pass on is validated", async () => {
  const seen = [];
  const createDoublingLayer = (name) => ({
    intercept: (next) => ({
      createBuffer(options) {
        seen.push(`${name} ${options.size}`);
        return next.createBuffer({ size: 2 * options.size });
      },
      release(resource) {
        seen.push(`${name} releases a ${resource.kind}`);
        next.release(resource);
      },
    }),
  });
  const { context, buffer } = await openMock({ layers: [createDoublingLayer("outer"), createDoublingLayer("inner")] });
  buffer.release();
  expect([buffer.size, ...seen]).toEqual([
    64,
    "outer 16",
    "inner 32",
    "outer releases a buffer",
    "inner releases a buffer",
  ]);
  expect(await captureError(() => context.createBuffer({ size: 2 ** 30 }))).toContain("INVALID_BUFFER_SIZE");
});
