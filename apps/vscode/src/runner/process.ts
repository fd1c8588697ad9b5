import { type ChildProcess, fork } from "node:child_process";
import { dirname } from "node:path";
import { type BirpcReturn, createBirpc } from "birpc";
import { codec } from "../codec.ts";
import type { RunnerApi, RunnerEvents } from "./protocol.ts";

export interface RunnerOptions {
  readonly script: string;
  findNodePath(): Promise<string>;
  /** Receives the stdout and stderr of the process, including driver output. */
  log(text: string): void;
}

export type Runner = BirpcReturn<RunnerApi, RunnerEvents>;

export class RunnerCrash extends Error {}

/** A child process that starts on first use, is reused across runs, and is restarted after it exits. */
export class RunnerProcess {
  listener: RunnerEvents | undefined;
  private readonly setup: RunnerOptions;
  private isOutdated = false;
  private current: { readonly child: ChildProcess; readonly runner: Runner } | undefined;

  constructor(setup: RunnerOptions) {
    this.setup = setup;
  }

  /** The runner, or undefined if the process is not running. */
  get liveRunner(): Runner | undefined {
    return this.current?.runner.$closed ? undefined : this.current?.runner;
  }

  async getRunner(): Promise<Runner> {
    if (this.liveRunner) return this.liveRunner;
    const execPath = await this.setup.findNodePath();
    return this.liveRunner ?? this.start(execPath);
  }

  /** Like `getRunner`, but first replaces a process that was marked outdated. That discards its results. */
  getCurrentRunner(): Promise<Runner> {
    if (this.isOutdated) this.kill();
    return this.getRunner();
  }

  /** A process caches its devices, and keeps the Node.js that started it. */
  markOutdated(): void {
    this.isOutdated = true;
  }

  kill(): void {
    this.current?.runner.$close(new Error("The run was stopped."));
    this.current?.child.kill("SIGKILL");
    this.current = undefined;
  }

  dispose(): void {
    this.kill();
  }

  private start(execPath: string): Runner {
    const { script, log } = this.setup;
    const child = fork(script, {
      execPath,
      // Do not inherit the editor's flags, such as --inspect.
      execArgv: [],
      cwd: dirname(script),
      env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
      stdio: ["pipe", "pipe", "pipe", "ipc"],
    });
    const runner = createBirpc<RunnerApi, RunnerEvents>(
      {
        onProgress: (progress) => this.listener?.onProgress(progress),
        onInputs: (paths) => this.listener?.onInputs(paths),
      },
      {
        ...codec,
        // Ignores send errors. The "close" event reports why the process exited.
        post: (message) => child.send(message, () => {}),
        on: (listener) => child.on("message", listener),
        timeout: -1,
      },
    );
    for (const stream of [child.stdout, child.stderr]) stream?.setEncoding("utf8").on("data", log);
    const reportCrash = (cause: string): void =>
      runner.$close(new RunnerCrash(`The process that runs kernels crashed (${cause}).`));
    child.on("error", ({ message }) => reportCrash(message));
    child.on("close", (code, signal) => reportCrash(signal ?? `exit code ${code}`));
    this.current = { child, runner };
    this.isOutdated = false;
    return runner;
  }
}
