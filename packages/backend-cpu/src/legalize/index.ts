/** Legalization: splits gang-wide vectors into register-sized parts, and expands what the target lacks. */
import { at } from "@ndrange/compiler";
import { createArray } from "../arrays.ts";
import type { SimdTarget } from "../simd-target.ts";
import { VectorBuilder } from "../vector-ir/builder.ts";
import {
  type Address,
  type Instruction,
  type Loop,
  parameterIndices,
  type Region,
  type Value,
  type VectorFunction,
} from "../vector-ir/nodes.ts";
import { isMask, isScalar } from "../vector-ir/types.ts";
import { legalizeLoad, legalizeStore } from "./accesses.ts";
import type { GangAccess } from "./addresses.ts";
import { getPartType, type LegalizeContext, type Parts } from "./context.ts";
import { legalizeInterleavedLoad, legalizeInterleavedStore } from "./interleaved.ts";
import { convertMask } from "./masks.ts";
import { legalizeOperation } from "./operations.ts";

export function legalize(input: VectorFunction, target: SimdTarget): VectorFunction {
  const legalizer = new Legalizer(input, target);
  return { ...input, target, body: legalizer.builder.buildRegion(() => legalizer.inlineRegion(input.body)) };
}

class Legalizer implements LegalizeContext {
  readonly builder = new VectorBuilder();
  readonly target: SimdTarget;
  readonly scratch: Value;
  private readonly parts = new Map<Value, Parts>();

  constructor({ parameters }: VectorFunction, target: SimdTarget) {
    this.target = target;
    this.scratch = at(parameters, parameterIndices.scratch);
    for (const parameter of parameters) this.parts.set(parameter, [parameter]);
  }

  /** Emits `region` at the builder's position, and returns the parts of its yields. */
  inlineRegion({ instructions, yields }: Region): Value[] {
    for (const instruction of instructions) this.legalizeInstruction(instruction);
    return this.flatten(yields);
  }

  private getParts(value: Value): Parts {
    return this.parts.get(value) ?? this.parts.getOrInsert(value, this.splitLeaf(value));
  }

  private splitLeaf(value: Value): Parts {
    if (value.kind !== "constant" && value.kind !== "undefined")
      throw new Error(`Internal error: a vector IR value (${value.kind}) is used before it is defined`);
    const { builder } = this;
    const type = getPartType(this.target, value.type);
    const sign = isMask(value.type) && !isMask(type) ? -1 : undefined;
    return createArray(value.type.lanes / type.lanes, (index) => {
      if (value.kind === "undefined") return builder.getUndefined(type);
      return builder.getConstant(type, (lane) => {
        const laneValue = at(value.values, index * type.lanes + lane);
        return sign ? sign * Number(laneValue) : laneValue;
      });
    });
  }

  /** The parts of `values`, in the layout that `bind` expects: a mask is split like an `i32` vector. */
  private flatten(values: readonly Value[]): Value[] {
    return values.flatMap((value) => {
      const parts = this.getParts(value);
      return isMask(value.type) ? convertMask(this, parts, getPartType(this.target, value.type)) : parts;
    });
  }

  private bind(values: readonly Value[], flattened: readonly Value[]): void {
    let start = 0;
    for (const value of values) {
      const count = value.type.lanes / getPartType(this.target, value.type).lanes;
      this.parts.set(value, flattened.slice(start, start + count));
      start += count;
    }
  }

  private splitAll(values: readonly Value[]): Parts[] {
    return values.map((value) => this.getParts(value));
  }

  private getScalar(value: Value): Value {
    return at(this.getParts(value), 0);
  }

  private getScalarAddress(address: Address): Address {
    return { ...address, base: this.getScalar(address.base) };
  }

  private splitAccess({ address, mask }: { address: Address; mask?: Value }, lanes: number): GangAccess {
    return { ...address, lanes, base: this.getParts(address.base), mask: mask && this.getParts(mask) };
  }

  private legalizeInstruction(old: Instruction): void {
    const { builder, parts } = this;
    switch (old.kind) {
      case "operation":
        parts.set(old, legalizeOperation(this, old, this.splitAll(old.operands)));
        break;
      case "load":
        if (isScalar(old.type))
          parts.set(old, [builder.append({ ...old, address: this.getScalarAddress(old.address) })]);
        else parts.set(old, legalizeLoad(this, old, this.splitAccess(old, old.type.lanes)));
        break;
      case "store":
        if (isScalar(old.value.type))
          builder.append({ ...old, value: this.getScalar(old.value), address: this.getScalarAddress(old.address) });
        else legalizeStore(this, this.getParts(old.value), old.bytes, this.splitAccess(old, old.value.type.lanes));
        break;
      case "interleavedLoad": {
        const types = old.results.map(({ type }) => type);
        const access = this.splitAccess(old, at(types, 0).lanes);
        this.bind(old.results, legalizeInterleavedLoad(this, old.fields, types, access).flat());
        break;
      }
      case "interleavedStore":
        legalizeInterleavedStore(this, this.splitAll(old.values), this.splitAccess(old, at(old.values, 0).type.lanes));
        break;
      case "atomic": {
        const address = this.getScalarAddress(old.address);
        parts.set(old, [builder.append({ ...old, address, operands: this.flatten(old.operands) })]);
        break;
      }
      case "fence":
        builder.append({ ...old });
        break;
      case "trap":
        builder.append({ ...old, condition: this.getScalar(old.condition) });
        break;
      case "if": {
        const { condition, consequent, alternate } = old;
        const results = builder.buildIf(
          this.getScalar(condition),
          () => this.inlineRegion(consequent),
          () => this.inlineRegion(alternate),
          consequent.isCold ? "consequent" : alternate.isCold ? "alternate" : undefined,
        );
        this.bind(old.results, results);
        break;
      }
      case "loop":
        this.legalizeLoop(old);
        break;
    }
  }

  private legalizeLoop(old: Loop): void {
    const results = this.builder.buildLoop({
      initial: this.flatten(old.initial),
      pollCost: old.pollCost,
      emitHead: (carried) => {
        this.bind(old.carried, carried);
        const yields = this.inlineRegion(old.head);
        return { yields, condition: this.getScalar(old.condition), emitTail: () => this.inlineRegion(old.tail) };
      },
    });
    this.bind(old.results, results);
  }
}
