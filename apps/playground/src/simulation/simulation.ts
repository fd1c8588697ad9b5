import { formatErrorMessage } from "@ndrange/launch/controller";
import type { ViewHost } from "@ndrange/views";
import { h, render } from "preact";
import { SimulationPanel, type SimulationState } from "../components/simulation-panel.ts";
import { Thread } from "../threads/thread.ts";
import type { Scene } from "./simulator.ts";

export interface SimulationListener extends Pick<ViewHost, "reveal"> {
  onBusy(isBusy: boolean): void;
}

/** The main-thread side of the simulation. Each start uses a new worker, so a hung kernel cannot block it. */
export class Simulation {
  readonly #thread = new Thread("simulator", { onStats: (stats) => this.#update({ stats }) });
  readonly #resizeObserver = new ResizeObserver(([entry]) => entry && this.#resize(entry.contentRect));
  readonly #root: HTMLElement;
  readonly #listener: SimulationListener;
  #state: SimulationState | undefined;

  constructor(root: HTMLElement, listener: SimulationListener) {
    this.#root = root;
    this.#listener = listener;
  }

  async play(scene: Scene): Promise<void> {
    // A canvas can be transferred to only one worker, so recreate the panel.
    this.clear();
    this.#state = { scene, status: "running" };
    this.#update({});
    this.#listener.onBusy(true);
    const canvas = this.#root.querySelector("canvas") as HTMLCanvasElement;
    this.#resizeObserver.observe(canvas);
    try {
      await this.#thread.remote.play(canvas.transferControlToOffscreen(), scene);
    } catch (error) {
      if (this.#state?.scene === scene) this.#end({ status: "failed", message: formatErrorMessage(error) });
    }
  }

  stop(): void {
    this.#end({ status: "stopped" });
  }

  /** Marks the simulation as outdated if it was built from another source or with other options. */
  setCurrentSource(source: string, options: string): void {
    const scene = this.#state?.scene;
    this.#update({ isOutdated: scene?.source !== source || scene.options !== options });
  }

  clear(): void {
    this.stop();
    this.#state = undefined;
    render(null, this.#root);
  }

  #end(change: Partial<SimulationState>): void {
    if (this.#state?.status !== "running" && this.#state?.status !== "paused") return;
    this.#resizeObserver.disconnect();
    this.#thread.terminate();
    this.#update(change);
    this.#listener.onBusy(false);
  }

  #resize({ width, height }: DOMRectReadOnly): void {
    const toDevicePixels = (size: number): number => Math.max(1, Math.round(size * Math.min(devicePixelRatio, 2)));
    void this.#thread.remote.resize.asEvent(toDevicePixels(width), toDevicePixels(height));
  }

  #setPaused(isPaused: boolean): void {
    void this.#thread.remote.setPaused.asEvent(isPaused);
    this.#update({ status: isPaused ? "paused" : "running" });
  }

  #update(change: Partial<SimulationState>): void {
    if (!this.#state) return;
    this.#state = { ...this.#state, ...change };
    const onPause = (isPaused: boolean): void => this.#setPaused(isPaused);
    render(h(SimulationPanel, { state: this.#state, host: this.#listener, onPause }), this.#root);
  }
}
