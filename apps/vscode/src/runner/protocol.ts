/** The RPC protocol between the extension and the runner process. */
import type { CaseResult, Mode } from "@ndrange/cts";
import type { Launch } from "@ndrange/launch";
import type { RunOutcome, RunProgress, RunRequest } from "@ndrange/launch/controller";
import type { ExportRequest, Slice, SliceRequest } from "@ndrange/views";
import type { Device, MissingDevice, Target, Unavailable } from "ndrange";

export const launchSuffix = ".launch.json";

export interface DeviceSummary extends Pick<Device, "id" | "name" | "type" | "limits" | "extensions" | "features"> {
  readonly target: Target;
}

export interface DeviceList {
  readonly present: readonly DeviceSummary[];
  readonly missing: readonly MissingDevice[];
}

/** Unsaved text by path, which overrides the file on disk. */
export type UnsavedTexts = Readonly<Record<string, string>>;

/** The kernel or launch file to run. */
export type RunTarget =
  | {
      readonly kind: "kernel";
      readonly path: string;
      readonly kernel: string;
      /** All kernels in the file. */
      readonly kernelNames: readonly string[];
      /** The path of the launch file to prefer, if it still matches the kernel. */
      readonly chosenLaunchFile?: string;
    }
  | { readonly kind: "launch"; readonly path: string };

export interface Job {
  readonly launch: Launch;
  /** The base directory for relative paths in `launch`. */
  readonly directory: string;
  /** The file that `launch` was read from, with a SHA-256 digest of its parsed contents. */
  readonly launchFile?: { readonly path: string; readonly digest: string };
}

/** Notifications from the runner to the extension. */
export interface RunnerEvents {
  onProgress(progress: RunProgress): void;
  /** Receives the absolute paths of the files that the run has read. */
  onInputs(paths: readonly string[]): void;
}

export interface RunnerApi {
  /** Reports `opencl` and `webgpu` as unavailable, without loading a driver. */
  withholdGpu(unavailable: Unavailable): void;
  listDevices(): Promise<DeviceList>;
  chooseJob(runTarget: RunTarget, unsavedTexts: UnsavedTexts): Job;
  /** The runner keeps the buffers until the next run. */
  run(job: Job, request: RunRequest, unsavedTexts: UnsavedTexts): Promise<RunOutcome>;
  /** Returns false if only killing the process can stop the kernel. */
  abort(): boolean;
  slice(request: SliceRequest): Slice;
  saveResult(job: Job, request: ExportRequest, path: string): Promise<void>;
  dropResults(): void;
  formatLaunchFile(existing: string | undefined, launch: Launch): string;
  generateWgsl(job: Job, unsavedTexts: UnsavedTexts): Promise<string>;
  listCases(): Promise<readonly Pick<CaseResult, "area" | "name">[]>;
  /** `message` explains every outcome other than a pass. */
  runCase(id: string, device: string, mode: Mode): Promise<CaseResult>;
}
