/** The abstract values of the divergence analysis. A value with no facts is uniform across the group. */
import { type CType, getCTypeSize, type Span, type typed } from "@ndrange/compiler";

/** An address in a private variable. `offset` is undefined after a non-constant index. */
export interface Address {
  readonly symbol: typed.VariableSymbol;
  readonly offset: number | undefined;
}

export interface Fact {
  /** The built-in call that makes the value varying. */
  readonly source?: typed.BuiltinExpression;
  /** Set if the value is exactly the result of a query such as `get_local_size(0)`. */
  readonly query?: { readonly name: string; readonly axis: number };
  readonly pointsTo?: Address;
}

/** Keyed by byte offset (field-sensitive), so that a varying struct field does not taint the other fields. */
export type Facts = ReadonlyMap<number, Fact>;

/** Key of a fact that may apply at any offset. */
const unknownOffset = -1;

export const uniform: Facts = new Map();

export function createScalarFacts(fact: Fact): Facts {
  return fact.source || fact.query || fact.pointsTo ? new Map([[0, fact]]) : uniform;
}

export function createVaryingFacts(source: Fact["source"]): Facts {
  return source ? new Map([[unknownOffset, { source }]]) : uniform;
}

export function findDivergenceSource(facts: Facts): Fact["source"] {
  for (const { source } of facts.values()) if (source) return source;
  return undefined;
}

/** Lattice join of `a` and `b`. Returns `a` itself if the result equals it. */
export function joinFacts(a: Facts, b: Facts): Facts {
  if (a === b) return a;
  let joined: Map<number, Fact> | undefined;
  for (const offset of [...a.keys(), ...b.keys()]) {
    const [old = {}, other = {}] = [a.get(offset), b.get(offset)];
    const source = old.source ?? other.source;
    const sameQuery = old.query?.name === other.query?.name && old.query?.axis === other.query?.axis;
    const sameAddress =
      old.pointsTo?.symbol === other.pointsTo?.symbol && old.pointsTo?.offset === other.pointsTo?.offset;
    const query = sameQuery ? old.query : undefined;
    const pointsTo = sameAddress ? old.pointsTo : undefined;
    if (source === old.source && query === old.query && pointsTo === old.pointsTo) continue;
    joined ??= new Map(a);
    joined.set(offset, { source, query, pointsTo });
  }
  return joined ?? a;
}

export function taintFacts(facts: Facts, source: Fact["source"]): Facts {
  return source ? new Map(facts).set(unknownOffset, { source }) : facts;
}

export function extractFacts(aggregate: Facts, offset: number | undefined, size: number): Facts {
  if (offset === undefined) return createVaryingFacts(findDivergenceSource(aggregate));
  const part = new Map<number, Fact>();
  for (const [factOffset, fact] of aggregate) {
    if (factOffset === unknownOffset) part.set(factOffset, fact);
    else if (factOffset >= offset && factOffset < offset + size) part.set(factOffset - offset, fact);
  }
  return part;
}

export function insertFacts(aggregate: Facts, offset: number | undefined, size: number, part: Facts): Facts {
  if (offset === undefined) return taintFacts(aggregate, findDivergenceSource(part));
  if (aggregate.size + part.size === 0) return uniform;
  const result = new Map([...aggregate].filter(([factOffset]) => factOffset < offset || factOffset >= offset + size));
  for (const [factOffset, fact] of part) if (factOffset !== unknownOffset) result.set(offset + factOffset, fact);
  const source = part.get(unknownOffset)?.source;
  if (source) result.set(offset, { ...result.get(offset), source });
  return result;
}

/**
 * Facts of an operation's result. For vectors of equal width, each result lane depends only on the same operand lane.
 */
export function deriveFacts(type: CType, operands: readonly (readonly [CType, Facts])[]): Facts {
  let result = uniform;
  for (const [from, facts] of operands) {
    const byLane = type.kind === "vector" && from.kind === "vector" && type.width === from.width;
    for (const [factOffset, { source }] of facts) {
      const offset =
        byLane && factOffset !== unknownOffset ? (factOffset / from.element.size) * type.element.size : unknownOffset;
      if (source && !result.has(offset)) result = new Map(result).set(offset, { source });
    }
  }
  return result;
}

export function selectLanes(vector: Facts, type: CType, indices: readonly number[]): Facts {
  const size = type.kind === "vector" ? type.element.size : getCTypeSize(type);
  return indices.reduce(
    (lanes, lane, index) => insertFacts(lanes, index * size, size, extractFacts(vector, lane * size, size)),
    uniform,
  );
}

/** A divergent branch condition. */
export interface Divergence {
  readonly condition: Span;
  readonly source: typed.BuiltinExpression;
  /** Call depth of the condition. */
  readonly depth: number;
  /** The `return`, `break`, `continue` or `goto` that only some work-items took. */
  readonly jump?: typed.Statement;
}
