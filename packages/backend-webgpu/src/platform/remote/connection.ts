import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import type { Reply, Request } from "./protocol.ts";
import { serveGpu } from "./server.ts";

export type Resolution = Extract<Reply, { kind: "resolved" }>;

const shellPath = "/bin/sh";

/** A child process that runs Dawn. It exits when the thread that started it ends. */
export class GpuProcess {
  /** Resolves once Dawn has loaded. */
  readonly ready: Promise<unknown>;
  /** Why the process has stopped, once it has. */
  failure: Error | undefined;
  /** The handler for each device's uncaptured errors, by device id. */
  readonly errorHandlers: Map<number, (message: string) => void> = new Map();
  private readonly child: ChildProcess;
  private readonly pendingReplies = new Map<number, PromiseWithResolvers<Resolution>>();
  /** The pending replies that keep the thread alive. */
  private readonly referencedIds = new Set<number>();
  private requests: Request[] = [];
  private nextId = 1;

  /** `moduleUrl` is that of the "webgpu" package, and `flags` are for its `create`. */
  constructor(moduleUrl: string, flags: readonly string[]) {
    const gpu = `import(${JSON.stringify(moduleUrl)}).then(({ create }) => create(${JSON.stringify(flags)}))`;
    this.child = spawnNode(`(${serveGpu})(${gpu})`);
    this.child
      .on("message", (reply: Reply) => this.handleReply(reply))
      .on("error", ({ message }) => this.fail(message))
      .on("disconnect", () => this.fail("it exited"))
      .unref();
    this.ready = this.waitForReply(0, true);
  }

  allocateId(): number {
    return this.nextId++;
  }

  /** Requests are sent together, at `flush` or when the caller yields. */
  enqueue(request: Request): void {
    if (this.requests.push(request) === 1) queueMicrotask(() => this.flush());
  }

  flush(): void {
    if (this.requests.length > 0 && !this.failure) this.child.send(this.requests);
    this.requests = [];
  }

  waitForReply(id: number, keepsThreadAlive: boolean): Promise<Resolution> {
    if (this.failure) return Promise.reject(this.failure);
    const reply = Promise.withResolvers<Resolution>();
    this.pendingReplies.set(id, reply);
    if (keepsThreadAlive && this.referencedIds.add(id).size === 1) this.child.channel?.ref();
    return reply.promise;
  }

  private handleReply(reply: Reply): void {
    if (reply.kind === "fatal") {
      this.fail(reply.message);
    } else if (reply.kind === "uncapturedError") {
      this.errorHandlers.get(reply.id)?.(reply.message);
    } else {
      const pending = this.pendingReplies.get(reply.id);
      this.pendingReplies.delete(reply.id);
      if (this.referencedIds.delete(reply.id) && this.referencedIds.size === 0) this.child.channel?.unref();
      if (reply.kind === "resolved") pending?.resolve(reply);
      else pending?.reject(new DOMException(reply.message, reply.name));
    }
  }

  private fail(reason: string): void {
    this.failure ??= new Error(`The process that runs Dawn for this worker has stopped: ${reason}.`);
    for (const { reject } of this.pendingReplies.values()) reject(this.failure);
    this.pendingReplies.clear();
    if (this.child.connected) this.child.disconnect();
  }
}

function spawnNode(script: string): ChildProcess {
  const options: SpawnOptions = {
    stdio: ["ignore", "inherit", "inherit", "ipc"],
    serialization: "advanced",
    env: { ...process.env, NODE_OPTIONS: "", ELECTRON_RUN_AS_NODE: "1" },
    windowsHide: true,
  };
  const args = ["--eval", script];
  if (!existsSync(shellPath)) return spawn(process.execPath, args, options);
  // Node never reaps the child of a thread that has ended. As the shell's background job, this one is reaped by init.
  return spawn(shellPath, ["-c", '"$0" "$@" &', process.execPath, ...args], options);
}
