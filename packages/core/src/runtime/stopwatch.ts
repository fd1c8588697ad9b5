import type { InstructionSet, LaunchTimer } from "../adapter.ts";
import type { EventProfile } from "../api/event.ts";

/** Times one command of a profiling queue. */
export class Stopwatch implements LaunchTimer {
  readonly #queued = performance.now();
  #submitted = this.#queued;
  #started = this.#queued;
  #ended: number | undefined;
  #deviceDuration: number | undefined;
  #instructionSet: InstructionSet | undefined;

  submit(): void {
    this.#submitted = this.#started = performance.now();
  }

  start(): void {
    this.#started = performance.now();
  }

  stop(deviceDuration?: number): void {
    this.#ended ??= performance.now();
    this.#deviceDuration ??= deviceDuration;
  }

  setInstructionSet(instructionSet: InstructionSet): void {
    this.#instructionSet = instructionSet;
  }

  /** A device's clock has its own origin, so its interval is aligned to end when the host observed the end. */
  get profile(): EventProfile | undefined {
    const ended = this.#ended;
    if (ended === undefined) return undefined;
    const submitted = this.#submitted;
    const duration = Math.min(this.#deviceDuration ?? ended - this.#started, ended - submitted);
    const clock = this.#deviceDuration === undefined ? "host" : "device";
    const started = Math.max(submitted, ended - duration);
    const profile: EventProfile = { queued: this.#queued, submitted, started, ended, duration, clock };
    return this.#instructionSet ? { ...profile, instructionSet: this.#instructionSet } : profile;
  }
}
