/**
 * Generated buffer contents. Launch files depend on these exact values, so the generator is implemented here and must
 * never change. It is counter-based: each scalar depends only on its index, so a shorter buffer is a prefix of a longer
 * one.
 */
import { at, type Layout } from "@ndrange/compiler";
import { throwLaunchError } from "../error.ts";
import type { JsonPath } from "../json/error.ts";
import type { Contents } from "../launch.ts";
import { blockLength, type Column, columnsOf, forEachBlock } from "./column.ts";
import { flattenElement } from "./element.ts";
import { roundToType, type ScalarType } from "./scalar-types.ts";

const wordRange = 2 ** 32;

/** Random integers may be used as indices or counts, so they are small. */
const maxRandomInteger = 99;

/** Fills `block` with `count` values of a column, for scalar indices `first`, `first + step` and so on. */
type BlockGenerator = (block: Float64Array, count: number, first: number, step: number) => void;

/** MurmurHash3's finalizer. */
function mixBits(bits: number): number {
  const firstRound = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const secondRound = Math.imul(firstRound ^ (firstRound >>> 13), 0xc2b2ae35);
  return secondRound ^ (secondRound >>> 16);
}

/** Derives the key of a random stream from `seed` and the parameter `name`. */
export function computeStreamKey(seed: number, name = ""): number {
  let key = mixBits(mixBits(Math.floor(seed / wordRange) ^ 0x9e3779b9) ^ seed);
  for (const byte of new TextEncoder().encode(name)) key = mixBits(key ^ byte);
  return key;
}

/** The range of `random`. It includes `max` only for integers. */
export function getRandomRange(type: ScalarType, { min, max }: Contents): { min: number; max: number } {
  if (type.isFloat) return { min: min ?? 0, max: max ?? 1 };
  if (type.size > 1) return { min: min ?? 0, max: max ?? maxRandomInteger };
  return { min: min ?? Number(type.min), max: max ?? Number(type.max) };
}

export function generateContents(
  layout: Layout,
  length: number,
  contents: Contents,
  stream: number,
  path: JsonPath,
): Uint8Array {
  const bytes = new Uint8Array(length * flattenElement(layout).size);
  if (contents.generate === "zeros") return bytes;
  const columns = columnsOf(bytes, layout);
  const generators = columns.map((column) => createBlockGenerator(column, contents, stream, path));
  const block = new Float64Array(blockLength);
  forEachBlock(length, (start, count) => {
    for (const [slot, column] of columns.entries()) {
      at(generators, slot)(block, count, start * columns.length + slot, columns.length);
      column.write(block, start, count);
    }
  });
  return bytes;
}

function createBlockGenerator({ type }: Column, contents: Contents, stream: number, path: JsonPath): BlockGenerator {
  for (const key of ["min", "max"] as const) {
    const bound = contents[key];
    if (bound === undefined) continue;
    if (bound < type.min || bound > type.max || !(type.isFloat || Number.isSafeInteger(bound))) {
      throwLaunchError([...path, key], `${bound} does not fit in ${type.name}`);
    }
  }
  const isIota = contents.generate === "iota";
  const { min, max } = isIota
    ? { min: contents.min ?? 0, max: contents.max ?? Infinity }
    : getRandomRange(type, contents);
  if (min > max) throwLaunchError(path, `min is ${min}, which is above max, ${max}`);
  if (isIota) return createIotaGenerator(min, type.name === "bool" ? Math.min(max, 1) : max);
  return type.isFloat ? createFloatGenerator(type, min, max, stream) : createIntegerGenerator(min, max, stream);
}

function createIotaGenerator(min: number, max: number): BlockGenerator {
  const period = Math.floor(max - min) + 1;
  return (block, count, first, step) => {
    const stride = step % period;
    for (let index = 0, offset = first % period; index < count; index++, offset += stride) {
      if (offset >= period) offset -= period;
      block[index] = min + offset;
    }
  };
}

/** Fills a block with fractions in [0, 1). */
function fillUniform(block: Float64Array, count: number, first: number, step: number, stream: number): void {
  for (let index = 0; index < count; index++)
    block[index] = (mixBits(mixBits(first + index * step) ^ stream) >>> 0) / wordRange;
}

function createIntegerGenerator(min: number, max: number, stream: number): BlockGenerator {
  const valueCount = max - min + 1;
  return (block, count, first, step) => {
    fillUniform(block, count, first, step, stream);
    for (let index = 0; index < count; index++) block[index] = min + Math.floor((block[index] as number) * valueCount);
  };
}

function createFloatGenerator(type: ScalarType, min: number, max: number, stream: number): BlockGenerator {
  return (block, count, first, step) => {
    fillUniform(block, count, first, step, stream);
    scaleToRange(block, count, type, min, max);
  };
}

/** A value that rounds to `max` becomes `min`. */
function scaleToRange(block: Float64Array, count: number, type: ScalarType, min: number, max: number): void {
  for (let index = 0; index < count; index++) {
    const fraction = block[index] as number;
    block[index] = roundToType(type, min * (1 - fraction) + max * fraction);
    if ((block[index] as number) >= max) block[index] = min;
  }
}
