import { type CompiledKernel, findLargestDivisor, getImageModes } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import { type AdapterKernel, type LaunchCommand, NDRangeError, renderFinding } from "@ndrange/core";
import { runGroups } from "./machine/groups.ts";
import { Machine } from "./machine/machine.ts";
import { type Program, translateProgram } from "./translate/program.ts";

const preferredGroupSize = 64;
/** How long a launch runs before it yields to the event loop. */
const timeSliceMilliseconds = 25;

export class CheckKernel implements AdapterKernel {
  readonly #compiled: CompiledKernel;
  /** Keyed by the modes of the launch's images and samplers. */
  readonly #programs = new Map<string, Program>();

  constructor(compiled: CompiledKernel) {
    this.#compiled = compiled;
  }

  suggestGroupSize([x, y, z]: Triple): Triple {
    const width = findLargestDivisor(x, preferredGroupSize);
    const height = findLargestDivisor(y, preferredGroupSize / width);
    return [width, height, findLargestDivisor(z, preferredGroupSize / width / height)];
  }

  async compile(): Promise<void> {
    this.#getProgram(undefined);
  }

  launch(command: LaunchCommand): Promise<void> | undefined {
    const machine = new Machine(this.#getProgram(command.argumentBuffer), this.#compiled, command);
    const steps = runGroups(machine);
    command.timer?.start();
    if (!runSlice(steps)) return this.#runRemainingSlices(steps, machine, command);
    this.#finishLaunch(machine, command);
    return undefined;
  }

  async #runRemainingSlices(steps: Iterator<unknown>, machine: Machine, command: LaunchCommand): Promise<void> {
    const { signal } = command;
    do {
      await new Promise((resolve) => setTimeout(resolve));
      if (signal?.aborted) {
        command.findings?.push(...machine.collectFindings());
        throw new NDRangeError("ABORTED", `kernel '${this.#compiled.name}' was aborted`, { cause: signal.reason });
      }
    } while (!runSlice(steps));
    this.#finishLaunch(machine, command);
  }

  #finishLaunch(machine: Machine, command: LaunchCommand): void {
    command.timer?.stop();
    const allFindings = machine.collectFindings();
    command.findings?.push(...allFindings);
    const findings = allFindings.filter(({ isBug }) => isBug);
    if (findings.length === 0) return;
    const lines = findings.map(renderFinding);
    if (machine.report.isFull) lines.push(`kernel '${this.#compiled.name}' was stopped early: it has too many faults`);
    throw new NDRangeError("KERNEL_FAULT", lines.join("\n"), { findings });
  }

  #getProgram(argumentBuffer: Int32Array | undefined): Program {
    const modes = getImageModes(this.#compiled.parameters, (offset) => argumentBuffer?.[offset / 4]);
    const key = [...modes.values()].join();
    return this.#programs.getOrInsertComputed(key, () =>
      translateProgram(this.#compiled.getEntry(modes), this.#compiled),
    );
  }
}

/** Runs `steps` for one time slice. Returns true if the launch has ended. */
function runSlice(steps: Iterator<unknown>): boolean {
  const end = performance.now() + timeSliceMilliseconds;
  do {
    if (steps.next().done) return true;
  } while (performance.now() < end);
  return false;
}
