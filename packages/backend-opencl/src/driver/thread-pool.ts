/** Makes the driver's blocking calls on worker threads. A driver's handles are valid on every thread of the process. */
import type { FunctionDefinitions } from "node:ffi";
import { availableParallelism } from "node:os";
import { type MessagePort, Worker } from "node:worker_threads";
import type { ForeignArgument } from "./api.ts";

interface ThreadData {
  readonly libraryName: string;
  readonly signatures: FunctionDefinitions;
}

interface Call {
  readonly name: string;
  readonly args: readonly ForeignArgument[];
  readonly result: PromiseWithResolvers<number | bigint>;
}

/** One thread is kept free of a single long build, even on one core. */
const maximumThreadCount = Math.max(2, Math.min(6, availableParallelism()));
/** A driver's compiler recurses on the calling thread's stack. */
const stackSizeMb = 64;

/** A worker's whole program. It is passed as text, so that a bundle needs no second file, and may use no outer name. */
function serveCalls(): void {
  const threads = process.getBuiltinModule("node:worker_threads");
  const { libraryName, signatures } = threads.workerData as ThreadData;
  const port = threads.parentPort as MessagePort;
  const library = process.getBuiltinModule("node:ffi").dlopen(libraryName, signatures);
  port.on("message", ([name, args]: [string, unknown[]]) => {
    port.postMessage(Reflect.apply(Reflect.get(library.functions, name), undefined, args));
  });
}

export class ThreadPool {
  private readonly threadData: ThreadData;
  private readonly idleWorkers = new Set<Worker>();
  private readonly runningCalls = new Map<Worker, Call>();
  private readonly waitingCalls: Call[] = [];

  constructor(threadData: ThreadData) {
    this.threadData = threadData;
  }

  /** An array that the function writes to must be shared memory. */
  call(name: string, args: readonly ForeignArgument[]): Promise<number | bigint> {
    const result = Promise.withResolvers<number | bigint>();
    this.waitingCalls.push({ name, args, result });
    this.dispatchCalls();
    return result.promise;
  }

  private dispatchCalls(): void {
    while (this.runningCalls.size < maximumThreadCount) {
      const call = this.waitingCalls.shift();
      if (!call) return;
      const [worker = this.startWorker()] = this.idleWorkers;
      this.idleWorkers.delete(worker);
      this.runningCalls.set(worker, call);
      worker.ref();
      worker.postMessage([call.name, call.args]);
    }
  }

  private startWorker(): Worker {
    const worker = new Worker(`(${serveCalls})()`, {
      eval: true,
      name: "ndrange opencl",
      workerData: this.threadData,
      // Inherited flags such as --input-type would stop the worker. Loading `node:ffi` would print a warning.
      execArgv: ["--disable-warning=ExperimentalWarning"],
      env: {},
      resourceLimits: { stackSizeMb },
    });
    const endCall = (settle: (call: Call) => void): void => {
      const call = this.runningCalls.get(worker);
      this.runningCalls.delete(worker);
      if (call) settle(call);
      this.dispatchCalls();
    };
    const removeWorker = (error: unknown): void => {
      this.idleWorkers.delete(worker);
      endCall(({ result }) => result.reject(error));
    };
    return worker
      .on("message", (value: number | bigint) => {
        worker.unref();
        this.idleWorkers.add(worker);
        endCall(({ result }) => result.resolve(value));
      })
      .on("error", removeWorker)
      .on("exit", () => removeWorker(new Error("the thread that calls the OpenCL driver was terminated")));
  }
}
