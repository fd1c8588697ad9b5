import type { Case } from "../case.ts";
import { expectEqual } from "./expect.ts";
import { type KernelRun, runKernel } from "./kernel.ts";

/** A whole program, whose last kernel must write `expected` to its first argument. */
export interface ProgramCheck extends Omit<KernelRun, "args"> {
  readonly source: string;
  readonly options?: string;
  readonly args: readonly [ArrayBufferView & ArrayLike<number | bigint>, ...KernelRun["args"]];
  readonly expected: ArrayLike<number | bigint>;
}

/** Each check is created when its case runs, since a launch overwrites its arrays. */
export function programCases(area: string, checks: Readonly<Record<string, () => ProgramCheck>>): Case[] {
  return Object.entries(checks).map(([name, create]) => ({
    area,
    name,
    async run({ context }): Promise<void> {
      const check = create();
      await runKernel(context, check.source, check);
      expectEqual(check.args[0], check.expected);
    },
  }));
}
