/** Encodes a color as one pixel, by the conversion rules of `write_image`. */

import { at, type ChannelType, channelOrders, channelTypes, getPixelSize, type ImageFormat } from "@ndrange/compiler";

export function encodeColor(format: ImageFormat, color: ArrayLike<number>): Uint8Array {
  const pixel = new Uint8Array(getPixelSize(format));
  const { bytes } = channelTypes[format.type];
  const components = Array.from(color);
  for (const [index, channel] of [...channelOrders[format.order].channels].entries()) {
    const bits = encodeChannel(format.type, at(components, "rgba".indexOf(channel)));
    for (let byte = 0; byte < bytes; byte++) pixel[index * bytes + byte] = bits >> (8 * byte);
  }
  return pixel;
}

function encodeChannel(type: ChannelType, value: number): number {
  const { kind, bytes } = channelTypes[type];
  if (kind === "float") return encodeFloat(Math.fround(value), bytes);
  const isSigned = kind === "snorm" || kind === "signed";
  const maximum = 2 ** (8 * bytes - Number(isSigned)) - 1;
  const isNormalized = kind === "snorm" || kind === "unorm";
  const scaled = isNormalized ? Math.fround(Math.fround(value) * maximum) : value;
  return roundToEven(Math.min(Math.max(scaled || 0, isSigned ? -maximum - 1 : 0), maximum));
}

function encodeFloat(value: number, byteCount: number): number {
  const view = new DataView(new ArrayBuffer(4));
  if (byteCount === 4) view.setFloat32(0, value, true);
  else view.setFloat16(0, value, true);
  return view.getUint32(0, true);
}

function roundToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}
