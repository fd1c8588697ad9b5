import type { MemoryResult } from "@ndrange/launch";
import { rgb } from "d3-color";
import { colorMaps, nanColor } from "../colors.ts";
import type { ImageQuery, ImageSlice } from "../model.ts";
import { selectColumns } from "./column.ts";

const maxLevel = 255;

/** Downsamples by taking every nth element along each axis. Pixels past the end of the buffer are transparent. */
export function renderImage(memory: MemoryResult, query: ImageQuery): ImageSlice {
  const { x, y, origin, pitch } = query;
  const stepX = Math.max(1, Math.ceil(x.count / query.width));
  const stepY = Math.max(1, Math.ceil(y.count / query.height));
  const width = Math.ceil(x.count / stepX);
  const height = Math.ceil(y.count / stepY);
  const columns = selectColumns(memory, query.columns);
  const pixels = new Uint8Array(4 * width * height);
  const paint = columns.length === 1 ? createColorMapPainter(query) : createChannelPainter(query);
  const lines = columns.map(() => new Float64Array(width));
  for (let row = 0; row < height; row++) {
    const start = origin + (y.start + row * stepY) * pitch + x.start;
    const count = Math.min(width, Math.ceil(((columns[0]?.length ?? 0) - start) / stepX));
    if (count <= 0) break;
    for (const [index, column] of columns.entries()) column.read(lines[index] as Float64Array, start, count, stepX);
    paint(new DataView(pixels.buffer, 4 * row * width, 4 * count), lines);
  }
  return { kind: "image", width, height, pixels };
}

type Painter = (row: DataView, lines: readonly Float64Array[]) => void;

function createColorMapPainter({ colorMap, range }: ImageQuery): Painter {
  const palette = Uint32Array.from({ length: maxLevel + 1 }, (_, level) =>
    packColor(colorMaps[colorMap](level / maxLevel)),
  );
  const quantize = createQuantizer(range);
  return (row, [line = new Float64Array()]) => {
    for (let index = 0; 4 * index < row.byteLength; index++) {
      const value = line[index] as number;
      row.setUint32(4 * index, Number.isNaN(value) ? nanPixel : (palette[quantize(value)] as number));
    }
  };
}

function createChannelPainter({ range }: ImageQuery): Painter {
  const quantize = createQuantizer(range);
  return (row, lines) => {
    for (let index = 0; 4 * index < row.byteLength; index++) {
      let pixel = opaqueAlpha;
      for (let channel = 0; channel < lines.length; channel++) {
        const value = (lines[channel] as Float64Array)[index] as number;
        if (Number.isNaN(value)) {
          pixel = nanPixel;
          break;
        }
        const shift = 24 - 8 * channel;
        pixel = (pixel & ~(maxLevel << shift)) | (quantize(value) << shift);
      }
      row.setUint32(4 * index, pixel);
    }
  };
}

/** Halving the bounds prevents their difference from overflowing. An empty range acts as a threshold. */
function createQuantizer([low, high]: ImageQuery["range"]): (value: number) => number {
  const scale = maxLevel / (high / 2 - low / 2);
  return (value) => {
    const level = (value / 2 - low / 2) * scale;
    return level >= maxLevel ? maxLevel : level > 0 ? (level + 0.5) | 0 : 0;
  };
}

const opaqueAlpha = 0xff;
const nanPixel = packColor(nanColor);

/** Packs `color` as RGBA, with red in the high byte and alpha in the low byte. */
function packColor(color: string): number {
  const { r, g, b } = rgb(color);
  return (r << 24) | (g << 16) | (b << 8) | opaqueAlpha;
}
