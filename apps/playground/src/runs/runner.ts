/** Runs in a worker: executes launches, and keeps the last run's buffers for the view. */
import { type Files, runLaunch } from "@ndrange/launch";
import { encodeMemory, type RunOutcome, type RunProgress, type RunRequest, RunSession } from "@ndrange/launch/session";
import { type ExportRequest, getExportedMemory, getSlice, type Slice, type SliceRequest } from "@ndrange/views/slices";
import { getDevices, getMissingDevices, type MissingDevice } from "ndrange";
import photo from "../../examples/spheres.png?url";

export interface DeviceList {
  readonly present: readonly { readonly id: string; readonly name: string }[];
  readonly missing: readonly MissingDevice[];
  /** The id of the device that `createContext` selects by default. */
  readonly defaultId: string;
}

export interface RunnerApi {
  listDevices(): Promise<DeviceList>;
  run(source: string, request: RunRequest): Promise<RunOutcome>;
  /** Returns false if only terminating the worker can stop the kernel. */
  abort(): boolean;
  slice(request: SliceRequest): Slice;
  encodeResult(request: ExportRequest, fileName: string): Promise<Blob>;
}

export interface RunnerEvents {
  onProgress(progress: RunProgress): void;
}

const files: Files = {
  async read(path) {
    if (path !== "spheres.png") throw new Error("the playground's only file is spheres.png");
    const response = await fetch(photo);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  },
};

export function start(page: RunnerEvents): RunnerApi {
  const session = new RunSession();
  return {
    async listDevices() {
      const present = (await getDevices()).map(({ id, name }) => ({ id, name }));
      const missing = (await getMissingDevices()).map(({ id, reason, cure }) => ({ id, reason, cure }));
      return { present, missing, defaultId: (await session.getContext(undefined)).device.id };
    },

    run: (source, request) =>
      session.run(request, {
        runLaunch: (launch, options) => runLaunch(launch, { ...options, source, files }),
        onProgress: page.onProgress,
      }),
    abort: () => session.abort(),
    slice: (request) => getSlice(session.getMemory(request), request.query),

    async encodeResult(request, fileName) {
      const bytes = await encodeMemory(getExportedMemory(session.getMemory(request), request.image), fileName);
      return new Blob([bytes as Uint8Array<ArrayBuffer>]);
    },
  };
}
