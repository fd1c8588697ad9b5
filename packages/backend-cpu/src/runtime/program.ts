import { alignUp } from "@ndrange/compiler";
import type { Check } from "@ndrange/compiler/ir";
import { formatCheckFailure } from "@ndrange/compiler/passes";
import { NDRangeError } from "@ndrange/core";
import { stops } from "../memory-map.ts";
import type { NativeVariant } from "../native/runtime/interface.ts";
import type { WasmCode } from "../pipeline/generate.ts";
import { type Heap, Segment } from "./heap.ts";
import type { Run } from "./worker.ts";

let nextId = 1;

const reclaimer = new FinalizationRegistry<{ heap: Heap; segment: Segment }>(({ heap, segment }) =>
  heap.unloadSegment(segment),
);

/** One variant of a kernel, for one context. While it runs, its code lies in the heap too, where the workers find it. */
export class Program {
  readonly id: number = nextId++;
  readonly name: string;
  readonly run: Run;
  /** Absent if the context runs only WebAssembly. */
  readonly native: NativeVariant | undefined;
  /** The instructions that its launches have run, while it has no native code. */
  totalWork = 0;
  /** Addresses in the heap, which `pin` sets. */
  constants = 0;
  codeAddress = 0;
  readonly codeSize: number;
  readonly scratchSize: number;
  private readonly segment: Segment;
  private readonly constantsOffset: number;
  private readonly codeOffset: number;
  private readonly module: WebAssembly.Module;
  private readonly memory: WebAssembly.Memory;
  private readonly failures: readonly Check["failure"][];

  constructor(
    heap: Heap,
    name: string,
    { code, vectors, constants, scratchSize, failures }: WasmCode,
    native: NativeVariant | undefined,
  ) {
    this.native = native;
    this.module = new WebAssembly.Module(code);
    this.memory = heap.memory;
    this.run = this.instantiate(() => {});
    this.constantsOffset = alignUp(vectors.length, 128);
    this.codeOffset = this.constantsOffset + constants.length;
    this.codeSize = code.length;
    const contents = new Uint8Array(this.codeOffset + code.length);
    contents.set(vectors, this.constantsOffset - vectors.length);
    contents.set(constants, this.constantsOffset);
    contents.set(code, this.codeOffset);
    this.segment = new Segment(contents.length, contents);
    reclaimer.register(this, { heap, segment: this.segment });
    this.scratchSize = alignUp(scratchSize, 128);
    this.name = name;
    this.failures = failures;
  }

  /** Keeps its code and constants in `heap` until the job ends. */
  pin(heap: Heap): void {
    const address = heap.pinSegment(this.segment);
    this.constants = address + this.constantsOffset;
    this.codeAddress = address + this.codeOffset;
  }

  /** Where kernels pause, long loops call `pause` now and then. */
  instantiate(pause: WebAssembly.ImportValue): Run {
    return new WebAssembly.Instance(this.module, { env: { memory: this.memory, pause } }).exports.run as Run;
  }

  /** The error for a nonzero value of the `stop` word. */
  createError(outcome: number, signal: AbortSignal | undefined): NDRangeError {
    if (outcome === stops.aborted)
      return new NDRangeError("ABORTED", `kernel '${this.name}' was aborted`, { cause: signal?.reason });
    const failure = this.failures[outcome - 1] ?? {
      message: "access far outside any buffer, or a misaligned atomic",
    };
    return new NDRangeError("OUT_OF_RESOURCES", formatCheckFailure(failure, this.name));
  }
}
