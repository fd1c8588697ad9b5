/** Runs in a worker: advances the stars with the user's kernel, and draws them. */
import { createContext, type Device } from "ndrange";
import { createCanvasRenderer } from "./canvas-renderer.ts";
import { createGalaxies } from "./galaxies.ts";

export interface Scene {
  readonly file: string;
  readonly source: string;
  readonly kernel: string;
  readonly options: string;
  readonly device: string;
}

export interface SimulationStats {
  readonly device: string;
  readonly stars: number;
  readonly isReadBack: boolean;
  /** Undefined in the report for the first frame. */
  readonly framesPerSecond?: number;
}

export interface SimulatorApi {
  /** Runs until an error occurs. */
  play(canvas: OffscreenCanvas, scene: Scene): Promise<never>;
  setPaused(isPaused: boolean): void;
  resize(width: number, height: number): void;
}

export interface SimulatorEvents {
  onStats(stats: SimulationStats): void;
}

const timeStep = 0.007;
/** In milliseconds. */
const statsInterval = 500;

export function start(page: SimulatorEvents): SimulatorApi {
  let isPaused = false;
  let newSize: { width: number; height: number } | undefined;
  let wake = (): void => {};

  async function play(canvas: OffscreenCanvas, scene: Scene): Promise<never> {
    const context = await createContext({ device: scene.device, onPrint() {} });
    const program = await context.buildProgram(scene.source, { name: scene.file, options: scene.options });
    const kernel = program.kernel(scene.kernel);
    const { id, name } = context.device;
    const isReadBack = id !== "webgpu";
    const renderer = (isReadBack ? createCanvasRenderer : (await import("./gpu-renderer.ts")).createGpuRenderer)(
      context,
      canvas,
    );
    const starCount = getStarCount(context.device);
    const galaxies = createGalaxies(starCount);
    const velocities = context.createBuffer({ data: galaxies.velocities });
    let [bodies, nextBodies] = [renderer.createBodies(galaxies.bodies), renderer.createBodies(galaxies.bodies)];
    const stats = { device: `${id} (${name})`, stars: starCount, isReadBack };
    let frameCounter: { readonly since: number; frames: number } | undefined;

    for (;;) {
      if (newSize) Object.assign(canvas, newSize);
      newSize = undefined;
      if (!isPaused) {
        context.queue
          .launch(kernel, { global: [starCount], args: [bodies, nextBodies, velocities, timeStep] })
          .release();
        [bodies, nextBodies] = [nextBodies, bodies];
      }
      await renderer.draw(bodies);

      const now = performance.now();
      if (frameCounter) frameCounter.frames++;
      if (!frameCounter || now - frameCounter.since >= statsInterval) {
        page.onStats({
          ...stats,
          framesPerSecond: frameCounter && (1000 * frameCounter.frames) / (now - frameCounter.since),
        });
        frameCounter = { since: now, frames: 0 };
      }
      await new Promise(requestAnimationFrame);
      if (isPaused && !newSize) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        frameCounter = undefined;
      }
    }
  }

  return {
    play,
    setPaused(paused) {
      isPaused = paused;
      wake();
    },
    resize(width, height) {
      newSize = { width, height };
      wake();
    },
  };
}

/** The cost per frame is quadratic in the star count. */
function getStarCount({ id, type }: Device): number {
  if (id === "check") return 256;
  return type === "gpu" ? 16384 : id === "cpu" ? 4096 : 2048;
}
