/** Seeded inputs, and comparisons with plain JavaScript. */
import assert from "node:assert/strict";

export const floatTypes = [Float32Array, Float64Array, Float16Array];
export const integerTypes = [
  Uint32Array,
  Int8Array,
  BigInt64Array,
  Uint16Array,
  Int32Array,
  Uint8Array,
  BigUint64Array,
  Int16Array,
];
export const allTypes = [
  Float32Array,
  ...integerTypes.slice(0, 4),
  Float64Array,
  ...integerTypes.slice(4),
  Float16Array,
];

export const isFloat = (Type) => floatTypes.includes(Type);
export const isBig = (Type) => Type.name.startsWith("Big");
export const getEpsilon = (Type) => ({ 2: 2 ** -10, 4: 2 ** -23, 8: 2 ** -52 })[Type.BYTES_PER_ELEMENT];
export const toScalar = (Type, value) => (isBig(Type) ? BigInt(value) : value);

/** Returns a function that gives numbers in [0, 1). */
export function createRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const word = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((word ^ (word >>> 15)) >>> 0) / 2 ** 32;
  };
}

export function generateArray(Type, length, getValue) {
  const values = new Type(length);
  for (let index = 0; index < length; index++) values[index] = getValue(index);
  return values;
}

/** Integers with random bits, or floats in [-1, 1) of which about `specialCount` are NaN, infinite or zero. */
export function generateValues(Type, length, random, specialCount = 0) {
  if (!isFloat(Type))
    return new Type(generateArray(Uint8Array, length * Type.BYTES_PER_ELEMENT, () => random() * 256).buffer);
  const specials = [Number.NaN, Infinity, -Infinity, 0, -0];
  return generateArray(Type, length, () =>
    random() * length < specialCount ? specials[Math.floor(random() * 5)] : 2 * random() - 1,
  );
}

/** Values must be identical, or within `getTolerance(index)` if that is given. */
export function assertElements(actual, expected, label, getTolerance?) {
  assert.equal(actual.length, expected.length, `${label}: length`);
  for (let index = 0; index < expected.length; index++) {
    if (Object.is(actual[index], expected[index])) continue;
    if (
      getTolerance &&
      Math.abs(actual[index] - expected[index]) <= getTolerance(index) &&
      Number.isFinite(expected[index])
    )
      continue;
    assert.fail(
      `${label}: element ${index} of ${expected.length} is ${actual[index]}, but expected ${expected[index]}`,
    );
  }
}

export async function readAndRelease(array) {
  const values = await array.read();
  array.release();
  return values;
}
