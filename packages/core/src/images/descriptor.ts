import { encodeFormat, imageOffsets } from "@ndrange/compiler";
import type { Image } from "../api/image.ts";

/** Writes the words that follow an image's pointer slot in the argument buffer. */
export function writeDescriptor(argumentBuffer: Int32Array, slot: number, { extent, format }: Image): void {
  argumentBuffer[(slot + imageOffsets.width) / 4] = extent[0];
  argumentBuffer[(slot + imageOffsets.height) / 4] = extent[1];
  argumentBuffer[(slot + imageOffsets.depth) / 4] = extent[2];
  argumentBuffer[(slot + imageOffsets.format) / 4] = encodeFormat(format);
}
