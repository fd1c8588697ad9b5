import type { MessagePort, Worker } from "node:worker_threads";
import { startWorker } from "@ndrange/core/worker";
import type { GenerationRequest, GenerationResult } from "./messages.ts";

export interface GenerationTask {
  /** An awaited task keeps the process alive, runs first, and is never dropped from a full queue. */
  readonly isAwaited: boolean;
  createRequest(): GenerationRequest;
  /** Called without `result` if the task was dropped. */
  complete(result?: GenerationResult): void;
}

/** Variants may be built faster than native code is generated. The oldest are the least likely to run again. */
const queueCapacity = 32;

/** The thread that generates native code for every context, one task at a time. */
export class GeneratorThread {
  readonly scriptPath: string;
  private thread: { readonly worker: Worker; readonly port: MessagePort } | undefined;
  private queue: GenerationTask[] = [];
  private runningTask: GenerationTask | undefined;

  constructor(scriptPath: string) {
    this.scriptPath = scriptPath;
  }

  /** Starts the thread, if it is not running. Returns the port for its requests. */
  start(): MessagePort {
    if (this.thread) return this.thread.port;
    const { MessageChannel } = process.getBuiltinModule("node:worker_threads");
    const { port1: port, port2 } = new MessageChannel();
    const worker = startWorker(this.scriptPath, {
      name: "ndrange code generator",
      workerData: port2,
      transferList: [port2],
    });
    const handleDeath = (cause: unknown): void => {
      if (this.thread?.worker !== worker) return;
      this.thread = undefined;
      port.close();
      this.finishTask({ error: new Error("the code generator's thread died", { cause }) });
    };
    worker.on("error", handleDeath).on("exit", handleDeath).unref();
    port.on("message", (result: GenerationResult) => this.finishTask(result)).unref();
    this.thread = { worker, port };
    return port;
  }

  /** Call it again for a task that has become awaited. */
  submit(task: GenerationTask): void {
    if (task !== this.runningTask && !this.queue.includes(task)) this.queue.push(task);
    if (this.queue.length > queueCapacity) {
      const oldest = this.queue.find(({ isAwaited }) => !isAwaited);
      this.dropTasks((each) => each === oldest);
    }
    this.dispatch();
  }

  /** Drops the queued tasks that match `predicate`. */
  dropTasks(predicate: (task: GenerationTask) => boolean): void {
    const dropped = this.queue.filter(predicate);
    this.queue = this.queue.filter((task) => !dropped.includes(task));
    for (const task of dropped) task.complete();
  }

  /** Handles a result that is waiting for the event loop. */
  poll(): void {
    if (!this.thread) return;
    const received = process.getBuiltinModule("node:worker_threads").receiveMessageOnPort(this.thread.port);
    if (received) this.finishTask(received.message);
  }

  private finishTask(result: GenerationResult): void {
    const task = this.runningTask;
    this.runningTask = undefined;
    task?.complete(result);
    this.dispatch();
  }

  private dispatch(): void {
    const task = this.runningTask ? undefined : (this.queue.find(({ isAwaited }) => isAwaited) ?? this.queue.at(-1));
    if (task) {
      this.queue.splice(this.queue.indexOf(task), 1);
      this.runningTask = task;
      try {
        this.start().postMessage(task.createRequest());
      } catch (error) {
        this.finishTask({ error });
      }
    }
    const isAwaited = this.runningTask?.isAwaited || this.queue.some((each) => each.isAwaited);
    if (isAwaited) this.thread?.worker.ref();
    else this.thread?.worker.unref();
  }
}
