/** Host API overhead: transfers, fills, and launches with negligible kernel time. */
import type { PreparedLaunch, Runtime, Storage } from "../runtimes/runtime.ts";
import { createOutput } from "./arguments.ts";
import type { Size } from "./workloads.ts";

export interface PreparedOperation {
  /** Runs the operation once, and waits for completion. */
  run(): unknown;
  /** True if the runs so far produced the expected data. */
  verifyResult(): Promise<boolean>;
  release(): void;
}

export interface Operation {
  readonly name: string;
  /** Timed only at the "gpu" sizes. */
  readonly isHuge?: boolean;
  /** Returns undefined if `runtime` does not support the operation. */
  prepare(runtime: Runtime, size: Size): PreparedOperation | undefined;
}

const SMALL_ITEMS = 64;
const PATTERN = Uint32Array.of(0x01020304);

const areEqual = (a: Uint32Array, b: Uint32Array): boolean =>
  a.length === b.length && a.every((word, i) => word === b[i]);

function createSequence(size: number): Uint32Array {
  const words = new Uint32Array(size / 4);
  for (let i = 0; i < words.length; i++) words[i] = i + 1;
  return words;
}

function createStorageOperation(storage: Storage, run: () => unknown, expected: Uint32Array): PreparedOperation {
  return { run, verifyResult: async () => areEqual(await storage.read(), expected), release: () => storage.release() };
}

function prepareDownload(runtime: Runtime, size: number, destination?: Uint32Array): PreparedOperation {
  const data = createSequence(size);
  const storage = runtime.allocate(size, data);
  let result: Uint32Array = new Uint32Array();
  return {
    async run() {
      result = await storage.read(destination);
    },
    verifyResult: async () => areEqual(result, data),
    release: () => storage.release(),
  };
}

function createTransferOperations(label: string, size: number): Operation[] {
  const createOperation = (name: string, prepare: Operation["prepare"]): Operation => ({
    name: `${name}_${label}`,
    isHuge: size >= 2 ** 30,
    prepare,
  });
  return [
    createOperation("array_copy", () => {
      const [from, to] = [createSequence(size), new Uint32Array(size / 4)];
      return { run: () => to.set(from), verifyResult: async () => areEqual(to, from), release() {} };
    }),
    createOperation("upload", (runtime) => {
      const [storage, data] = [runtime.allocate(size), createSequence(size)];
      return createStorageOperation(storage, () => storage.write(data), data);
    }),
    createOperation("download", (runtime) => prepareDownload(runtime, size, new Uint32Array(size / 4))),
    createOperation("download_new_array", (runtime) => prepareDownload(runtime, size)),
    createOperation("fill", (runtime) => {
      const storage = runtime.allocate(size);
      return createStorageOperation(
        storage,
        () => storage.fill(PATTERN),
        new Uint32Array(size / 4).fill(Number(PATTERN[0])),
      );
    }),
  ];
}

/** Each launch increments every element, so a dropped launch is detected. */
function createSmallLaunchOperation(
  name: string,
  createRunner: (launch: PreparedLaunch, count: number) => (() => Promise<void>) | undefined,
): Operation {
  return {
    name,
    prepare(runtime, size) {
      const count = size === "reduced" ? 10 : 10_000;
      const args = [createOutput(new Int32Array(SMALL_ITEMS))];
      const launch = runtime.prepare("increment", { global: [SMALL_ITEMS], local: [SMALL_ITEMS], args });
      const runAll = createRunner(launch, count);
      if (!runAll) return void launch.release();
      let launchCount = 0;
      return {
        run() {
          launchCount += count;
          return runAll();
        },
        verifyResult: async () =>
          (await launch.readOutputs()).every((counts) => counts.every((it) => it === launchCount)),
        release: () => launch.release(),
      };
    },
  };
}

const emptyLaunch: Operation = {
  name: "empty_launch",
  prepare(runtime) {
    const launch = runtime.prepare("empty", { global: [1], local: [1], args: [] });
    // An empty kernel has no output to verify.
    return { run: () => launch.run(1), verifyResult: async () => true, release: () => launch.release() };
  },
};

export const operations: readonly Operation[] = [
  ...createTransferOperations("1KiB", 2 ** 10),
  ...createTransferOperations("1MiB", 2 ** 20),
  ...createTransferOperations("64MiB", 2 ** 26),
  ...createTransferOperations("1GiB", 2 ** 30),
  emptyLaunch,
  createSmallLaunchOperation("launches_10000", (launch, count) => () => launch.run(count)),
  createSmallLaunchOperation("replay_10000", (launch, count) => launch.record(count)),
];
