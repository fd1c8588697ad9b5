import { parseArgs } from "node:util";
import type { ContextOptions } from "ndrange";

export type InstructionSetOption = NonNullable<ContextOptions["instructionSet"]>;

export interface Options {
  readonly devices: readonly string[];
  /** `cpu` is opened with each. */
  readonly instructionSets: readonly InstructionSetOption[];
  readonly seed: number;
  readonly count: number;
  readonly jobs: number;
  /** Whether each kernel runs on the reference and on only one other device, in turn. */
  readonly rotate: boolean;
  /** Whether each kernel has only a few statements. */
  readonly small: boolean;
  /** The time limit for shrinking each failure, in seconds. */
  readonly shrink: number;
  /** The time after which a sample is considered hung, in seconds. */
  readonly timeout: number;
}

export function parseOptions(): Options {
  const { values } = parseArgs({
    options: {
      devices: { type: "string", default: "check,cpu" },
      "instruction-set": { type: "string", default: "auto" },
      seed: { type: "string", default: "1" },
      count: { type: "string", default: "200" },
      jobs: { type: "string", default: "1" },
      rotate: { type: "boolean", default: false },
      small: { type: "boolean", default: false },
      shrink: { type: "string", default: "20" },
      timeout: { type: "string", default: "60" },
    },
  });
  const parseInteger = (name: keyof typeof values, minimum: number): number => {
    const value = Number(values[name]);
    if (Number.isInteger(value) && value >= minimum && value < 2 ** 30) return value;
    throw new Error(`--${name} is "${values[name]}", but must be an integer from ${minimum} to 2^30.`);
  };
  const devices = values.devices.split(",");
  if (["check", "native"].includes(values.devices)) throw new Error(`--devices needs more than ${values.devices}.`);
  return {
    devices,
    // `createContext` validates them.
    instructionSets: values["instruction-set"].split(",") as InstructionSetOption[],
    seed: parseInteger("seed", 0),
    count: parseInteger("count", 1),
    jobs: parseInteger("jobs", 1),
    rotate: values.rotate,
    small: values.small,
    shrink: parseInteger("shrink", 0),
    timeout: parseInteger("timeout", 1),
  };
}
