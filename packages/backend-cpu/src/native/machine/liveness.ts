/**
 * Liveness and next-use distances. Structured control flow needs no dataflow analysis and no live sets: a query is a
 * search in one register's sorted uses, for each scope around the position.
 *
 * A block has one position for its parameters, one for each instruction, and one for its terminator.
 */
import { at } from "@ndrange/compiler";
import { type Block, getInstructions, getJumpArguments, type MachineFunction, type Scope } from "./nodes.ts";
import type { VirtualRegister } from "./operands.ts";

/** Added to the distance of a use that is outside the current loop, or in cold code. */
export const farDistance = 1_000_000;

/** The positions from `start` up to, but not including, `end`. */
export interface Segment {
  readonly start: number;
  readonly end: number;
}

interface Lifetime {
  /** -1 for a constant. */
  definition: number;
  readonly uses: number[];
  /** The uses outside cold code. It is `uses` itself until one is cold. */
  hotUses: number[];
  /** Whether some instruction needs the value in a register. */
  needsRegister: boolean;
}

export class Liveness {
  /** The position of each block, and then the number of positions. */
  private readonly blockStarts: number[] = [];
  private readonly scopes: Scope[] = [];
  private readonly lifetimes: Lifetime[];

  constructor({ blocks, registers }: MachineFunction) {
    this.lifetimes = registers.map(() => {
      const uses: number[] = [];
      return { definition: -1, uses, hotUses: uses, needsRegister: false };
    });
    for (const block of blocks) this.scanBlock(block);
    this.blockStarts.push(this.scopes.length);
  }

  get positionCount(): number {
    return this.scopes.length;
  }

  getBlockStart(blockIndex: number): number {
    return this.blockStarts[blockIndex] as number;
  }

  getDefinition(register: VirtualRegister): number {
    return this.getLifetime(register).definition;
  }

  /** The position of the last use in source order, or -1. */
  getLastUse(register: VirtualRegister): number {
    return this.getLifetime(register).uses.at(-1) ?? -1;
  }

  needsRegister(register: VirtualRegister): boolean {
    return this.getLifetime(register).needsRegister;
  }

  isLiveAfter(register: VirtualRegister, position: number): boolean {
    const { uses, definition } = this.getLifetime(register);
    return this.findNextUse(uses, definition, position) < Infinity;
  }

  /** `position` plus the estimated distance to the next use after it, or Infinity if `register` is dead. */
  getNextUse(register: VirtualRegister, position: number): number {
    const { uses, hotUses, definition } = this.getLifetime(register);
    if (uses === hotUses || at(this.scopes, position).coldDepth > 0)
      return this.findNextUse(uses, definition, position);
    const hotUse = this.findNextUse(hotUses, definition, position);
    return hotUse < Infinity ? hotUse : this.findNextUse(uses, definition, position) + farDistance;
  }

  /** Sorted segments that cover every position after which `register` is live, and its definition. */
  getSegments(register: VirtualRegister): Segment[] {
    const { uses, definition } = this.getLifetime(register);
    if (uses.length === 0) return [{ start: definition, end: definition + 1 }];
    const segments: Segment[] = [];
    let start = definition;
    for (const [index, use] of uses.entries()) {
      const next = uses[index + 1];
      let scope = at(this.scopes, use);
      if (next === undefined) {
        let end = use;
        for (let { loop } = scope; loop && definition < this.getStart(loop); loop = loop.parent?.loop)
          end = this.getEnd(loop);
        segments.push({ start, end });
      } else if (next >= this.getEnd(scope) && !this.isLiveAfter(register, use)) {
        segments.push({ start, end: use });
        while (scope.parent && next >= this.getEnd(scope.parent)) scope = scope.parent;
        start = this.getEnd(scope);
      }
    }
    return segments;
  }

  private getLifetime({ id }: VirtualRegister): Lifetime {
    return this.lifetimes[id] as Lifetime;
  }

  private getStart({ firstBlock }: Scope): number {
    return this.getBlockStart(firstBlock);
  }

  private getEnd({ endBlock }: Scope): number {
    return this.getBlockStart(endBlock);
  }

  private findNextUse(uses: readonly number[], definition: number, position: number): number {
    let use = findFirstFrom(uses, position + 1);
    // What to add to a position in the current scope to get `position` plus its distance.
    let bias = 0;
    for (let scope = this.scopes[position]; scope; scope = scope.parent) {
      const end = this.getEnd(scope);
      if (use < end) return use + bias;
      if (scope.alternate) {
        const join = this.getEnd(scope.alternate);
        bias -= join - end;
        if (use < join) use = findFirstFrom(uses, join);
      } else if (scope.kind === "tail") {
        // The next iteration defines it again.
        if (definition >= this.getStart(scope.parent as Scope)) return Infinity;
      } else if (scope.kind === "loop") {
        const start = this.getStart(scope);
        const firstUse = definition < start ? findFirstFrom(uses, start) : Infinity;
        if (firstUse < end) return firstUse + bias + end - start;
        bias += farDistance;
      }
      if (use === Infinity && definition >= this.getStart(scope)) break;
    }
    return Infinity;
  }

  private scanBlock(block: Block): void {
    const { scope, parameters, terminator } = block;
    const addPosition = (): number => this.scopes.push(scope) - 1;
    const start = addPosition();
    this.blockStarts.push(start);
    for (const parameter of parameters) this.getLifetime(parameter).definition = start;
    for (const { operands } of getInstructions(block)) {
      const position = addPosition();
      for (const { role, register, allowsMemory } of operands) {
        const lifetime = this.getLifetime(register);
        if (role === "definition") {
          lifetime.definition = position;
        } else {
          addUse(lifetime, position, scope);
          lifetime.needsRegister ||= !allowsMemory;
        }
      }
    }
    if (terminator.kind === "branch") return;
    const position = addPosition();
    // A constant argument is materialized in its parameter's location.
    for (const value of getJumpArguments(block)) if (!value.constant) addUse(this.getLifetime(value), position, scope);
  }
}

function addUse(lifetime: Lifetime, position: number, { coldDepth }: Scope): void {
  const { uses, hotUses } = lifetime;
  if (uses.at(-1) === position) return;
  if (coldDepth > 0 && hotUses === uses) lifetime.hotUses = [...uses];
  else if (coldDepth === 0 && hotUses !== uses) hotUses.push(position);
  uses.push(position);
}

/** The first of the sorted `positions` that is at least `minimum`, or Infinity. */
function findFirstFrom(positions: readonly number[], minimum: number): number {
  let low = 0;
  let high = positions.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((positions[middle] as number) < minimum) low = middle + 1;
    else high = middle;
  }
  return low < positions.length ? (positions[low] as number) : Infinity;
}
