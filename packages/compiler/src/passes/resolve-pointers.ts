import { analyzePointers, type PointsTo } from "../analysis/points-to.ts";
import { buildObjectSize, loadArgumentWord, slotOffsets } from "../argument-buffer.ts";
import { at } from "../arrays.ts";
import type {
  Access,
  AddressSpace,
  Atomic,
  If,
  Instruction,
  Load,
  Loop,
  MemoryObject,
  Operation,
  Procedure,
  Region,
  Store,
  Value,
  Variable,
} from "../ir/nodes.ts";
import { spaceNumbers } from "../ir/opcodes.ts";
import { bool, createConstant, createUndefined, i32 } from "../ir/values.ts";
import { getAccess } from "../ir/walk.ts";
import type { KernelParameter } from "../kernel.ts";
import { StaticAddresses } from "../static-addresses.ts";
import { emitAccessLimit } from "./check-stores.ts";
import { Rewriter } from "./rewriter.ts";

/** `tag` numbers the object from 1. With tag 0 there is none, and `offset` is the pointer's whole value. */
interface Pointer {
  readonly tag: Value;
  readonly offset: Value;
}

/** Turns every pointer into an object and an offset. An access whose object is unknown branches on the tag. */
export function resolvePointers(procedure: Procedure, parameters: readonly KernelParameter[]): Procedure {
  const buffers = parameters.flatMap((each) =>
    each.kind === "pointer" && each.space !== "local" && !each.image ? [each.object] : [],
  );
  return new PointerResolver(analyzePointers(procedure, buffers)).run(procedure);
}

class PointerResolver extends Rewriter {
  private readonly pointsTo: PointsTo;
  private readonly pointers = new Map<Value, Pointer>();
  private readonly variables = new Map<Value, { tag: Variable; offset: Variable }>();
  private readonly staticAddresses = new StaticAddresses();
  /** The pointers among the bindings that receive each region's yields. */
  private readonly receivers = new Map<Region, readonly Value[]>();

  constructor(pointsTo: PointsTo) {
    super();
    this.pointsTo = pointsTo;
  }

  /**
   * A dead integer replaces each pointer among yields and carried values; its tag and offset are passed in variables.
   */
  protected override value(old: Value): Value {
    return old.type === "ptr" ? createUndefined("i32") : super.value(old);
  }

  protected override inlineRegion(region: Region): Value[] {
    const yields = super.inlineRegion(region);
    this.move(this.receivers.get(region) ?? [], region.yields);
    return yields;
  }

  protected override rewriteIf(old: If): void {
    this.receivers.set(old.consequent, old.results).set(old.alternate, old.results);
    super.rewriteIf(old);
  }

  protected override rewriteLoop(old: Loop): void {
    this.move(old.carried, old.initial);
    this.receivers.set(old.head, old.results).set(old.tail, old.carried);
    super.rewriteLoop(old);
  }

  private move(targets: readonly Value[], sources: readonly Value[]): void {
    const moves = targets.flatMap((target, k) =>
      target.type === "ptr" ? [{ target, ...this.getPointer(at(sources, k)) }] : [],
    );
    for (const { target, tag, offset } of moves) {
      this.builder.set(this.getVariables(target).tag, tag);
      this.builder.set(this.getVariables(target).offset, offset);
    }
  }

  private getVariables(pointer: Value): { tag: Variable; offset: Variable } {
    return this.variables.getOrInsertComputed(pointer, () => ({
      tag: { name: "tag", type: "i32" },
      offset: { name: "offset", type: "i32" },
    }));
  }

  private getPointer(old: Value): Pointer {
    if (old.kind === "address") return { tag: this.getTag(old.object), offset: i32(0) };
    if (old.kind === "undefined") return { tag: createUndefined("i32"), offset: createUndefined("i32") };
    const known = this.pointers.get(old);
    if (known) return known;
    const { tag, offset } = this.getVariables(old);
    return { tag: this.builder.get(tag), offset: this.builder.get(offset) };
  }

  private getTag(object: MemoryObject): Value {
    return i32(this.pointsTo.addressed.indexOf(object) + 1);
  }

  private buildAddress(object: MemoryObject): Value {
    if (object.slot !== undefined) return loadArgumentWord(this.builder, object.slot + slotOffsets.address);
    return i32(this.staticAddresses.getAddress(object));
  }

  private encode(old: Value): Value {
    const base = this.selectByObject(old, (object) => this.buildAddress(object));
    return this.builder.op("add", base, this.getPointer(old).offset);
  }

  private buildSpaceNumber(old: Value): Value {
    return this.selectByObject(old, ({ space }) => i32(spaceNumbers[space]));
  }

  /** The result of `buildWord` for the pointer's object, or 0 if it has none. */
  private selectByObject(old: Value, buildWord: (object: MemoryObject) => Value): Value {
    const { builder } = this;
    const { tag } = this.getPointer(old);
    let word: Value = i32(0);
    for (const object of this.pointsTo.getPointees(old)) {
      word = builder.op("select", builder.op("eq", tag, this.getTag(object)), buildWord(object), word);
    }
    return word;
  }

  /** Of the objects that contain `address` or end at it, selects the one with the most bytes remaining. */
  private decode(old: Value, address: Value): Pointer {
    const { builder } = this;
    if (address.kind === "constant" && address.value === 0) return { tag: i32(0), offset: address };
    let best: Pointer & { remainingBytes: Value } = { tag: i32(0), offset: address, remainingBytes: i32(0) };
    for (const object of this.pointsTo.getPointees(old)) {
      const size = buildObjectSize(builder, object);
      const inside = builder.op("sub", address, this.buildAddress(object));
      const left = builder.op("sub", size, inside);
      const better = builder.op("and", builder.op("ule", inside, size), builder.op("ule", best.remainingBytes, left));
      best = {
        tag: builder.op("select", better, this.getTag(object), best.tag),
        offset: builder.op("select", better, inside, best.offset),
        remainingBytes: builder.op("select", better, left, best.remainingBytes),
      };
    }
    return best;
  }

  protected override instruction(old: Instruction): void {
    if (getAccess(old)) this.resolveAccess(old as Load | Store | Atomic);
    else if (old.kind === "operation" && old.type === "ptr") this.pointers.set(old, this.resolveOperation(old));
    else if (old.kind === "operation" && old.opcode === "ptrtoint")
      this.values.set(old, this.encode(at(old.operands, 0)));
    else if (old.kind === "operation" && old.opcode === "ptrspace")
      this.values.set(old, this.buildSpaceNumber(at(old.operands, 0)));
    else super.instruction(old);
  }

  private resolveOperation(old: Operation): Pointer {
    const { opcode, operands } = old;
    const { builder } = this;
    if (opcode === "inttoptr") return this.decode(old, this.value(at(operands, 0)));
    if (opcode === "offset") {
      const { tag, offset } = this.getPointer(at(operands, 0));
      return { tag, offset: builder.op("add", offset, this.value(at(operands, 1))) };
    }
    const condition = this.value(at(operands, 0));
    const [a, b] = [this.getPointer(at(operands, 1)), this.getPointer(at(operands, 2))];
    return {
      tag: builder.op("select", condition, a.tag, b.tag),
      offset: builder.op("select", condition, a.offset, b.offset),
    };
  }

  private resolveAccess(old: Load | Store | Atomic): void {
    const { builder } = this;
    const stored =
      old.kind !== "store" ? undefined : old.value.type === "ptr" ? this.encode(old.value) : this.value(old.value);
    const type = old.kind === "store" || old.type === "ptr" ? "i32" : old.type;
    const result: Variable = { name: "loaded", type };
    const emit = (access: Access): void => {
      if (stored) builder.store(access, stored);
      else if (old.kind === "atomic")
        builder.set(result, builder.buildAtomic(old.opcode, type, access, this.mapValues(old.operands)));
      else builder.set(result, builder.load(type, access));
    };

    if (old.access.object) emit(this.rewriteAccess(old.access));
    else {
      if (!stored) builder.set(result, createConstant(type, 0));
      this.dispatch(old.access, old.kind === "load", emit);
    }
    if (old.kind === "store") return;
    if (old.type === "ptr") this.pointers.set(old, this.decode(old, builder.get(result)));
    else this.values.set(old, builder.get(result));
  }

  /** Other loads are not checked, but this one would give a wrong value merely because an argument is missing. */
  private checkForeignLoad({ address, bytes, location }: Access, candidates: readonly MemoryObject[]): void {
    const { builder } = this;
    const limit = this.selectByObject(address, (object) =>
      candidates.includes(object) ? emitAccessLimit(builder, object, bytes) : i32(0),
    );
    const message = "load through a stored pointer that points into none of this launch's buffers";
    builder.append({ kind: "check", value: this.getPointer(address).offset, limit, failure: { message, location } });
  }

  private dispatch(access: Access, onlyReads: boolean, emit: (access: Access) => void): void {
    const { builder } = this;
    const { tag, offset } = this.getPointer(access.address);
    const isForeign = this.pointsTo.isForeign(access.address);
    // A buffer that was `global` when the pointer was stored may be `constant` in this launch.
    const isInSpace = (space: AddressSpace): boolean =>
      space === access.space || (isForeign && space === "constant" && access.space === "global");
    const candidates = this.pointsTo
      .getPointees(access.address)
      .filter(({ space }) => onlyReads || space !== "constant")
      .filter(({ space }) => access.space === "generic" || access.space === "constant" || isInSpace(space));
    if (onlyReads && isForeign) this.checkForeignLoad(access, candidates);
    for (const object of candidates) {
      const matches = builder.op("eq", tag, this.getTag(object));
      const resolved = { ...access, object, address: offset, space: object.space };
      if (onlyReads && candidates.length === 1) emit(resolved);
      else builder.buildIf(matches, () => emit(resolved));
    }
    if (onlyReads) return;
    const misses = candidates.map((object) => builder.op("ne", tag, this.getTag(object)));
    const stray = misses.reduce((all, miss) => builder.op("and", all, miss), bool(true));
    const failure = { message: "store through a pointer that points into no object", location: access.location };
    builder.buildIf(stray, () => void builder.append({ kind: "check", value: i32(0), limit: i32(0), failure }));
  }
}
