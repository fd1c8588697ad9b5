/** Reads and writes PNG samples. Color profiles and gamma are not applied. */
import { convertIndexedToRgb, type DecodedPng, decode, encode, hasPngSignature } from "fast-png";
import { DataError } from "../error.ts";
import { createDataView } from "./element.ts";
import { checkImageSize, type RasterImage } from "./pixels.ts";

const transparencyChunkType = 0x74524e53;

export function decodePng(file: Uint8Array): RasterImage {
  if (file.length < 33 || !hasPngSignature(file)) throw new DataError("it is no PNG file");
  const header = createDataView(file);
  const [width, height] = [header.getUint32(16), header.getUint32(20)];
  checkImageSize(width, height);
  // The decoder returns wrong pixels for interlaced images with a bit depth below 8.
  if (header.getUint8(24) < 8 && header.getUint8(28) !== 0) {
    throw new DataError("it is interlaced at under 8 bits a sample; save it without interlacing");
  }
  try {
    return { width, height, ...extractSamples(width * height < 3 ? decodeTinyPng(file) : decodeWithChecksums(file)) };
  } catch (cause) {
    throw new DataError(`it is damaged or cut short (${(cause as Error).message})`, { cause });
  }
}

function decodeWithChecksums(file: Uint8Array): DecodedPng {
  return decode(file, { checkCrc: true });
}

/** fast-png rejects an RGB `tRNS` chunk if its three samples outnumber the pixels, so that chunk is read here. */
function decodeTinyPng(file: Uint8Array): DecodedPng {
  const view = createDataView(file);
  for (let offset = 8; offset + 18 <= file.length; offset += 12 + view.getUint32(offset)) {
    const isRgb = view.getUint8(25) === 2;
    if (!isRgb || view.getUint32(offset + 4) !== transparencyChunkType) continue;
    const transparency = Uint16Array.from([8, 10, 12], (start) => view.getUint16(offset + start));
    const rest = new Uint8Array(file).copyWithin(offset, offset + 18).subarray(0, -18);
    return { ...decodeWithChecksums(rest), transparency };
  }
  return decodeWithChecksums(file);
}

function extractSamples(png: DecodedPng): Pick<RasterImage, "channels" | "samples"> {
  const { width, height, depth, channels, data, transparency } = png;
  // A truecolor image may also have a suggested palette, which is ignored.
  const palette =
    channels === 1 ? (png.palette ?? (depth < 8 ? createGrayPalette(depth, transparency) : undefined)) : undefined;
  if (palette) {
    const samples = convertIndexedToRgb({ ...png, palette });
    return { channels: samples.length / (width * height), samples };
  }
  const samples = data instanceof Uint16Array ? data : new Uint8Array(data.buffer, data.byteOffset, data.length);
  return transparency ? addAlphaChannel(samples, channels, transparency) : { channels, samples };
}

function createGrayPalette(depth: number, transparency: Uint16Array | undefined): number[][] {
  return Array.from({ length: 2 ** depth }, (_, level) => {
    const gray = (255 * level) / (2 ** depth - 1);
    return transparency ? [gray, level === transparency[0] ? 0 : 255] : [gray];
  });
}

/** Pixels equal to `transparentColor` get an alpha of 0. */
function addAlphaChannel(
  opaqueSamples: RasterImage["samples"],
  channels: number,
  transparentColor: Uint16Array,
): Pick<RasterImage, "channels" | "samples"> {
  const length = (opaqueSamples.length / channels) * (channels + 1);
  const samples = opaqueSamples instanceof Uint16Array ? new Uint16Array(length) : new Uint8Array(length);
  for (let from = 0, to = 0; from < opaqueSamples.length; to++) {
    for (let channel = 0, alpha = to + channels; channel < channels; channel++, from++, to++) {
      samples[to] = opaqueSamples[from] as number;
      if (opaqueSamples[from] !== transparentColor[channel]) samples[alpha] = 0xffff;
    }
  }
  return { channels: channels + 1, samples };
}

export function encodePng({ width, height, channels, samples }: RasterImage): Uint8Array {
  return encode({ width, height, channels, data: samples, depth: samples instanceof Uint16Array ? 16 : 8 });
}
