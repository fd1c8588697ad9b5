/** Vectorization: turns the scalar program of a gang, in which `local.x` is the lane index, into the vector IR. */

import { at } from "@ndrange/compiler";
import type { Check, Instruction, Procedure, Region, Store } from "@ndrange/compiler/ir";
import {
  analyzeUniformity,
  expandHalfConversions,
  uniform,
  type Vec4Accesses,
  type VectorShapes,
} from "@ndrange/compiler/passes";
import type { SimdTarget } from "../simd-target.ts";
import type { Value, VectorFunction } from "../vector-ir/nodes.ts";
import { vectorizeInterleavedLoad, vectorizeInterleavedStore, vectorizeLoad, vectorizeStore } from "./accesses.ts";
import { vectorizeAtomic } from "./atomics.ts";
import { BranchVectorizer, type RegionVectorizer } from "./branches.ts";
import { vectorizeComponentwise } from "./componentwise.ts";
import { isAffineCondition, vectorizeCheck } from "./conditions.ts";
import { type Componentwise, findComponentwise } from "./find-componentwise.ts";
import { Gang, type Mask } from "./gang.ts";
import { vectorizeLoop } from "./loops.ts";
import { vectorizeOperation } from "./operations.ts";
import { speculateLoads } from "./speculate-loads.ts";
import { vectorizeSubGroupOperation } from "./sub-groups.ts";
import { SumRebaser } from "./sums.ts";

/** The result holds dead values. With one lane, it is scalar code. */
export function vectorize(input: Procedure, target: SimdTarget, lanes: number): VectorFunction {
  const analyzeShapes = (procedure: Procedure): VectorShapes =>
    lanes === 1
      ? () => uniform
      : analyzeUniformity(procedure, {
          lanes,
          getIdShape: () => ({ stride: 1, trailingZeros: 32 }),
          isShared: ({ access }) => !access.volatile,
        });
  const expanded = target.halfConversions ? input : expandHalfConversions(input, { ieeeFloats: true });
  const expandedShapes = analyzeShapes(expanded);
  const procedure = target.trapsOnInvalidLoads ? expanded : speculateLoads(expanded, expandedShapes);
  const shapes = procedure === expanded ? expandedShapes : analyzeShapes(procedure);
  return new Vectorizer(procedure, new Gang(procedure, target, lanes, shapes)).run();
}

class Vectorizer {
  private readonly procedure: Procedure;
  private readonly gang: Gang;
  private readonly branches: BranchVectorizer;
  private readonly sums: SumRebaser;
  private readonly interleavedAccesses: Vec4Accesses;
  private readonly componentwise: ReadonlyMap<Instruction, Componentwise>;
  /** The instructions that the `componentwise` trees replace. */
  private readonly absorbed: ReadonlySet<Instruction>;
  private readonly failureNumbers = new Map<Check, number>();

  constructor(procedure: Procedure, gang: Gang) {
    const { shapes } = gang;
    const { interleavedAccesses } = gang.memoryPlan;
    this.procedure = procedure;
    this.gang = gang;
    this.branches = new BranchVectorizer(gang, this.vectorizeRegion);
    this.sums = new SumRebaser(procedure, gang);
    this.interleavedAccesses = interleavedAccesses;
    const getUsers = gang.getUsers.bind(gang);
    this.componentwise = findComponentwise(procedure, { interleavedAccesses, shapes, getUsers });
    this.absorbed = new Set(this.componentwise.values().flatMap(({ absorbed }) => absorbed));
  }

  run(): VectorFunction {
    const { builder, parameters } = this.gang;
    const body = builder.buildRegion(() => {
      this.vectorizeRegion(this.procedure.body, undefined);
      return [];
    });
    const failures = [...this.failureNumbers.keys()].map(({ failure }) => failure);
    return { name: this.procedure.name, parameters, body, failures };
  }

  private readonly vectorizeRegion: RegionVectorizer = ({ instructions }: Region, mask: Mask) => {
    for (const instruction of instructions)
      if (mask || !this.absorbed.has(instruction)) this.vectorizeInstruction(instruction, mask);
  };

  private vectorizeInstruction(instruction: Instruction, mask: Mask): void {
    const { gang } = this;
    switch (instruction.kind) {
      case "operation": {
        // A scalar test usually decides an affine condition, so its mask is built only where it is used.
        const build = (): Value => vectorizeOperation(gang, instruction);
        gang.define(
          instruction,
          isAffineCondition(gang, instruction) ? build : (this.sums.rebase(instruction) ?? build()),
        );
        gang.defineFirstLane(instruction);
        break;
      }
      case "load": {
        const group = this.interleavedAccesses.get(instruction);
        if (group) vectorizeInterleavedLoad(gang, instruction, group, mask);
        else vectorizeLoad(gang, instruction, mask);
        break;
      }
      case "store":
        this.vectorizeAnyStore(instruction, mask);
        break;
      case "atomic":
        vectorizeAtomic(gang, instruction, mask);
        break;
      case "subGroup":
        vectorizeSubGroupOperation(gang, instruction, mask);
        break;
      case "check":
        vectorizeCheck(
          gang,
          instruction,
          mask,
          this.failureNumbers.getOrInsert(instruction, this.failureNumbers.size + 1),
        );
        break;
      case "if":
        this.branches.vectorize(instruction, mask);
        break;
      case "loop":
        vectorizeLoop(gang, instruction, mask, this.vectorizeRegion);
        break;
      case "fence":
        gang.builder.append({ kind: "fence" });
        break;
      case "barrier":
      case "declare":
        break;
      default:
        throw new Error(`Internal error: ${instruction.kind} reached the vectorizer`);
    }
  }

  private vectorizeAnyStore(store: Store, mask: Mask): void {
    const group = this.interleavedAccesses.get(store);
    const tree = mask ? undefined : this.componentwise.get(store)?.tree;
    if (group && tree) vectorizeComponentwise(this.gang, tree, at(group.members, 0).instruction.access);
    else if (group) vectorizeInterleavedStore(this.gang, store, group, mask);
    else vectorizeStore(this.gang, store, mask);
  }
}
