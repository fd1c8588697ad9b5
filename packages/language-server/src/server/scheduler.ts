import debounce from "debounce";
import type { RemoteConsole } from "vscode-languageserver";
import { checkSource } from "../analysis/analyze.ts";
import type { Build } from "./builds.ts";
import type { Host } from "./host.ts";
import type { Publisher } from "./publisher.ts";
import type { Workspace } from "./workspace.ts";

/** Debounce in milliseconds, long enough to batch the edits that arrived during the last analysis. */
const editDelay = 4;
/** Lowering starts after this many milliseconds without an edit. */
const loweringDelay = 200;
/**
 * Build dependencies are polled. Many editors have no file watcher, and polling also covers files outside the
 * workspace, network drives and directories that do not exist yet.
 */
const pollInterval = 500;
/** JIT warm-up budget. The compiler's first runs are three times slower, so they are done while idle. */
const warmUp = { runs: 8, milliseconds: 600 };

/** Lets pending messages and timers run. */
export function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** Schedules diagnostics immediately, starting with the edited document, and lowering afterward. */
export class Scheduler {
  readonly #workspace: Workspace;
  readonly #publisher: Publisher;
  readonly #host: Host;
  readonly #log: RemoteConsole;
  readonly #publishSoon = debounce(() => this.#logRejection(this.#publishAll()), editDelay);
  readonly #lowerSoon = debounce(() => this.#logRejection(this.#lowerNextBuild()), loweringDelay);
  readonly #poll = setInterval(() => this.#workspace.builds.checkDisk() && this.notifyChanged(), pollInterval);
  #warmUpBudget = warmUp;
  #changeCount = 0;
  #lowering: { readonly build: Build; readonly controller: AbortController } | undefined;
  #isStopped = false;

  constructor(workspace: Workspace, publisher: Publisher, host: Host, log: RemoteConsole) {
    this.#workspace = workspace;
    this.#publisher = publisher;
    this.#host = host;
    this.#log = log;
  }

  notifyChanged(): void {
    if (this.#isStopped) return;
    this.#changeCount++;
    this.#lowerSoon.clear();
    this.#publishSoon();
  }

  stop(): void {
    this.#isStopped = true;
    this.#changeCount++;
    clearInterval(this.#poll);
    this.#publishSoon.clear();
    this.#lowerSoon.clear();
    this.#lowering?.controller.abort();
  }

  /** Yields after each document, and stops if a newer change has started another pass. */
  async #publishAll(): Promise<void> {
    const changeCount = this.#changeCount;
    for (const open of this.#workspace.documents) {
      await this.#publisher.publishDocument(open);
      await yieldToEventLoop();
      if (changeCount !== this.#changeCount) return;
    }
    this.#workspace.evictUnusedBuilds();
    const lowering = this.#lowering;
    if (lowering && !this.#getActiveBuilds().includes(lowering.build)) lowering.controller.abort();
    this.#lowerSoon();
    await this.#publisher.publishClosed();
  }

  /** Lowers one build. The publish pass that follows schedules the next. */
  async #lowerNextBuild(): Promise<void> {
    const build = this.#getActiveBuilds().find(({ needsLowering }) => needsLowering);
    if (this.#lowering) return;
    if (!build) return this.#warmUp();
    const controller = new AbortController();
    this.#lowering = { build, controller };
    try {
      await build.lower(this.#host, controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) this.#log.warn(`Could not lower ${build.path}: ${error}`);
    }
    this.#lowering = undefined;
    this.notifyChanged();
  }

  /** One compilation per idle period, which bounds the delay of the next edit. */
  #warmUp(): void {
    const [build] = this.#getActiveBuilds();
    const { runs, milliseconds } = this.#warmUpBudget;
    if (!build?.analysis || runs <= 0 || milliseconds <= 0) return;
    const start = performance.now();
    checkSource(build.source, { ...build.options, target: build.analysis.target });
    this.#warmUpBudget = { runs: runs - 1, milliseconds: milliseconds - (performance.now() - start) };
    this.#lowerSoon();
  }

  #getActiveBuilds(): Build[] {
    return this.#workspace.documents.flatMap(({ document }) => this.#workspace.getBuild(document.uri) ?? []);
  }

  #logRejection(task: Promise<void>): void {
    task.catch((error) => this.#log.error((error as Error).stack ?? String(error)));
  }
}
