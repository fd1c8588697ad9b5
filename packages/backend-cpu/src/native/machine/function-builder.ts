import type { Block, MachineFunction, MachineInstruction, Scope } from "./nodes.ts";
import type { RegisterType, VirtualRegister } from "./operands.ts";

/** The blocks at which a condition's jumps arrive, for one outcome. They are not placed yet. */
export type Edges<Opcode> = Block<Opcode>[];

export interface BranchEdges<Opcode> {
  readonly whenTrue: Edges<Opcode>;
  readonly whenFalse: Edges<Opcode>;
}

export interface SideEmitter {
  readonly isCold?: boolean;
  /** Emits the side's instructions and returns its yields. */
  emit(): readonly VirtualRegister[];
}

export interface LoopEmitter<Opcode> {
  readonly carried: readonly VirtualRegister[];
  readonly initial: readonly VirtualRegister[];
  /** Emits the head and the test of whether to continue. */
  emitHead(): BranchEdges<Opcode>;
  /** Returns the next carried values. */
  emitTail(): readonly VirtualRegister[];
}

/** Estimated executions of a scope, relative to its parent. */
const frequencyFactors = { loop: 8, tail: 1, consequent: 0.5, alternate: 0.5, cold: 1 / 256 } as const;

/** Builds the blocks and scopes of structured control flow. */
export class MachineFunctionBuilder<Opcode> implements MachineFunction<Opcode> {
  readonly blocks: Block<Opcode>[] = [];
  readonly registers: VirtualRegister[] = [];
  scope: Scope = { kind: "function", coldDepth: 0, frequency: 1, firstBlock: 0, endBlock: 0, entryBlock: 0 };
  block: Block<Opcode>;

  constructor(parameterTypes: readonly RegisterType[]) {
    this.block = this.createBlock(parameterTypes.map((type) => this.createRegister(type)));
    this.startBlock(this.block);
  }

  createRegister({ registerClass, size }: RegisterType, constant?: Uint8Array, isUndefined = false): VirtualRegister {
    const register = { id: this.registers.length, registerClass, size, constant, isUndefined };
    this.registers.push(register);
    return register;
  }

  /** Ends the current block. The caller continues with `joinEdges`, or passes the result to `buildIf`. */
  buildBranch(test: MachineInstruction<Opcode>): BranchEdges<Opcode> {
    const [whenTrue, whenFalse] = [this.createBlock(), this.createBlock()];
    this.block.terminator = { kind: "branch", test, whenTrue, whenFalse };
    whenTrue.predecessors.push(this.block);
    whenFalse.predecessors.push(this.block);
    return { whenTrue: [whenTrue], whenFalse: [whenFalse] };
  }

  /** Continues in a block that all of `edges` lead to. */
  joinEdges(edges: Edges<Opcode>): void {
    const target = edges.length > 1 ? this.createBlock() : undefined;
    for (const edge of edges.toReversed()) {
      this.startBlock(edge);
      if (target) this.buildJump(target, []);
    }
    if (target) this.startBlock(target);
  }

  buildIf(
    { whenTrue, whenFalse }: BranchEdges<Opcode>,
    consequent: SideEmitter,
    alternate: SideEmitter,
    results: readonly VirtualRegister[],
  ): void {
    const join = this.createBlock(results);
    const buildSide = (kind: "consequent" | "alternate", edges: Edges<Opcode>, side: SideEmitter): Scope => {
      const isOnlyHotSide = consequent.isCold || alternate.isCold;
      const factor = side.isCold ? frequencyFactors.cold : isOnlyHotSide ? 1 : frequencyFactors[kind];
      const scope = this.enterScope(kind, factor, side.isCold);
      this.joinEdges(edges);
      scope.entryBlock = this.block.index;
      this.buildJump(join, side.emit());
      this.exitScope();
      return scope;
    };
    const scope = buildSide("consequent", whenTrue, consequent);
    scope.alternate = buildSide("alternate", whenFalse, alternate);
    this.startBlock(join);
  }

  /** The head's values stay visible after the loop. */
  buildLoop({ carried, initial, emitHead, emitTail }: LoopEmitter<Opcode>): void {
    const header = this.createBlock(carried);
    this.buildJump(header, initial);
    const loop = this.enterScope("loop", frequencyFactors.loop);
    loop.loop = loop;
    this.startBlock(header);
    const { whenTrue, whenFalse } = emitHead();
    const tail = this.enterScope("tail", frequencyFactors.tail);
    this.joinEdges(whenTrue);
    tail.entryBlock = this.block.index;
    this.buildJump(header, emitTail());
    this.exitScope();
    this.exitScope();
    this.joinEdges(whenFalse);
  }

  finish(): MachineFunction<Opcode> {
    this.scope.endBlock = this.blocks.length;
    return { blocks: this.blocks, registers: this.registers };
  }

  private createBlock(parameters: readonly VirtualRegister[] = []): Block<Opcode> {
    const { scope } = this;
    return { index: -1, scope, parameters, instructions: [], terminator: { kind: "return" }, predecessors: [] };
  }

  private startBlock(block: Block<Opcode>): void {
    block.index = this.blocks.push(block) - 1;
    block.scope = this.scope;
    this.block = block;
  }

  private buildJump(target: Block<Opcode>, values: readonly VirtualRegister[]): void {
    this.block.terminator = { kind: "jump", target, arguments: values };
    target.predecessors.push(this.block);
  }

  private enterScope(kind: Scope["kind"], frequencyFactor: number, isCold = false): Scope {
    const parent = this.scope;
    this.scope = {
      kind,
      parent,
      loop: parent.loop,
      coldDepth: parent.coldDepth + Number(isCold),
      frequency: parent.frequency * frequencyFactor,
      firstBlock: this.blocks.length,
      endBlock: -1,
      entryBlock: this.blocks.length,
    };
    return this.scope;
  }

  private exitScope(): void {
    this.scope.endBlock = this.blocks.length;
    this.scope = this.scope.parent as Scope;
  }
}
