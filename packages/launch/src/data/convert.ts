/** Lossless conversion of scalars between two element layouts. */
import { at } from "@ndrange/compiler";
import { blockLength, Column, forEachBlock } from "./column.ts";
import { createDataView, type Element } from "./element.ts";
import type { Scalar } from "./scalar-types.ts";

/** Called for a value that the target type cannot represent exactly. */
type ConversionErrorHandler = (index: number, from: Column, to: Column) => never;

/**
 * `from` and `to` must have the same number of slots, which are paired in order. Returns `bytes` itself if the layouts
 * are identical.
 */
export function convertElements(
  bytes: Uint8Array,
  from: Element,
  to: Element,
  onInexact: ConversionErrorHandler,
): Uint8Array {
  const isSame = from.slots.every(({ offset, type }, slot) => {
    return at(to.slots, slot).offset === offset && at(to.slots, slot).type === type;
  });
  if (isSame && from.size === to.size) return bytes;

  const length = bytes.length / from.size;
  const converted = new Uint8Array(length * to.size);
  const sources = from.slots.map((slot) => new Column(createDataView(bytes), slot, from.size));
  const targets = to.slots.map((slot) => new Column(createDataView(converted), slot, to.size));
  const [sourceValues, storedValues] = [new Float64Array(blockLength), new Float64Array(blockLength)];
  forEachBlock(length, (start, count) => {
    for (const [slot, source] of sources.entries()) {
      const target = at(targets, slot);
      const isInt64 = !source.type.isFloat && source.type.size === 8;
      const maximum = target.type.isFloat ? Infinity : Number(target.type.max);
      source.read(sourceValues, start, count);
      target.write(sourceValues, start, count);
      target.read(storedValues, start, count);
      for (let index = 0; index < count; index++) {
        const value = sourceValues[index] as number;
        const isRounded = isInt64 && Math.abs(value) > Number.MAX_SAFE_INTEGER;
        if (value === storedValues[index] && value <= maximum && !isRounded) continue;
        if (!copyExactly(source.at(start + index), target, start + index)) onInexact(start + index, source, target);
      }
    }
  });
  return converted;
}

function copyExactly(value: Scalar, target: Column, index: number): boolean {
  const { isFloat, min, max } = target.type;
  if (!isFloat && (!Number.isInteger(Number(value)) || value < min || value > max)) return false;
  target.set(index, value);
  const storedValue = target.at(index);
  // Relational operators compare a bigint with a number exactly, and accept NaN.
  return !(storedValue < value || storedValue > value);
}
