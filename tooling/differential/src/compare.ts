import { createTestInput, type Device, outputNames } from "./devices/device.ts";
import type { Sample } from "./generator/sample.ts";

export interface Disagreement {
  /** The minimal set of devices that reproduces the disagreement. */
  readonly devices: readonly Device[];
  /** The failure signature. A reduced sample must have the same `kind` to count as the same failure. */
  readonly kind: string;
  readonly detail: string;
}

/** The first device is the reference. An error on any device is a disagreement, since every sample is valid. */
export async function compareDevices(sample: Sample, devices: readonly Device[]): Promise<Disagreement | undefined> {
  const generated = createTestInput(sample);
  const prefix = devices.some(({ lacksHalf }) => lacksHalf) ? "#undef cl_khr_fp16\n" : "";
  const testInput = { ...generated, source: prefix + generated.source };
  let reference: { readonly device: Device; readonly outputs: Uint32Array[] } | undefined;
  for (const device of devices) {
    const involved = reference ? [reference.device, device] : [device];
    try {
      const outputs = await device.run(testInput);
      reference ??= { device, outputs };
      const detail = findFirstDifference(reference.outputs, outputs);
      if (detail) return { devices: involved, kind: `${device.name} differs from ${reference.device.name}`, detail };
    } catch (error) {
      const { message, stack = message } = error as Error;
      const cause = message.replace(/\n.*/s, "").replace(/\d+/g, "N").slice(0, 120);
      return { devices: involved, kind: `${device.name} fails: ${cause}`, detail: stack };
    }
  }
  return undefined;
}

function findFirstDifference(expected: readonly Uint32Array[], actual: readonly Uint32Array[]): string | undefined {
  for (const [buffer, words] of expected.entries()) {
    const index = words.findIndex((word, wordIndex) => word !== actual[buffer]?.[wordIndex]);
    if (index < 0) continue;
    const [actualHex, expectedHex] = [actual[buffer], words].map((list) => `0x${list?.[index]?.toString(16)}`);
    return `word ${index} of ${outputNames[buffer]} is ${actualHex}, not ${expectedHex}`;
  }
  return undefined;
}
