/** What the algorithms keep for each context: compiled kernels and temporary buffers. */
import type { Context, DeviceBuffer, Kernel, KernelArgument } from "@ndrange/core";

export interface KernelSource {
  /** The kernel's name. */
  readonly name: string;
  readonly text: string;
  /** Build options. */
  readonly options?: string;
}

/** Functions around the caller's expressions. They precede all macros, so that none can capture a caller's name. */
export interface Prelude {
  readonly text: string;
  readonly files?: Readonly<Record<string, string>>;
  /** Build options, which `text` and `files` determine. */
  readonly options?: string;
}

export type Macros = Readonly<Record<string, string | number | boolean>>;

interface CachedKernel {
  readonly source: KernelSource;
  /** The values of the macros, and the texts of the prelude. */
  readonly parameters: readonly unknown[];
  readonly kernel: Kernel;
}

const maximumKernelCount = 256;
/** Temporary buffers are released after one to two such intervals without an algorithm. */
const idleMilliseconds = 1000;

const workspaces = new WeakMap<Context, Workspace>();

/** Called once at the start of each algorithm. */
export function openWorkspace(context: Context): Workspace {
  let workspace = workspaces.get(context);
  if (!workspace) {
    workspace = new Workspace(context);
    workspaces.set(context, workspace);
  }
  workspace.begin();
  return workspace;
}

function areEqual(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((value, index) => value === b[index]);
}

function forbidUnrolling(text: string): string {
  return text.replace(/#pragma unroll.*/g, "#pragma nounroll").replaceAll('_Pragma("unroll")', '_Pragma("nounroll")');
}

export class Workspace {
  readonly context: Context;
  /** Selects the kernels that are tuned for GPUs. Both kinds run on any device. */
  isGpu: boolean;
  /**
   * A scan of this many elements takes one pass, in which a work-group waits for those that started earlier. OpenCL
   * does not promise that they progress, but NVIDIA's GPUs do. A shorter input is read from the cache in a second pass.
   */
  minimumSinglePassLength: number;
  /** In order of last use. Comparing a few entries is faster than hashing a key with all of a kernel's parameters. */
  readonly #kernels: CachedKernel[] = [];
  readonly #buffers = new Map<string, DeviceBuffer>();
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  #wasUsed = false;

  constructor(context: Context) {
    this.context = context;
    this.isGpu = context.device.type !== "cpu";
    const hasForwardProgress = context.device.id.startsWith("opencl") && context.device.name.startsWith("NVIDIA");
    this.minimumSinglePassLength = hasForwardProgress ? 2 ** 24 : Infinity;
    context.onRelease(() => {
      clearTimeout(this.#idleTimer);
      this.#releaseBuffers();
      for (const { kernel } of this.#kernels) kernel.release();
    });
  }

  get #preferredSizes(): { readonly groupSize: number; readonly localMemorySize: number } {
    if (!this.isGpu) return { groupSize: 32, localMemorySize: 2 ** 18 };
    // A software GPU's compile time grows with the size of the local arrays.
    if (this.context.device.type === "software-gpu") return { groupSize: 64, localMemorySize: 2 ** 12 };
    return { groupSize: 256, localMemorySize: 2 ** 15 };
  }

  /** The size of a work-group whose work-items cooperate: a power of two. */
  get groupSize(): number {
    const { maxWorkGroupSize, maxWorkItemSizes } = this.context.device.limits;
    return 2 ** Math.floor(Math.log2(Math.min(this.#preferredSizes.groupSize, maxWorkGroupSize, maxWorkItemSizes[0])));
  }

  /** The bytes of local memory that a kernel may declare. The rest is for the device's overhead. */
  get localMemorySize(): number {
    return Math.min(this.context.device.limits.localMemorySize, this.#preferredSizes.localMemorySize) - 64;
  }

  begin(): void {
    this.#wasUsed = true;
  }

  getKernel(source: KernelSource, macros: Macros, prelude?: Prelude): Kernel {
    // A kernel always gets the same macro names, so their values identify it.
    const parameters: unknown[] = Object.values(macros);
    if (prelude) parameters.push(prelude.text, ...Object.values(prelude.files ?? {}));
    const kernels = this.#kernels;
    const index = kernels.findLastIndex((each) => each.source === source && areEqual(each.parameters, parameters));
    const entry = kernels[index] ?? { source, parameters, kernel: this.#buildKernel(source, macros, prelude) };
    if (index >= 0) kernels.splice(index, 1);
    if (kernels.push(entry) > maximumKernelCount) kernels.shift()?.kernel.release();
    return entry.kernel;
  }

  /**
   * A buffer of at least `size` bytes, with undefined contents. The queue is in order, so algorithms share each slot.
   */
  getTemporary(slot: string, size: number): DeviceBuffer {
    const buffer = this.#buffers.get(slot);
    if (buffer && buffer.size >= size) {
      // If the previous algorithm fails, it leaves the buffer invalid, which would fail this one too.
      this.context.queue.discard(buffer);
      return buffer;
    }
    buffer?.release();
    return this.#addBuffer(slot, () => this.context.createBuffer({ size: Math.max(size, 256) }));
  }

  /** A buffer of constants, which is cached like a temporary buffer. */
  getTable(key: string, createData: () => ArrayBufferView): DeviceBuffer {
    return this.#buffers.get(key) ?? this.#addBuffer(key, () => this.context.createBuffer({ data: createData() }));
  }

  launch(kernel: Kernel, global: number | readonly number[], args: readonly KernelArgument[]): void {
    this.context.queue.launch(kernel, { global, args });
  }

  /** Launches `groupCount` work-groups of the kernel's required size. */
  launchGroups(kernel: Kernel, groupCount: number, args: readonly KernelArgument[]): void {
    this.launch(kernel, groupCount * (kernel.requiredGroupSize?.[0] ?? 1), args);
  }

  #buildKernel({ name, text, options = "" }: KernelSource, macros: Macros, prelude: Prelude | undefined): Kernel {
    const definitions = Object.entries(macros).map(
      ([macro, value]) => `#define ${macro} ${typeof value === "boolean" ? Number(value) : value}`,
    );
    const source = [prelude?.text ?? "", ...definitions, this.#compilesSlowly(macros) ? forbidUnrolling(text) : text];
    const program = this.context.buildProgramSync(source.join("\n"), {
      name: `${name}.cl`,
      files: prelude?.files,
      options: `${options} ${prelude?.options ?? ""}`,
    });
    const kernel = program.kernel(name);
    program.release();
    return kernel;
  }

  /**
   * A software GPU, or a long inlined routine for each software `double` operation, makes unrolled loops costly to
   * compile.
   */
  #compilesSlowly(macros: Macros): boolean {
    const { id, type } = this.context.device;
    return type === "software-gpu" || (id.startsWith("webgpu") && Object.values(macros).includes("double"));
  }

  #addBuffer(key: string, create: () => DeviceBuffer): DeviceBuffer {
    this.#buffers.delete(key);
    const buffer = create();
    this.#buffers.set(key, buffer);
    if (this.#idleTimer === undefined) this.#startIdleTimer();
    return buffer;
  }

  #startIdleTimer(): void {
    this.#idleTimer = setTimeout(() => {
      this.#idleTimer = undefined;
      if (this.#wasUsed) this.#startIdleTimer();
      else this.#releaseBuffers();
      this.#wasUsed = false;
    }, idleMilliseconds);
    // A browser's timer is a number.
    this.#idleTimer.unref?.();
  }

  #releaseBuffers(): void {
    for (const buffer of this.#buffers.values()) buffer.release();
    this.#buffers.clear();
  }
}
