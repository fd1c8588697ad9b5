/** Reads and writes JPEG with MozJPEG. The EXIF orientation is applied, and color profiles are not. */
import decode, { init as initializeDecoder } from "@jsquash/jpeg/decode";
import encode from "@jsquash/jpeg/encode";
import { DataError } from "../error.ts";
import { createDataView } from "./element.ts";
import { checkImageSize, type RasterImage } from "./pixels.ts";

/** The values of libjpeg's `J_COLOR_SPACE`. */
const colorSpaces = { gray: 1, yCbCr: 3 } as const;
const quality = 95;

export async function decodeJpeg(file: Uint8Array): Promise<RasterImage> {
  const channels = readChannelCount(file);
  // The decoder only prints a warning for corrupt data, and fills the missing pixels with gray.
  const messages: string[] = [];
  // The options reach Emscripten, though their type omits `printErr`.
  await initializeDecoder({ printErr: (message: string) => messages.push(message) } as object);
  const image = await decode(new Uint8Array(file).buffer, { preserveOrientation: true }).catch((cause) => {
    throw new DataError(`it cannot be decoded (${messages.at(-1) ?? cause.message})`, { cause });
  });
  const corruption = messages.find((message) => /premature end|bad .* code|instead of RST/i.test(message));
  if (corruption) throw new DataError(`it is damaged or cut short (${corruption})`);

  const { width, height, data } = image;
  const samples = new Uint8Array(width * height * channels);
  for (let from = 0, to = 0; to < samples.length; from += 4) {
    for (let channel = 0; channel < channels; channel++) samples[to++] = data[from + channel] as number;
  }
  return { width, height, channels, samples };
}

/** Reads and validates the frame header, since the decoder always returns RGBA. */
function readChannelCount(file: Uint8Array): number {
  const view = createDataView(file);
  if (file.length < 2 || view.getUint16(0) !== 0xffd8) throw new DataError("it is no JPEG file");
  for (let offset = 2; offset + 10 <= file.length;) {
    const marker = view.getUint16(offset);
    if (marker >> 4 === 0xffc && ![0xffc4, 0xffc8, 0xffcc].includes(marker)) {
      checkImageSize(view.getUint16(offset + 7), view.getUint16(offset + 5));
      const channels = view.getUint8(offset + 9);
      if (channels === 1 || channels === 3) return channels;
      throw new DataError(`it has ${channels} channels, as for CMYK; save it as RGB or gray`);
    }
    // Padding may precede a marker.
    offset += marker >> 8 === 0xff && marker !== 0xffff ? 2 + view.getUint16(offset + 2) : 1;
  }
  throw new DataError("it is damaged or cut short (no frame header)");
}

/** Drops alpha, and scales 16-bit samples to 8 bits. */
export async function encodeJpeg({ width, height, channels, samples }: RasterImage): Promise<Uint8Array> {
  const isGray = channels < 3;
  const divisor = samples instanceof Uint16Array ? 257 : 1;
  const data = new Uint8ClampedArray(4 * width * height);
  for (let from = 0, to = 0; from < samples.length; from += channels, to += 4) {
    for (let channel = 0; channel < 3; channel++)
      data[to + channel] = (samples[from + (isGray ? 0 : channel)] as number) / divisor;
  }
  const options = { quality, baseline: true, progressive: false, color_space: colorSpaces[isGray ? "gray" : "yCbCr"] };
  return new Uint8Array(await encode({ width, height, data }, options));
}
