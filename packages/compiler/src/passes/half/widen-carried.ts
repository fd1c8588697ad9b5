/**
 * Carries a rounded `half` through loops and branches as a float. Each iteration of `sum += x` then rounds with `htof`
 * of `ftoh`, which is cheaper as a pair, and never packs the bits into an integer.
 */
import { at } from "../../arrays.ts";
import { decodeHalf } from "../../ir/half.ts";
import type { Instruction, Loop, Procedure, Region, Value } from "../../ir/nodes.ts";
import { getInt32Constant } from "../../ir/values.ts";
import { contains, walk } from "../../ir/walk.ts";
import { Rewriter } from "../rewriter.ts";

const isRounding = (node: Instruction | Value): boolean => node.kind === "operation" && node.opcode === "ftoh";

/** True if `ftoh` of `htof` returns `value`. Loaded bits may be a signaling NaN, which would become quiet. */
function survivesRoundTrip(value: Value): boolean {
  const bits = getInt32Constant(value);
  if (bits === undefined) return isRounding(value) || value.kind === "undefined";
  return bits >>> 16 === 0 && !Number.isNaN(decodeHalf(bits));
}

export function widenCarriedHalves(procedure: Procedure): Procedure {
  if (!contains(procedure.body.instructions, isRounding)) return procedure;
  const flow = analyzeMerges(procedure);
  const widened = findRoundedMerges(flow.sources);
  return widened.size === 0 ? procedure : new MergeWidener(widened, flow.receivers).run(procedure);
}

/** A merge is a binding or a `select`: a value that equals one of its sources. */
interface Merges {
  readonly sources: ReadonlyMap<Value, readonly Value[]>;
  /** The bindings that receive each region's yields. */
  readonly receivers: ReadonlyMap<Region, readonly Value[]>;
}

function analyzeMerges({ body }: Procedure): Merges {
  const sources = new Map<Value, Value[]>();
  const receivers = new Map<Region, readonly Value[]>();
  const addSources = (merges: readonly Value[], values: readonly Value[]): void => {
    for (const [index, merge] of merges.entries()) sources.getOrInsert(merge, []).push(at(values, index));
  };
  const addRegion = (region: Region, bindings: readonly Value[]): void => {
    receivers.set(region, bindings);
    addSources(bindings, region.yields);
  };
  walk(body.instructions, (each) => {
    if (each.kind === "operation" && each.opcode === "select") sources.set(each, each.operands.slice(1));
    else if (each.kind === "if") for (const arm of [each.consequent, each.alternate]) addRegion(arm, each.results);
    else if (each.kind === "loop") {
      addSources(each.carried, each.initial);
      addRegion(each.tail, each.carried);
      addRegion(each.head, each.results);
    }
  });
  return { sources, receivers };
}

/** The merges that a rounding reaches, and whose every source survives a round trip through a float. */
function findRoundedMerges(sources: Merges["sources"]): ReadonlySet<Value> {
  const users = new Map<Value, Value[]>();
  for (const [merge, values] of sources) for (const value of values) users.getOrInsert(value, []).push(merge);
  const findReachable = (isSeed: (source: Value) => boolean): Set<Value> => {
    const reached = new Set(sources.keys().filter((merge) => sources.get(merge)?.some(isSeed)));
    // A worklist: iteration also visits the merges that it adds.
    for (const merge of reached) for (const user of users.get(merge) ?? []) reached.add(user);
    return reached;
  };
  const candidates = findReachable(isRounding);
  return candidates.difference(findReachable((source) => !candidates.has(source) && !survivesRoundTrip(source)));
}

/** `values` maps each widened merge to its float. */
class MergeWidener extends Rewriter {
  private readonly widened: ReadonlySet<Value>;
  private readonly receivers: Merges["receivers"];

  constructor(widened: ReadonlySet<Value>, receivers: Merges["receivers"]) {
    super();
    this.widened = widened;
    this.receivers = receivers;
  }

  protected override value(old: Value): Value {
    return this.widened.has(old) ? this.builder.op("ftoh", super.value(old)) : super.value(old);
  }

  private getFloat(old: Value): Value {
    return this.widened.has(old) ? super.value(old) : this.builder.op("htof", super.value(old));
  }

  private mapSources(sources: readonly Value[], merges: readonly Value[] = []): Value[] {
    return sources.map((source, index) => {
      const merge = merges[index];
      return merge && this.widened.has(merge) ? this.getFloat(source) : this.value(source);
    });
  }

  protected override instruction(old: Instruction): void {
    if (old.kind === "operation" && old.opcode === "htof") this.values.set(old, this.getFloat(at(old.operands, 0)));
    else if (old.kind === "operation" && this.widened.has(old)) {
      const arms = old.operands.slice(1).map((arm) => this.getFloat(arm));
      this.values.set(old, this.builder.op("select", this.value(at(old.operands, 0)), ...arms));
    } else super.instruction(old);
  }

  protected override inlineRegion(region: Region): Value[] {
    for (const instruction of region.instructions) this.instruction(instruction);
    return this.mapSources(region.yields, this.receivers.get(region));
  }

  protected override rewriteLoop(old: Loop): void {
    super.rewriteLoop(old, this.mapSources(old.initial, old.carried));
  }
}
