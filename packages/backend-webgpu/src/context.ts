import type { CompiledKernel } from "@ndrange/compiler";
import type {
  AdapterContext,
  AdapterKernel,
  BufferAccess,
  Command,
  DeviceInfo,
  Memory,
  NDRangeError,
  OpenOptions,
  Placement,
} from "@ndrange/core";
import { probeMultiplyAdd } from "./device/fma-probe.ts";
import { Recorder } from "./device/recorder.ts";
import { probeSubGroups } from "./device/sub-groups.ts";
import { Timestamps } from "./device/timestamps.ts";
import { GpuKernel } from "./launch/kernel.ts";
import { StatusBuffer } from "./launch/status-buffer.ts";
import { GpuMemory } from "./memory/gpu-memory.ts";
import { allocateOnChip, findOnChipObstacle } from "./memory/on-chip.ts";
import { SharedBuffers } from "./memory/sharing.ts";
import { Transfers } from "./memory/transfers.ts";

export class GpuContext implements AdapterContext {
  readonly ordered = true;
  readonly offloadsBuilds = true;
  readonly lost: Promise<NDRangeError>;
  private closed = false;
  private readonly timestamps: Timestamps;
  readonly sharing: SharedBuffers;
  /** The application owns the device. */
  private readonly adopted: boolean;
  private readonly recorder: Recorder;
  private readonly transfers: Transfers;
  private readonly statusBuffer: StatusBuffer;
  private readonly info: DeviceInfo;
  private readonly specialise: OpenOptions["specialise"];

  constructor(
    device: GPUDevice,
    info: DeviceInfo,
    { adopted = false, specialise }: OpenOptions & { readonly adopted?: boolean },
  ) {
    this.specialise = specialise;
    this.recorder = new Recorder(device);
    this.transfers = new Transfers(this.recorder, info.limits.maxBufferSize);
    this.statusBuffer = new StatusBuffer(this.recorder, this.transfers);
    this.info = info;
    this.timestamps = new Timestamps(this.recorder, this.transfers);
    // Closing destroys the device, which WebGPU also reports as a loss.
    this.lost = this.recorder.lost.then((loss) => (this.closed ? new Promise(() => {}) : loss));
    this.sharing = new SharedBuffers(this.recorder, this.transfers, info.limits.maxBufferSize);
    this.adopted = adopted;
  }

  onChipObstacle(size: number, access: BufferAccess): string | undefined {
    return findOnChipObstacle(this.recorder.device, size, access);
  }

  allocate(size: number, data?: Uint8Array, placement?: Placement): Memory {
    if (placement?.onChip) return allocateOnChip(this.recorder, size, data);
    // WebGPU may clamp an out-of-bounds read to the end of the binding. Padding there makes it return zero.
    const minimumPadding = Math.min(16, this.info.limits.maxBufferSize - size);
    return new GpuMemory(this.recorder, size, { data, minimumPadding });
  }

  prepareKernels(kernels: readonly CompiledKernel[]): Promise<void> | undefined {
    const probes: Promise<void>[] = [];
    if (kernels.some(({ builtinNames }) => builtinNames.has("fma")))
      probes.push(probeMultiplyAdd(this.recorder, this.transfers));
    if (kernels.some(({ usesSubGroups }) => usesSubGroups)) probes.push(probeSubGroups(this.recorder));
    return probes.length > 0 ? Promise.all(probes).then(() => {}) : undefined;
  }

  createKernel(kernel: CompiledKernel): AdapterKernel {
    return new GpuKernel(kernel, this.recorder, this.transfers, this.statusBuffer, this.info, this.specialise);
  }

  execute(command: Command): Promise<void> {
    const { transfers } = this;
    if (command.kind !== "read") transfers.snapshotPendingReads();
    switch (command.kind) {
      case "read":
        return transfers.read(command.memory as GpuMemory, command.offset, command.into, command.rect);
      case "launch": {
        const kernel = command.kernel as GpuKernel;
        const planned = kernel.planLaunch(command);
        return planned.timer
          ? this.timestamps.timeLaunch(planned.timer, () => kernel.launch(command, planned))
          : kernel.launch(command, planned);
      }
      case "write":
        transfers.write(command.memory as GpuMemory, command.offset, command.data, command.rect);
        break;
      case "fill":
        transfers.fill(command.memory as GpuMemory, command.offset, command.size, command.pattern, command.rect);
        break;
      case "copy": {
        const { source, sourceOffset, destination, destinationOffset, size, rect } = command;
        transfers.copy(source as GpuMemory, sourceOffset, destination as GpuMemory, destinationOffset, size, rect);
      }
    }
    return this.recorder.ended;
  }

  flush(): void {
    this.recorder.submit();
  }

  close(): void {
    this.closed = true;
    this.recorder.submit();
    this.timestamps.close();
    this.statusBuffer.close();
    this.transfers.close();
    this.recorder.ring.destroy();
    if (!this.adopted) this.recorder.device.destroy();
  }
}
