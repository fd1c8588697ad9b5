import { createContext, registerAdapter } from "@ndrange/core";
import { onTestFinished } from "vitest";
import { openclAdapter } from "../src/index.ts";

registerAdapter(openclAdapter);

export async function openContext(options) {
  const context = await createContext({ device: "opencl", ...options });
  onTestFinished(() => context.release());
  const buildKernel = async (source) => (await context.buildProgram(source, { name: "k.cl" })).kernel("k");
  return { context, queue: context.queue, buildKernel, driver: context.device.backend.driver };
}

export function replaceProperty(object, name, value) {
  const original = object[name];
  object[name] = value;
  onTestFinished(() => {
    object[name] = original;
  });
}

/** Returns the growing list of the driver calls on this thread. `overrides` replace some of its functions. */
export function recordCalls(driver, overrides = {}) {
  const calls = [];
  const entries = Object.entries({ ...driver.functions, ...overrides }).map(([name, call]) => [
    name,
    (...args) => {
      calls.push({ name, args });
      return call(...args);
    },
  ]);
  replaceProperty(driver, "functions", Object.fromEntries(entries));
  return calls;
}
