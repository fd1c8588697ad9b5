import { createContext, registerAdapter } from "../src/index.ts";

export const limits = {
  localMemorySize: 1024,
  maxWorkGroupSize: 256,
  maxWorkItemSizes: [256, 256, 16],
  maxBufferSize: 2 ** 31,
  computeUnits: 1,
};
const target = {
  name: "mock",
  extensions: ["cl_khr_fp64"],
  fusedMultiplyAdd: false,
  hardwareMath: false,
  ieeeFloats: true,
};

/** Transfers bytes and records commands. While `held` is set, each command stays pending until the test calls `end`. */
export class MockBackend {
  held = false;
  /** Thrown by the next command. */
  fault = undefined;
  commands = [];
  running = [];
  freed = 0;
  closed = 0;

  constructor(ordered = false) {
    this.ordered = ordered;
  }

  allocate(size, data) {
    const bytes = new Uint8Array(size);
    if (data) bytes.set(data);
    return { size, bytes, free: () => this.freed++ };
  }

  createKernel() {
    return { suggestGroupSize: () => [1, 1, 1], compile: async () => {} };
  }

  execute(command) {
    const { fault } = this;
    this.fault = undefined;
    if (fault) throw fault;
    this.commands.push(command);
    moveBytes(command);
    return this.held ? new Promise((resolve, reject) => this.running.push({ command, resolve, reject })) : undefined;
  }

  close() {
    this.closed++;
  }

  /** Ends the running command at `index`. Later commands stay pending only if `held` is true. */
  async end({ error, index = 0, held = false } = {}) {
    this.held = held;
    const [{ resolve, reject }] = this.running.splice(index, 1);
    if (error) reject(error);
    else resolve();
    await new Promise(setImmediate);
  }
}

function moveBytes(command) {
  const { kind, memory, offset, size, pattern } = command;
  if (kind === "write") memory.bytes.set(command.data, offset);
  if (kind === "read") command.into.set(memory.bytes.subarray(offset, offset + command.into.length));
  if (kind === "fill") for (let at = 0; at < size; at += pattern.length) memory.bytes.set(pattern, offset + at);
  if (kind === "copy") {
    const { source, sourceOffset, destination, destinationOffset } = command;
    destination.bytes.set(source.bytes.subarray(sourceOffset, sourceOffset + size), destinationOffset);
  }
}

export function createMockAdapter(name, type = "cpu", backend = new MockBackend()) {
  return { name, discover: async () => ({ info: { name, type, limits }, target, open: async () => backend }) };
}

export async function openMock({ ordered, layers, source = "kernel void k(global int *x) {}", options } = {}) {
  const backend = new MockBackend(ordered);
  registerAdapter(createMockAdapter("mock", "cpu", backend));
  const context = await createContext({ device: "mock", layers });
  const program = await context.buildProgram(source, { options });
  const kernel = program.kernel("k");
  const buffer = context.createBuffer({ size: 16 });
  const { queue } = context;
  const launch = (overrides, targetQueue = queue) =>
    targetQueue.launch(kernel, { global: [1], args: [buffer], ...overrides });
  return { backend, context, program, kernel, buffer, queue, launch };
}

/** Returns the code and the message of the error from `action`, or "accepted". */
export async function captureError(action) {
  try {
    await action();
  } catch ({ code, message }) {
    return `${code} ${message}`;
  }
  return "accepted";
}
