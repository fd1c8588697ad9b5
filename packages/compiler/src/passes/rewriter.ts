import { at } from "../arrays.ts";
import { Builder } from "../ir/builder.ts";
import type { Access, If, Instruction, Leaf, Loop, Procedure, Region, Value } from "../ir/nodes.ts";
import { createBinding } from "../ir/values.ts";
import { isLeaf } from "../ir/walk.ts";

/** Copies a procedure through a builder. A pass overrides the cases that it changes; the IR itself is immutable. */
export class Rewriter {
  protected readonly builder: Builder;
  /** Maps each value of the old procedure to its replacement. */
  protected values: Map<Value, Value> = new Map();

  constructor(builder: Builder = new Builder()) {
    this.builder = builder;
  }

  run({ name, parameters, body, softwareFloats }: Procedure, operands: readonly Value[] = parameters): Procedure {
    this.bind(parameters, operands);
    return { name, parameters, softwareFloats, body: this.builder.buildRegion(() => this.inlineRegion(body)) };
  }

  protected bind(old: readonly Value[], replacements: readonly Value[]): void {
    for (let index = 0; index < old.length; index++) this.values.set(at(old, index), at(replacements, index));
  }

  protected value(old: Value): Value {
    if (isLeaf(old)) return this.rewriteLeaf(old);
    const replacement = this.values.get(old);
    if (!replacement) throw new Error(`Internal error: a value (${old.kind}) is used before it is defined`);
    return replacement;
  }

  protected mapValues(old: readonly Value[]): Value[] {
    return old.map((value) => this.value(value));
  }

  protected rewriteLeaf(old: Leaf): Value {
    return old;
  }

  protected rewriteAccess(old: Access): Access {
    return { ...old, address: this.value(old.address) };
  }

  /** Emits a region's instructions at the builder's position, and returns its yields. */
  protected inlineRegion({ instructions, yields }: Region): Value[] {
    for (const instruction of instructions) this.instruction(instruction);
    return this.mapValues(yields);
  }

  protected instruction(old: Instruction): void {
    const { builder, values } = this;
    switch (old.kind) {
      case "operation":
        values.set(old, builder.buildOperation(old.opcode, old.type, this.mapValues(old.operands)));
        break;
      case "load":
        values.set(old, builder.append({ ...old, access: this.rewriteAccess(old.access) }));
        break;
      case "store":
        builder.store(this.rewriteAccess(old.access), this.value(old.value));
        break;
      case "atomic":
        values.set(
          old,
          builder.buildAtomic(old.opcode, old.type, this.rewriteAccess(old.access), this.mapValues(old.operands)),
        );
        break;
      case "subGroup":
        values.set(old, builder.append({ ...old, operands: this.mapValues(old.operands) }));
        break;
      case "check":
        builder.append({ ...old, value: this.value(old.value), limit: this.value(old.limit) });
        break;
      case "get":
        values.set(old, builder.get(old.variable));
        break;
      case "set":
        builder.set(old.variable, this.value(old.value));
        break;
      case "call":
        this.bind(old.results, builder.call(old.callee, this.mapValues(old.operands), old.location));
        break;
      case "if":
        this.rewriteIf(old);
        break;
      case "loop":
        this.rewriteLoop(old);
        break;
      default:
        builder.append({ ...old });
    }
  }

  protected rewriteIf(old: If): void {
    const results = this.builder.buildIf(
      this.value(old.condition),
      () => this.inlineRegion(old.consequent),
      () => this.inlineRegion(old.alternate),
      old.location,
    );
    this.bind(old.results, results);
  }

  protected rewriteLoop(old: Loop, initial: readonly Value[] = this.mapValues(old.initial)): void {
    const carried = initial.map(({ type }) => createBinding(type));
    this.bind(old.carried, carried);
    const { instructions, yields } = this.builder.buildRegion(() => [
      ...this.inlineRegion(old.head),
      this.value(old.condition),
    ]);
    const head = { instructions, yields: yields.slice(0, -1) };
    const condition = at(yields, yields.length - 1);
    const tail = this.builder.buildRegion(() => this.inlineRegion(old.tail));
    const results = head.yields.map(({ type }) => createBinding(type));
    this.builder.append({
      kind: "loop",
      carried,
      initial,
      head,
      condition,
      tail,
      results,
      unrollHint: old.unrollHint,
      location: old.location,
    });
    this.bind(old.results, results);
  }
}

/** Replaces work-item ids by what `replace` builds for them at each use. */
export function replaceIds(
  procedure: Procedure,
  replace: (id: Extract<Leaf, { kind: "id" }>, builder: Builder) => Value,
): Procedure {
  class IdRewriter extends Rewriter {
    protected override rewriteLeaf(old: Leaf): Value {
      return old.kind === "id" ? replace(old, this.builder) : old;
    }
  }
  return new IdRewriter().run(procedure);
}
