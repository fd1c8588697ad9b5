/** Instruction selection: lowers structured control flow to blocks, and passes everything else to the backend. */
import { at } from "@ndrange/compiler";
import { control, controlAddress } from "../../memory-map.ts";
import { getSplatConstant } from "../../vector-ir/constants.ts";
import type { If, Instruction, Load, Loop, Operation, Region, Value, VectorFunction } from "../../vector-ir/nodes.ts";
import { isDivision, type VectorOpcode } from "../../vector-ir/opcodes.ts";
import { boolType, i32Type, isFloat, type VectorType } from "../../vector-ir/types.ts";
import { isOperation } from "../../vector-ir/walk.ts";
import type { InstructionSelector } from "./backend.ts";
import { type CounterRange, findCounterRange, maximumUnpolledDistance } from "./counted-loops.ts";
import type { BranchEdges, SideEmitter } from "./function-builder.ts";
import type { MachineFunction, MachineInstruction, TrapExit } from "./nodes.ts";
import type { VirtualRegister } from "./operands.ts";
import { type Access, findRowPrefetches, planPrefetches } from "./prefetch.ts";
import { Selection } from "./selection-context.ts";

/** The result still holds the instructions of absorbed operations and folded loads. */
export function selectInstructions<Opcode>(
  legal: VectorFunction,
  selector: InstructionSelector<Opcode>,
): MachineFunction<Opcode> {
  const selection = new Selection<Opcode>(legal);
  new SelectionDriver(selection, selector, planPrefetches(legal)).selectRegion(legal.body);
  return selection.builder.finish();
}

/** Deeper `and` and `or` operations are computed as values, which bounds the recursion. */
const maximumConditionDepth = 16;

const createInt32 = (value: number): Value => ({ kind: "constant", type: i32Type, values: [value] });
const zero = createInt32(0);

class SelectionDriver<Opcode> {
  private readonly selection: Selection<Opcode>;
  private readonly selector: InstructionSelector<Opcode>;
  private readonly prefetches: Map<Access, number[]>;
  /** The values that conditions must have here, because a dominating trap has tested them. */
  private readonly knownConditions = new Map<Value, boolean>();
  /** Those that the traps of the current region have added. */
  private scopeConditions: Value[] = [];

  constructor(selection: Selection<Opcode>, selector: InstructionSelector<Opcode>, prefetches: Map<Access, number[]>) {
    this.prefetches = prefetches;
    this.selection = selection;
    this.selector = selector;
  }

  selectRegion({ instructions, yields }: Region): VirtualRegister[] {
    const outerConditions = this.scopeConditions;
    this.scopeConditions = [];
    for (const instruction of instructions) this.selectInstruction(instruction);
    for (const condition of this.scopeConditions) this.knownConditions.delete(condition);
    this.scopeConditions = outerConditions;
    return yields.map((value) => this.selection.getRegister(value));
  }

  private selectInstruction(instruction: Instruction): void {
    const { selection, selector } = this;
    selection.effect = getEffect(instruction);
    selection.latency = estimateLatency(instruction);
    switch (instruction.kind) {
      case "operation":
        selection.define(instruction, selector.selectOperation(selection, instruction));
        break;
      case "load":
        selection.define(instruction, selector.selectLoad(selection, instruction));
        this.selectPrefetches(instruction);
        break;
      case "store":
        selector.selectStore(selection, instruction);
        this.selectPrefetches(instruction);
        selection.writeCount++;
        break;
      case "atomic": {
        selection.writeCount++;
        const result = selector.selectAtomic(selection, instruction);
        if (result) selection.define(instruction, result);
        break;
      }
      case "fence":
        selection.writeCount++;
        selector.selectFence(selection, instruction);
        break;
      case "trap":
        this.selectTrap(instruction.condition, { outcome: true, failure: instruction.failure });
        break;
      case "if":
        this.selectIf(instruction);
        break;
      case "loop":
        this.selectLoop(instruction);
        break;
      default:
        throw new Error(`Internal error: ${instruction.kind} reached instruction selection`);
    }
  }

  private selectPrefetches(access: Access): void {
    const { address } = access;
    this.selection.effect = "write";
    for (const offset of this.prefetches.get(access) ?? [])
      this.selector.selectPrefetch?.(this.selection, { ...address, displacement: address.displacement + offset });
  }

  private createRegisters(values: readonly Value[]): VirtualRegister[] {
    return values.map(({ type }) => this.selection.createRegister(this.selection.getRegisterType(type)));
  }

  private defineAll(values: readonly Value[], registers: readonly VirtualRegister[]): void {
    for (const [index, value] of values.entries()) this.selection.define(value, at(registers, index));
  }

  private selectIf({ condition, consequent, alternate, results }: If): void {
    const registers = this.createRegisters(results);
    const getSide = (region: Region): SideEmitter => ({ isCold: region.isCold, emit: () => this.selectRegion(region) });
    this.selection.builder.buildIf(this.selectCondition(condition), getSide(consequent), getSide(alternate), registers);
    this.defineAll(results, registers);
  }

  /** A small counted loop gets a second version, which polls only once, for when it has few enough iterations. */
  private selectLoop(loop: Loop): void {
    const polls = loop.pollCost !== undefined;
    const range = polls && findCounterRange(loop);
    if (!range) {
      this.defineAll(loop.results, this.selectLoopVersion(loop, polls));
      return;
    }
    this.selectRowPrefetches(loop);
    this.selectPoll();
    const isShort = this.selectShortLoopTest(range);
    this.selection.addUse(isShort);
    const registers = this.createRegisters(loop.results);
    this.selection.builder.buildIf(
      this.selectCondition(isShort),
      { emit: () => this.selectLoopVersion(loop, false) },
      { isCold: true, emit: () => this.selectLoopVersion(loop, true) },
      registers,
    );
    this.defineAll(loop.results, registers);
  }

  private selectShortLoopTest({ low, high, endless }: CounterRange): Value {
    const distance = getSplatConstant(low) === 0 ? high : this.selectNewOperation("sub", i32Type, high, low);
    const isShort = this.selectNewOperation("ule", boolType, distance, createInt32(maximumUnpolledDistance));
    if (!endless) return isShort;
    const terminates = this.selectNewOperation("ne", boolType, endless.bound, createInt32(endless.value));
    return this.selectNewOperation("and", boolType, isShort, terminates);
  }

  /** Returns the registers of the loop's results. */
  private selectLoopVersion({ carried, initial, head, condition, tail }: Loop, polls: boolean): VirtualRegister[] {
    const { selection } = this;
    const registers = this.createRegisters(carried);
    let results: VirtualRegister[] = [];
    selection.builder.buildLoop({
      carried: registers,
      initial: initial.map((value) => selection.getRegister(value)),
      emitHead: () => {
        this.defineAll(carried, registers);
        results = this.selectRegion(head);
        return this.selectCondition(condition);
      },
      emitTail: () => {
        if (polls) this.selectPoll();
        return this.selectRegion(tail);
      },
    });
    return results;
  }

  /** Computes the addresses of the first iteration, and prefetches beyond them. */
  private selectRowPrefetches(loop: Loop): void {
    const { selection, selector } = this;
    if (!selector.selectPrefetch) return;
    for (const { operations, address } of findRowPrefetches(loop)) {
      this.defineAll(
        loop.carried,
        loop.initial.map((value) => selection.getRegister(value)),
      );
      for (const operation of operations) this.selectInstruction(operation);
      selection.effect = "write";
      selector.selectPrefetch(selection, address);
    }
  }

  /** Selects an operation that the vector IR does not contain. */
  private selectNewOperation(opcode: VectorOpcode, type: VectorType, ...operands: Value[]): Operation {
    const operation: Operation = { kind: "operation", type, opcode, operands };
    for (const operand of operands) this.selection.addUse(operand);
    this.selectInstruction(operation);
    return operation;
  }

  private selectPoll(): void {
    const address = { base: zero, displacement: controlAddress + 4 * control.stop, stride: 0 };
    const stopWord: Load = { kind: "load", type: i32Type, address, bytes: 4 };
    this.selectInstruction(stopWord);
    const isStopped = this.selectNewOperation("ne", boolType, stopWord, zero);
    this.selection.addUse(isStopped);
    this.selectTrap(isStopped, { outcome: true });
  }

  private selectTest(condition: Value, trap?: TrapExit): MachineInstruction<Opcode> {
    this.selection.effect = "none";
    const { opcode, operands } = this.selector.selectBranch(this.selection, condition);
    return { opcode, operands, effect: "write", trap };
  }

  private canSplit(condition: Value, depth: number): condition is Operation {
    const isLogical = isOperation(condition, "and") || isOperation(condition, "or");
    return isLogical && depth < maximumConditionDepth && this.selection.canAbsorb(condition);
  }

  /** Ends the current block with short-circuit jumps on `condition`. */
  private selectCondition(condition: Value, depth = 0): BranchEdges<Opcode> {
    const { builder } = this.selection;
    if (condition.kind === "operation" && condition.opcode === "not") {
      const { whenTrue, whenFalse } = this.selectCondition(at(condition.operands, 0), depth);
      return { whenTrue: whenFalse, whenFalse: whenTrue };
    }
    if (!this.canSplit(condition, depth)) return builder.buildBranch(this.selectTest(condition));
    const isAnd = condition.opcode === "and";
    const first = this.selectCondition(at(condition.operands, 0), depth + 1);
    builder.joinEdges(isAnd ? first.whenTrue : first.whenFalse);
    const second = this.selectCondition(at(condition.operands, 1), depth + 1);
    return isAnd
      ? { whenTrue: second.whenTrue, whenFalse: [...first.whenFalse, ...second.whenFalse] }
      : { whenTrue: [...first.whenTrue, ...second.whenTrue], whenFalse: second.whenFalse };
  }

  /** Whatever its use count, because its other uses are usually traps that this one makes redundant. */
  private canSplitTrap(condition: Value, { outcome }: TrapExit, depth: number): condition is Operation {
    if (!isOperation(condition, outcome ? "or" : "and") || depth >= maximumConditionDepth) return false;
    return this.selection.isInCurrentLoop(condition);
  }

  /** A trap does not end its block, because its exit needs no registers. */
  private selectTrap(condition: Value, trap: TrapExit, depth = 0): void {
    const { builder } = this.selection;
    if (condition.kind === "constant" && Boolean(condition.values[0]) !== trap.outcome) return;
    if (this.knownConditions.get(condition) === !trap.outcome) return;
    this.knownConditions.set(condition, !trap.outcome);
    this.scopeConditions.push(condition);
    if (condition.kind === "operation" && condition.opcode === "not") {
      this.selectTrap(at(condition.operands, 0), { ...trap, outcome: !trap.outcome }, depth);
    } else if (this.canSplitTrap(condition, trap, depth)) {
      for (const operand of condition.operands) this.selectTrap(operand, trap, depth + 1);
    } else {
      const test = this.selectTest(condition, trap);
      builder.block.instructions.push(test);
    }
  }
}

/** Typical of current x86-64 and AArch64 processors. */
function estimateLatency(instruction: Instruction): number {
  if (instruction.kind !== "operation") return 5;
  const { opcode, type } = instruction;
  if (opcode === "fdiv" || opcode === "sqrt" || isDivision(opcode)) return 12;
  return opcode === "mul" || (isFloat(type) && opcode !== "select") ? 4 : 1;
}

function getEffect(instruction: Instruction): MachineInstruction["effect"] {
  if (instruction.kind === "operation") return "none";
  return instruction.kind === "load" && !instruction.volatile ? "read" : "write";
}
