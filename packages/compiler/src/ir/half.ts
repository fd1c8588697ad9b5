/** The opcodes `htof` and `ftoh`, on the host. A NaN becomes quiet, and keeps its sign and leading payload bits. */

const scratch = new DataView(new ArrayBuffer(4));

/** The bits of the float that equals the `half` in the low 16 bits of `halfBits`. */
export function convertHalfToFloatBits(halfBits: number): number {
  if ((halfBits & 0x7fff) > 0x7c00) return ((halfBits & 0x8000) << 16) | 0x7fc0_0000 | ((halfBits & 0x3ff) << 13);
  scratch.setUint16(0, halfBits);
  scratch.setFloat32(0, scratch.getFloat16(0));
  return scratch.getInt32(0);
}

/** The bits of the `half` nearest to the float with `floatBits`. */
export function convertFloatToHalfBits(floatBits: number): number {
  if ((floatBits & 0x7fff_ffff) > 0x7f80_0000)
    return ((floatBits >>> 16) & 0x8000) | 0x7e00 | ((floatBits >> 13) & 0x3ff);
  scratch.setInt32(0, floatBits);
  scratch.setFloat16(0, scratch.getFloat32(0));
  return scratch.getUint16(0);
}

export function decodeHalf(halfBits: number): number {
  scratch.setInt32(0, convertHalfToFloatBits(halfBits));
  return scratch.getFloat32(0);
}

/** `value` must be exact as a float, or it is rounded twice. */
export function encodeHalf(value: number): number {
  scratch.setFloat32(0, value);
  return convertFloatToHalfBits(scratch.getInt32(0));
}
