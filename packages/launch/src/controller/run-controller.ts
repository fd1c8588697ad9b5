/** Drives a `RunSession` in another thread or process from a user interface. */
import { applyEdits, type LaunchEdits, mergeEdits } from "../edits.ts";
import { formatErrorMessage } from "../error.ts";
import type { Launch } from "../launch.ts";
import type { RunOutcome, RunProgress, RunRequest } from "../session/messages.ts";
import { type EditStorage, EditStore } from "./edit-store.ts";
import type { RunState, RunSubject } from "./state.ts";

/** A subject's launch before edits, and the means to run it. */
export interface PreparedRun {
  readonly launch: Launch;
  readonly launchFile?: { readonly path: string; readonly digest: string };
  readonly devices: RunRequest["devices"];
  /** Calls `RunSession.run`. Must reject if the host terminates the session. */
  execute(request: RunRequest, onProgress: (progress: RunProgress) => void): Promise<RunOutcome>;
}

export interface RunControllerHost {
  readonly storage: EditStorage;
  /** Calls `RunSession.abort`. */
  abort(): Promise<boolean>;
  /** Ends the session's thread or process. */
  terminate(): void;
  onState(state: RunState): void;
}

/** In milliseconds: the time for a stopped kernel to deliver its `printf` output, and for a superseded one to end. */
const stopTimeout = 5000;
const supersedeTimeout = 500;

/** Executes one run at a time: a new run supersedes the one in progress. */
export class RunController {
  readonly edits: EditStore;
  readonly #host: RunControllerHost;
  #current: { state: RunState } | undefined;
  /** Defined while the session is busy. It never rejects. */
  #execution: Promise<unknown> | undefined;
  #resetCount = 0;

  constructor(host: RunControllerHost) {
    this.#host = host;
    this.edits = new EditStore(host.storage);
  }

  get state(): RunState | undefined {
    return this.#current?.state;
  }

  /** Adds `changes` to the subject's stored edits, and runs it. Failures are reported in the state. */
  async run(subject: RunSubject, prepare: () => Promise<PreparedRun>, changes: LaunchEdits = {}): Promise<void> {
    const state: RunState = {
      subject,
      status: "running",
      devices: [],
      isOutdated: false,
      resetCount: this.#resetCount,
    };
    const run = { state };
    const isActive = (): boolean => this.#current === run && run.state.status === "running";
    const updateState = (change: Partial<RunState>): void => {
      if (this.#current === run) this.#updateState(change);
    };
    this.#current = run;
    updateState({});
    try {
      await this.#endExecution(supersedeTimeout);
      if (!isActive()) return;
      const { launch, launchFile, devices, execute } = await prepare();
      if (!isActive()) return;
      const edits = this.#storeChanges(subject, launchFile?.digest, changes);
      updateState({
        launch: applyEdits(launch, edits),
        launchFile: launchFile?.path,
        devices: devices.filter((device) => device !== undefined),
      });
      const outcome = await this.#trackExecution(execute({ launch, edits, devices, repeat: "auto" }, updateState));
      if (!isActive()) updateState(outcome.runs.length > 0 ? { outcome } : {});
      else if (outcome.runs.length > 0) updateState({ status: "done", outcome });
      else updateState({ status: "failed", message: joinErrorMessages(outcome) });
    } catch (error) {
      if (isActive()) updateState({ status: "failed", message: formatErrorMessage(error) });
    }
  }

  stop(): void {
    if (this.state?.status !== "running") return;
    this.#updateState({ status: "stopped" });
    void this.#endExecution(stopTimeout);
  }

  /** Ends the run without publishing a state. */
  clear(): void {
    this.#current = undefined;
    void this.#endExecution(supersedeTimeout);
  }

  setOutdated(isOutdated: boolean): void {
    if (this.state?.isOutdated !== isOutdated) this.#updateState({ isOutdated });
  }

  resetEdits(subject: RunSubject): void {
    this.edits.deleteEdits(subject);
    this.#resetCount++;
  }

  /** Edits are stored before the run, so that a failure or a crash loses none. */
  #storeChanges(subject: RunSubject, basis: string | undefined, changes: LaunchEdits): LaunchEdits | undefined {
    const stored = this.edits.loadEdits(subject, basis);
    const edits = Object.keys(changes).length > 0 ? mergeEdits(stored, changes) : stored;
    if (edits) this.edits.saveEdits(subject, basis, edits);
    return edits;
  }

  #trackExecution(outcome: Promise<RunOutcome>): Promise<RunOutcome> {
    this.#execution = Promise.allSettled([outcome]).then(() => {
      this.#execution = undefined;
    });
    return outcome;
  }

  /** Aborts the session's run, and terminates the session if the run cannot end or has not ended after `timeout`. */
  async #endExecution(timeout: number): Promise<void> {
    const execution = this.#execution;
    if (!execution) return;
    const terminate = (): void => {
      if (this.#execution === execution) this.#host.terminate();
    };
    const timer = setTimeout(terminate, timeout);
    this.#host.abort().then((willEnd) => willEnd || terminate(), terminate);
    await execution;
    clearTimeout(timer);
  }

  #updateState(change: Partial<RunState>): void {
    if (!this.#current) return;
    this.#current.state = { ...this.#current.state, ...change };
    this.#host.onState(this.#current.state);
  }
}

function joinErrorMessages({ errors }: RunOutcome): string {
  return [...new Set(errors.map(({ message }) => message))].join("\n");
}
