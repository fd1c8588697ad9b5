import { at } from "@ndrange/compiler";
import { NDRangeError } from "@ndrange/core";
import { CL, type Handle, handleSize, nullPointer } from "../driver/api.ts";
import type { Driver, ForeignMemory } from "../driver/driver.ts";
import { createDriverError } from "../driver/errors.ts";
import type { DeviceMemory } from "../memory/device-memory.ts";
import type { ProgramSource } from "../source/program.ts";
import type { LaunchResources } from "./resources.ts";

const maximumLogLength = 2000;

/** A `cl_kernel`, which is built on another thread, and the arguments that were last set on it. */
export class Executable {
  readonly source: Omit<ProgramSource, "text">;
  /** The pending build. It never rejects. */
  build: Promise<void> | undefined;
  readonly tables: DeviceMemory | undefined;
  /** A driver may generate code at the first launch, so that one has no known duration. */
  hasRun = false;
  /** `CL_KERNEL_LOCAL_MEM_SIZE`, once it is built. */
  localMemorySize: number | undefined;
  /** `CL_KERNEL_WORK_GROUP_SIZE`, once it is built. */
  maximumGroupSize = 0;
  private readonly driver: Driver;
  private readonly words: ForeignMemory;
  private readonly boundMemoryIds: number[] = [];
  private areWordsBound = false;
  private kernel: Handle | undefined;
  private failure: unknown;

  constructor(resources: LaunchResources, { text, ...source }: ProgramSource) {
    this.driver = resources.stream.driver;
    this.source = source;
    this.words = this.driver.allocate(4 * source.wordIndices.length + 4);
    const tables = source.tables && resources.transfers.allocate(source.tables.length, source.tables);
    this.tables = tables;
    if (tables) resources.releaseWith(this, createMemoryRelease(tables));
    this.build = this.buildKernel(resources, text)
      .catch((error: unknown) => {
        this.failure = error;
      })
      .then(() => (this.build = undefined));
  }

  /** Throws if the build failed. */
  get handle(): Handle {
    if (this.kernel === undefined) throw this.failure;
    return this.kernel;
  }

  /** Rejects if the build failed. */
  async waitUntilBuilt(): Promise<void> {
    await this.build;
    if (this.failure) throw this.failure;
  }

  bindBuffer(index: number, memory: DeviceMemory): void {
    const { driver } = this;
    const { handle } = memory;
    if (this.boundMemoryIds[index] === memory.id) return;
    driver.call("clSetKernelArg", this.handle, index, handleSize, driver.getHandleAddress(handle));
    this.boundMemoryIds[index] = memory.id;
  }

  /** `header` holds the words of `headerWords`, at the complement of their indices. */
  bindWords(argumentBuffer: Int32Array, header: Int32Array): void {
    const { wordIndices, bufferParameters } = this.source;
    const { words, address } = this.words;
    for (let position = 0; position < wordIndices.length; position++) {
      const index = at(wordIndices, position);
      const word = (index < 0 ? header[~index] : argumentBuffer[index]) ?? 0;
      this.areWordsBound &&= words[position] === word;
      words[position] = word;
    }
    if (this.areWordsBound || wordIndices.length === 0) return;
    this.driver.call("clSetKernelArg", this.handle, bufferParameters.length, BigInt(4 * wordIndices.length), address);
    this.areWordsBound = true;
  }

  private async buildKernel(resources: LaunchResources, text: string): Promise<void> {
    const { driver } = this;
    const device = resources.device.handle;
    const program = driver.createProgram(resources.context, text);
    try {
      const status = await driver.callInBackground(
        "clBuildProgram",
        program,
        1,
        BigUint64Array.of(device),
        this.source.buildOptions,
        nullPointer,
        nullPointer,
      );
      if (status !== 0) {
        const { code, message } = createDriverError("clBuildProgram", status);
        const log = driver.queryText("clGetProgramBuildInfo", program, device, CL.PROGRAM_BUILD_LOG);
        throw new NDRangeError(code, `${message}:\n${log.slice(0, maximumLogLength)}`);
      }
      const kernel = await driver.createInBackground("clCreateKernel", program, this.source.entryName);
      resources.releaseWith(this, createKernelRelease(driver, kernel));
      if (resources.isClosed) throw new NDRangeError("ABORTED", "the context was released during the kernel's build");
      this.localMemorySize = driver.queryInteger("clGetKernelWorkGroupInfo", kernel, device, CL.KERNEL_LOCAL_MEM_SIZE);
      this.maximumGroupSize = driver.queryInteger(
        "clGetKernelWorkGroupInfo",
        kernel,
        device,
        CL.KERNEL_WORK_GROUP_SIZE,
      );
      this.kernel = kernel;
    } finally {
      // A kernel keeps its program alive.
      driver.functions.clReleaseProgram(program);
    }
  }
}

// These closures must not capture the executable, which could then never be collected.
const createMemoryRelease = (memory: DeviceMemory) => (): void => memory.free();
const createKernelRelease = (driver: Driver, kernel: Handle) => (): void =>
  void driver.functions.clReleaseKernel(kernel);
