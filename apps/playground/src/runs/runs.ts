import type { Launch } from "@ndrange/launch";
import {
  type EditStorage,
  type LaunchEdits,
  RunController,
  type RunProgress,
  type RunState,
  type RunSubject,
} from "@ndrange/launch/controller";
import { type ExportRequest, mountResults, type ResultsView, type ViewHost } from "@ndrange/views";
import { Thread } from "../threads/thread.ts";
import type { DeviceList } from "./runner.ts";

export interface RunsListener extends Pick<ViewHost, "reveal" | "run"> {
  onBusy(isBusy: boolean): void;
  onError(message: string): void;
}

export interface Job {
  readonly subject: RunSubject;
  readonly source: string;
  readonly launch: Launch;
  readonly device: string;
}

/** In milliseconds: the time for the browser to start a download before its URL is revoked. */
const downloadUrlLifetime = 60_000;

/** Connects a `RunController` to the runner worker and the results view. */
export class Runs {
  readonly controller: RunController;
  readonly view: ResultsView;
  readonly #thread = new Thread("runner", { onProgress: (progress) => this.#onProgress?.(progress) });
  #onProgress: ((progress: RunProgress) => void) | undefined;

  constructor(root: HTMLElement, storage: EditStorage, listener: RunsListener) {
    this.view = mountResults(root, {
      slice: (request) => this.#thread.remote.slice(request),
      saveResult: (request) => void this.#download(request).catch(({ message }: Error) => listener.onError(message)),
      run: listener.run,
      reveal: listener.reveal,
    });
    this.controller = new RunController({
      storage,
      abort: () => this.#thread.remote.abort(),
      terminate: () => this.#thread.terminate(),
      onState: (state: RunState) => {
        this.view.show(state);
        listener.onBusy(state.status === "running");
      },
    });
  }

  listDevices(): Promise<DeviceList> {
    return this.#thread.remote.listDevices();
  }

  run({ subject, source, launch, device }: Job, changes?: LaunchEdits): Promise<void> {
    return this.controller.run(
      subject,
      async () => ({
        launch,
        devices: [device],
        execute: async (request, onProgress) => {
          this.#onProgress = onProgress;
          // An example's own arguments must also adapt to the edited kernel.
          const outcome = await this.#thread.remote.run(source, { ...request, edits: request.edits ?? {} });
          if (outcome.runs[0]?.failure?.code === "DEVICE_LOST") this.#thread.terminate();
          return outcome;
        },
      }),
      changes,
    );
  }

  clear(): void {
    this.controller.stop();
    this.controller.clear();
    this.view.clear();
  }

  async #download(request: ExportRequest): Promise<void> {
    const fileName = `${request.name}.${request.image ? "png" : "npy"}`;
    const href = URL.createObjectURL(await this.#thread.remote.encodeResult(request, fileName));
    Object.assign(document.createElement("a"), { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), downloadUrlLifetime);
  }
}
