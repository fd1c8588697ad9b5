import type { Context } from "ndrange";
import { backgroundColor, computeScale, type StarRenderer, tints } from "./renderer.ts";

/** For non-GPU devices: reads the stars back and blends them additively into the pixels of a 2-D canvas. */
export function createCanvasRenderer(context: Context, canvas: OffscreenCanvas): StarRenderer {
  const surface = canvas.getContext("2d", { alpha: false }) as OffscreenCanvasRenderingContext2D;
  const [background = 0] = new Uint32Array(
    Uint8Array.from([...backgroundColor, 1], (component) => 255 * component).buffer,
  );
  let image = new ImageData(1, 1);

  return {
    createBodies: (data) => context.createBuffer({ data }),

    async draw(bodies) {
      const floats = await context.queue.read(bodies, Float32Array);
      const { width, height } = canvas;
      if (image.width !== width || image.height !== height) image = new ImageData(width, height);
      new Uint32Array(image.data.buffer).fill(background);
      const count = floats.length / 4;
      const { unit, radius } = computeScale(canvas, count);
      for (let star = 0; star < count; star++) {
        const x = width / 2 + unit * (floats[4 * star] as number);
        const y = height / 2 - unit * (floats[4 * star + 1] as number);
        addGlow(image, x, y, radius, tints[star < count / 2 ? 0 : 1]);
      }
      surface.putImageData(image, 0, 0);
    },
  };
}

/** A star outside the image, or at a NaN position, has no effect. */
function addGlow(
  { data, width, height }: ImageData,
  x: number,
  y: number,
  radius: number,
  tint: readonly number[],
): void {
  for (let row = Math.max(0, Math.ceil(y - radius)); row < Math.min(height, y + radius); row++) {
    for (let column = Math.max(0, Math.ceil(x - radius)); column < Math.min(width, x + radius); column++) {
      const intensity = 255 * Math.max(0, 1 - Math.sqrt((column - x) ** 2 + (row - y) ** 2) / radius) ** 2;
      for (let channel = 0; channel < 3; channel++) {
        const offset = 4 * (row * width + column) + channel;
        data[offset] = (data[offset] as number) + intensity * (tint[channel] as number);
      }
    }
  }
}
