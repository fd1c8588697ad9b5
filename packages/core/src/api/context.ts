import type { compile } from "@ndrange/compiler";
import { loadFrontEnd, writeOutput } from "#platform";
import type { AdapterContext, InstructionSet, OpenOptions } from "../adapter.ts";
import { advertiseSoftwareDouble, applyLayerLimits, type Device, selectDevice } from "../devices.ts";
import type { NDRangeError } from "../error.ts";
import { type Calls, composeLayers, type Layer } from "../layer.ts";
import { type LayerOptions, loadOptionalLayers } from "../layers/optional.ts";
import { createRuntimeCalls } from "../runtime/calls.ts";
import { isModule, type KernelModule, mergeModuleOptions } from "../typed/module.ts";
import type { ProgramTypes } from "../typed/signatures.ts";
import { checkLive } from "../validation/checks.ts";
import { checkContextOptions, validationLayer } from "../validation/layer.ts";
import type { BufferOptions, DeviceBuffer } from "./buffer.ts";
import { expandDefines } from "./defines.ts";
import type { UserEvent } from "./event.ts";
import type { Image, ImageOptions } from "./image.ts";
import type { BuildOptions, Program } from "./program.ts";
import { Queue, type QueueOptions } from "./queue.ts";
import { Resource } from "./resource.ts";
import type { Sampler, SamplerOptions } from "./sampler.ts";

export interface ContextOptions extends OpenOptions, LayerOptions {
  /** An adapter's name, or one of `getDevices()`. By default a hardware GPU, else the CPU. */
  readonly device?: string | Device;
  /**
   * Makes a device that has `double` only in software advertise `cl_khr_fp64`. Literals without a suffix are then
   * `double` in every program, not only in those that name the type. It has no effect on other devices.
   */
  readonly emulateDouble?: boolean;
  /** Layers intercept each call in this order, before validation, which is always on. */
  readonly layers?: readonly Layer[];
  /**
   * Receives the output of `printf`, in whole calls, as each launch ends. By default it goes to stdout or the console.
   */
  readonly onPrint?: (text: string) => void;
}

export async function createContext(options: ContextOptions = {}): Promise<Context> {
  checkContextOptions(options);
  const { threads, specialise, instructionSet, onChipSize, onPrint = writeOutput } = options;
  const layers = [...(await loadOptionalLayers(options)), ...(options.layers ?? [])];
  const [selected, compileProgram] = await Promise.all([selectDevice(options.device), loadFrontEnd()]);
  const device = applyLayerLimits(layers, options.emulateDouble ? advertiseSoftwareDouble(selected) : selected);
  const backend = await device.backend.open({ specialise, instructionSet, threads, onChipSize });
  return new Context(device, backend, layers, onPrint, compileProgram);
}

function expandBuild(source: string | KernelModule, options: BuildOptions): [string, BuildOptions] {
  const expanded = expandDefines(options);
  return isModule(source) ? [source.source, mergeModuleOptions(source, expanded)] : [source, expanded];
}

/**
 * An open device. Releasing a context releases every object created from it. A second later, `cpu` aborts the launches
 * that may never end, unless a read, a map or `printf` output is pending.
 */
export class Context extends Resource {
  readonly kind = "context";
  readonly context: Context = this;
  readonly device: Device;
  /** An in-order queue. */
  readonly queue: Queue;
  /** Resolves if the device is lost, with the `DEVICE_LOST` that pending and later commands fail with. */
  readonly lost: Promise<NDRangeError>;
  /** @internal */
  readonly calls: Calls;
  /** @internal */
  readonly backend: AdapterContext;
  /** @internal */
  readonly onPrint: (text: string) => void;
  readonly #releaseCallbacks: (() => void)[] = [];

  constructor(
    device: Device,
    backend: AdapterContext,
    layers: readonly Layer[],
    onPrint: Context["onPrint"],
    compileProgram: typeof compile,
  ) {
    super();
    this.device = device;
    this.backend = backend;
    this.onPrint = onPrint;
    this.lost = backend.lost ?? new Promise(() => {});
    this.queue = new Queue(this, {});
    this.calls = composeLayers([...layers, validationLayer], createRuntimeCalls(this, backend, compileProgram), this);
  }

  /** On `cpu`: the fastest code that it runs. */
  get instructionSet(): InstructionSet | undefined {
    return this.backend.instructionSet;
  }

  /** `source` is text or an imported `.cl` file. The file's own build options precede `options`. */
  async buildProgram<T extends ProgramTypes = ProgramTypes>(
    source: string | KernelModule<T>,
    options: BuildOptions = {},
  ): Promise<Program<T>> {
    return this.calls.buildProgram(...expandBuild(source, options)) as Promise<Program<T>>;
  }

  /** Like `buildProgram`, but on the calling thread. The program must have no writable program-scope variables. */
  buildProgramSync<T extends ProgramTypes = ProgramTypes>(
    source: string | KernelModule<T>,
    options: BuildOptions = {},
  ): Program<T> {
    return this.calls.buildProgramSync(...expandBuild(source, options)) as Program<T>;
  }

  /** Calls `callback` just before the context is released, so that a library can release the objects that it caches. */
  onRelease(callback: () => void): void {
    checkLive("onRelease", this);
    this.#releaseCallbacks.push(callback);
  }

  override release(): void {
    try {
      for (const callback of this.#releaseCallbacks.splice(0)) callback();
    } finally {
      super.release();
    }
  }

  createBuffer(options: BufferOptions): DeviceBuffer {
    return this.calls.createBuffer(options);
  }

  createImage(options: ImageOptions): Image {
    return this.calls.createImage(options);
  }

  createSampler(options: SamplerOptions = {}): Sampler {
    return this.calls.createSampler(options);
  }

  createUserEvent(): UserEvent {
    return this.calls.createUserEvent();
  }

  createQueue(options: QueueOptions = {}): Queue {
    return this.calls.createQueue(options);
  }
}
