import type { Unavailable } from "ndrange";
import { RunnerCrash, type RunnerOptions, RunnerProcess } from "../runner/process.ts";
import type { DeviceList } from "../runner/protocol.ts";

/** Lists this machine's devices. Each query uses a new process, so a refresh detects a newly installed driver. */
export class DeviceCatalog {
  private readonly setup: RunnerOptions;
  private cachedList: Promise<DeviceList> | undefined;

  constructor(setup: RunnerOptions) {
    this.setup = setup;
  }

  listDevices(): Promise<DeviceList> {
    this.cachedList ??= this.queryDevices().catch((error: Error) => {
      if (!(error instanceof RunnerCrash)) throw error;
      // Retry without the GPU, so that a crashing driver does not hide the other devices.
      return this.queryDevices({
        reason: `Asking for the GPU failed. ${error.message}`,
        cure: "Update your GPU's driver.",
      });
    });
    return this.cachedList;
  }

  invalidate(): void {
    this.cachedList = undefined;
  }

  private async queryDevices(gpuUnavailable?: Unavailable): Promise<DeviceList> {
    const runnerProcess = new RunnerProcess(this.setup);
    try {
      const runner = await runnerProcess.getRunner();
      if (gpuUnavailable) await runner.withholdGpu(gpuUnavailable);
      return await runner.listDevices();
    } finally {
      runnerProcess.kill();
    }
  }
}
