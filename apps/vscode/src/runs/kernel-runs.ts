import { resolve } from "node:path";
import type { Launch } from "@ndrange/launch";
import {
  findRenamedKernel,
  type LaunchEdits,
  type PreparedRun,
  RunController,
  type RunState,
  type RunSubject,
  type RunSummary,
} from "@ndrange/launch/controller";
import type { DebugRequest, ExportRequest } from "@ndrange/views";
import { commands, type Memento, type Uri } from "vscode";
import { debugJob, debugResult, saveSources } from "../debugging/start.ts";
import { wrapWithErrorMessage } from "../errors.ts";
import type { AnalysisCache } from "../language/analysis-cache.ts";
import { ResultsPanel } from "../results/panel.ts";
import { RunnerCrash, type RunnerProcess } from "../runner/process.ts";
import type { Job, RunTarget } from "../runner/protocol.ts";
import { collectUnsavedTexts, showInSourceGroup, toEditorLocation } from "./documents.ts";
import { Findings } from "./findings.ts";
import { InputWatcher } from "./input-watcher.ts";
import { saveLaunch } from "./save-launch.ts";
import { saveResult } from "./save-result.ts";
import { type Selection, waitForKernelNames } from "./selection.ts";
import { RunStorage } from "./storage.ts";

export interface RunCommand extends Selection {
  /** Defaults to the launch's device, or else `defaultDevice`. */
  readonly devices?: readonly string[];
  readonly defaultDevice?: string;
}

/** The run that the results panel shows. */
interface DisplayedRun {
  command: RunCommand;
  watcher: InputWatcher;
  job?: Job;
}

/** Connects a `RunController` to the runner process, the results panel and the diagnostics. */
export class KernelRuns {
  private readonly runnerProcess: RunnerProcess;
  private readonly analysisCache: AnalysisCache;
  private readonly storage: RunStorage;
  private readonly controller: RunController;
  private readonly panel: ResultsPanel;
  private readonly findings = new Findings();
  private displayed: DisplayedRun | undefined;

  constructor(extension: Uri, workspaceState: Memento, runnerProcess: RunnerProcess, analysisCache: AnalysisCache) {
    this.runnerProcess = runnerProcess;
    this.analysisCache = analysisCache;
    this.storage = new RunStorage(workspaceState);
    this.controller = new RunController({
      storage: this.storage,
      abort: async () => (await runnerProcess.liveRunner?.abort()) ?? false,
      terminate: () => runnerProcess.kill(),
      onState: (state) => this.showState(state),
    });
    this.panel = new ResultsPanel(extension, {
      slice: async (request) => (await runnerProcess.getRunner()).slice(request),
      run: async (changes) => this.displayed && this.start(await this.followRename(this.displayed.command), changes),
      stop: () => this.stop(),
      saveLaunch: wrapWithErrorMessage((launch: Launch) => this.saveLaunch(launch)),
      saveResult: wrapWithErrorMessage(async (request: ExportRequest) => {
        if (this.displayed?.job) await saveResult(this.displayed.job, request, await runnerProcess.getRunner());
      }),
      reveal: wrapWithErrorMessage(
        (location) => this.displayed && showInSourceGroup(toEditorLocation(location, this.displayed.command.document)),
      ),
      debug: wrapWithErrorMessage((request: DebugRequest) => this.debugResult(request)),
      onClose: () => this.close(),
    });
  }

  /** A launch file runs as it is written, so its earlier edits are discarded. */
  async run(command: RunCommand): Promise<void> {
    if (command.runTarget.kind === "launch") this.controller.resetEdits(getSubject(command.runTarget));
    await this.start(command);
  }

  /** Debugs with the arguments that `run` would use. */
  async debug({ document, runTarget }: Selection): Promise<void> {
    await saveSources(document);
    const runner = await this.runnerProcess.getRunner();
    const job = await runner.chooseJob(this.addChosenLaunchFile(runTarget), collectUnsavedTexts(document));
    const edits = this.controller.edits.loadEdits(getSubject(runTarget), job.launchFile?.digest);
    await debugJob(job, document, runTarget.kind === "kernel" ? edits : undefined);
  }

  /** Debugs a displayed run, from one of its findings or from the write of an element. */
  async debugResult(request: DebugRequest): Promise<void> {
    const { job, command } = this.displayed ?? {};
    const run = this.displayedRuns[request.run];
    if (!job || !command || !run) throw new Error("These results are gone. Run the kernel again.");
    await saveSources(command.document);
    await debugResult({ ...job, launch: run.launch }, command.document, request);
  }

  get displayedRuns(): readonly RunSummary[] {
    return this.controller.state?.outcome?.runs ?? [];
  }

  stop(): void {
    this.controller.stop();
  }

  /** Discards the stored edits and reruns the displayed kernel. */
  async resetArguments(): Promise<void> {
    if (!this.displayed) throw new Error("Run a kernel first: this resets the one that the results show.");
    const command = await this.followRename(this.displayed.command);
    this.controller.resetEdits(getSubject(command.runTarget));
    await this.start(command);
  }

  /** Adds the launch file that the user last saved for the kernel. */
  addChosenLaunchFile(runTarget: RunTarget): RunTarget {
    if (runTarget.kind === "launch") return runTarget;
    return { ...runTarget, chosenLaunchFile: this.storage.getLaunchFile(runTarget.path, runTarget.kernel) };
  }

  dispose(): void {
    this.panel.dispose();
    this.findings.dispose();
  }

  private async start(command: RunCommand, changes?: LaunchEdits): Promise<void> {
    this.displayed?.watcher.dispose();
    const run: DisplayedRun = { command, watcher: this.createWatcher([command.runTarget.path]) };
    this.displayed = run;
    this.panel.reveal();
    await this.controller.run(getSubject(command.runTarget), () => this.prepare(run), changes);
    if (this.displayed === run) this.showFindings(run);
  }

  private async prepare(run: DisplayedRun): Promise<PreparedRun> {
    const { document, runTarget, devices, defaultDevice } = run.command;
    const runner = await this.runnerProcess.getCurrentRunner();
    const unsavedTexts = collectUnsavedTexts(document);
    const job = await runner.chooseJob(this.addChosenLaunchFile(runTarget), unsavedTexts);
    const { launch, launchFile, directory } = job;
    const sourcePath = resolve(directory, launch.source);
    run.job = job;
    // Running another of a kernel's launch files is how the user changes an earlier choice.
    if (runTarget.kind === "launch" && launch.kernel && this.storage.getLaunchFile(sourcePath, launch.kernel))
      this.storage.setLaunchFile(sourcePath, launch.kernel, runTarget.path);
    const addInputs = (paths: readonly string[]): void => {
      if (this.displayed === run) run.watcher.addInputs(paths);
    };
    addInputs([sourcePath, launchFile?.path ?? sourcePath]);
    return {
      launch,
      launchFile,
      devices: devices ?? [launch.device ?? defaultDevice],
      execute: (request, onProgress) => {
        this.runnerProcess.listener = { onProgress, onInputs: addInputs };
        return runner.run(job, request, unsavedTexts).catch(explainCrash);
      },
    };
  }

  private createWatcher(paths: Iterable<string>): InputWatcher {
    const watcher = new InputWatcher(() => this.controller.setOutdated(true));
    watcher.addInputs(paths);
    return watcher;
  }

  private async followRename(command: RunCommand): Promise<RunCommand> {
    const { document, runTarget } = command;
    const kernelNames = await waitForKernelNames(this.analysisCache, document);
    if (runTarget.kind === "launch" || kernelNames.length === 0) return command;
    const kernel = findRenamedKernel(runTarget.kernel, runTarget.kernelNames, kernelNames) ?? runTarget.kernel;
    return { ...command, runTarget: { ...runTarget, kernel, kernelNames } };
  }

  private showState(state: RunState): void {
    this.panel.show(state);
    void commands.executeCommand("setContext", "ndrange.isRunning", state.status === "running");
  }

  private showFindings({ command, job }: DisplayedRun): void {
    const { status, outcome, isOutdated } = this.controller.state ?? {};
    const checkRun = outcome?.runs.find(({ device }) => device.id === "check");
    if (status === "done" && !isOutdated && checkRun && job)
      this.findings.show(resolve(job.directory, job.launch.source), checkRun, command.document);
  }

  private async saveLaunch(launch: Launch): Promise<void> {
    const run = this.displayed;
    if (!run?.job) throw new Error("There is no launch to save.");
    const { job, command, watcher } = run;
    const { runTarget, devices = [] } = command;
    // Check and Compare are actions, and do not choose the launch's device.
    const device = devices.length === 1 && devices[0] !== "check" ? devices[0] : launch.device;
    const runner = await this.runnerProcess.getRunner();
    // Writing the results' own values to their launch file does not outdate them.
    watcher.dispose();
    const path = await saveLaunch(job, { ...launch, device }, runner).finally(() => {
      if (this.displayed === run) run.watcher = this.createWatcher(watcher.inputPaths);
    });
    if (path === undefined) return;

    // The saved launch file supersedes the stored edits, and any other launch file of the kernel.
    this.controller.edits.deleteEdits(getSubject(runTarget));
    if (launch.kernel) this.storage.setLaunchFile(resolve(job.directory, launch.source), launch.kernel, path);
    if (runTarget.kind === "launch") run.command = { ...command, runTarget: { kind: "launch", path } };
    run.job = await runner.chooseJob({ kind: "launch", path }, {});
  }

  private close(): void {
    this.controller.clear();
    this.displayed?.watcher.dispose();
    this.displayed = undefined;
    void commands.executeCommand("setContext", "ndrange.isRunning", false);
    void this.runnerProcess.liveRunner?.dropResults.asEvent();
  }
}

function getSubject(runTarget: RunTarget): RunSubject {
  const { kernel = "", kernelNames = [] } = runTarget.kind === "kernel" ? runTarget : {};
  return { path: runTarget.path, kernel, kernelNames };
}

function explainCrash(error: unknown): never {
  if (!(error instanceof RunnerCrash)) throw error;
  const advice = "What it printed is in the Output view, under ndrange. The next run starts a new process.";
  throw new Error(`${error.message}\n${advice}`, { cause: error });
}
