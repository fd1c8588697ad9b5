/** The dependences between a loop's iterations through memory, and the run-time tests that rule them out. */
import { type Access, type Builder, i32, type Value } from "@ndrange/compiler/ir";
import { computeLinearForm, type LinearForm, mayShareBytes } from "@ndrange/compiler/passes";

/** An access whose address advances by `stride` bytes in each iteration. */
export interface StridedAccess extends Access {
  readonly stride: number;
}

/** `other` has the stride of `store`, or it has none and `store` ascends. */
export interface Dependence {
  readonly store: StridedAccess;
  readonly other: StridedAccess;
  /** From the address of `store` to that of `other`, in bytes. */
  readonly distance: LinearForm;
}

/** A longer loop's range of bytes could overflow. */
const maximumTripCount = 2 ** 24;
const maximumDependenceCount = 8;

/** Each of its terms is a term of the linear form of `minuend` or of `subtrahend`. */
export function computeDifference(minuend: Value, subtrahend: Value): LinearForm {
  const [a, b] = [computeLinearForm(minuend), computeLinearForm(subtrahend)];
  const terms = new Map(a.terms);
  for (const [term, factor] of b.terms) terms.set(term, ((terms.get(term) ?? 0) - factor) | 0);
  return {
    terms: new Map(terms.entries().filter(([, factor]) => factor !== 0)),
    constant: (a.constant - b.constant) | 0,
  };
}

/** Undefined if one of `stores` has a dependence between iterations that no test can rule out. */
export function findDependences(
  stores: readonly StridedAccess[],
  accesses: readonly StridedAccess[],
  disjointBuffers: boolean,
): Dependence[] | undefined {
  const dependences: Dependence[] = [];
  for (const store of stores) {
    const period = Math.abs(store.stride);
    if (period < store.bytes) return undefined;
    for (const other of accesses) {
      if (!mayShareBytes(store.object, other.object, disjointBuffers)) continue;
      const hasSameStride = other.stride === store.stride;
      if (store.object !== other.object || !(hasSameStride || (other.stride === 0 && store.stride > 0)))
        return undefined;
      const distance = computeDifference(other.address, store.address);
      if (distance.terms.size > 0) {
        if (dependences.push({ store, other, distance }) > maximumDependenceCount) return undefined;
        continue;
      }
      // The fields of one element lie within a period, so only their own iteration accesses them.
      const { constant } = distance;
      const extent = Math.max(store.bytes, constant + other.bytes) - Math.min(0, constant);
      if (!hasSameStride || extent > period) return undefined;
    }
  }
  return dependences;
}

/**
 * Whether `tripCount` iterations may run `lanes` at a time. `getInitial` maps each term of the distance to its value in
 * the first iteration.
 */
export function testIndependence(
  builder: Builder,
  { store, other, distance: { terms, constant } }: Dependence,
  lanes: number,
  tripCount: Value,
  getInitial: (term: Value) => Value,
): Value {
  const distance = terms
    .entries()
    .reduce<Value>(
      (sum, [term, factor]) => builder.op("add", sum, builder.op("mul", getInitial(term), i32(factor))),
      i32(constant),
    );
  /** Whether `distance` is outside the open interval from `-before` to `after`. */
  const isOutside = (before: number, after: Value): Value =>
    builder.op("ule", builder.op("add", after, i32(before - 1)), builder.op("add", distance, i32(before - 1)));
  if (other.stride === 0) {
    const isShort = builder.op("ule", tripCount, i32(maximumTripCount));
    return builder.op("and", isShort, isOutside(other.bytes, builder.op("mul", tripCount, i32(store.stride))));
  }
  const span = Math.abs(store.stride) * (lanes - 1) + Math.max(store.bytes, other.bytes);
  return isOutside(span, i32(span));
}
