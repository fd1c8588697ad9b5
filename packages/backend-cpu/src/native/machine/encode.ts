/** Encodes an allocated function: the prologue, the blocks, the trap exits and the constant pool. */
import { at } from "@ndrange/compiler";
import { scratchHeader } from "../../memory-map.ts";
import { parameterIndices } from "../../vector-ir/nodes.ts";
import type { Frame, NativeBackend } from "./backend.ts";
import { CodeBuffer, type Label } from "./code-buffer.ts";
import type { Layout } from "./layout.ts";
import type { AllocatedCode, AllocatedInstruction, Block } from "./nodes.ts";
import { generalType, type Location, type StackLocation } from "./operands.ts";

export interface AllocatedFunction<Opcode> {
  /** Indexed by block. */
  readonly code: readonly AllocatedCode<Opcode>[];
  readonly layout: Layout<Opcode>;
  readonly frame: Frame;
  /** Holds the `scratch` parameter for the trap exits, if any of them writes a failure. */
  readonly scratchSlot?: StackLocation;
}

export function encodeFunction<Opcode>(input: AllocatedFunction<Opcode>, backend: NativeBackend<Opcode>): Uint8Array {
  const firstPass = new CodeBuffer();
  new FunctionEncoder(input, backend, firstPass).run();
  firstPass.emitPool();
  const secondPass = new CodeBuffer(firstPass);
  new FunctionEncoder(input, backend, secondPass).run();
  return secondPass.finish();
}

class FunctionEncoder<Opcode> {
  private readonly input: AllocatedFunction<Opcode>;
  private readonly backend: NativeBackend<Opcode>;
  private readonly buffer: CodeBuffer;
  private readonly blockLabels: readonly Label[];
  private readonly failureLabels = new Map<number, Label>();
  private trapLabel: Label | undefined;

  constructor(input: AllocatedFunction<Opcode>, backend: NativeBackend<Opcode>, buffer: CodeBuffer) {
    this.input = input;
    this.backend = backend;
    this.buffer = buffer;
    this.blockLabels = input.code.map(() => buffer.createLabel());
  }

  run(): void {
    const { backend, buffer } = this;
    const { layout, frame, scratchSlot } = this.input;
    backend.encodePrologue(buffer, frame);
    if (scratchSlot) backend.encodeMove(buffer, generalType, scratchSlot, this.getParameter(parameterIndices.scratch));
    for (const [rank, block] of layout.blocks.entries()) {
      if (layout.alignedBlocks.has(block)) {
        const instructionAlignment = backend.target.name === "neon" ? 4 : 1;
        backend.encodePadding(buffer, buffer.getPaddingSize(backend.loopAlignment, instructionAlignment));
      }
      buffer.bindLabel(at(this.blockLabels, block.index));
      this.encodeBlock(block, layout.blocks[rank + 1]);
    }
    this.encodeTrapExits();
  }

  private getParameter(rank: number): Location & { index: number } {
    return { kind: "register", index: at(this.backend.parameterRegisters, rank) };
  }

  private getLabel({ index }: Block<Opcode>): Label {
    return at(this.blockLabels, at(this.input.layout.destinations, index).index);
  }

  private getTrapLabel(failure: number | undefined): Label {
    if (failure !== undefined) return this.failureLabels.getOrInsertComputed(failure, () => this.buffer.createLabel());
    this.trapLabel ??= this.buffer.createLabel();
    return this.trapLabel;
  }

  private encodeBlock({ index, terminator }: Block<Opcode>, next: Block<Opcode> | undefined): void {
    const { backend, buffer } = this;
    const code = at(this.input.code, index);
    for (const item of terminator.kind === "branch" ? code.slice(0, -1) : code) {
      if (item.kind === "move") {
        backend.encodeMove(buffer, item.type, item.destination, item.source);
        continue;
      }
      const { opcode, trap } = item.instruction;
      if (trap) backend.encodeBranch(buffer, opcode, item.locations, trap.outcome, this.getTrapLabel(trap.failure));
      else backend.encodeInstruction(buffer, opcode, item.locations);
    }
    const isNext = (block: Block<Opcode>): boolean => this.input.layout.destinations[block.index] === next;
    if (terminator.kind === "return") {
      backend.encodeEpilogue(buffer, this.input.frame, 0);
    } else if (terminator.kind === "jump") {
      if (!isNext(terminator.target)) backend.encodeJump(buffer, this.getLabel(terminator.target));
    } else {
      const { test, whenTrue, whenFalse } = terminator;
      const outcome = !isNext(whenTrue);
      const [taken, other] = outcome ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
      const { locations } = code.at(-1) as AllocatedInstruction<Opcode>;
      backend.encodeBranch(buffer, test.opcode, locations, outcome, this.getLabel(taken));
      if (!isNext(other)) backend.encodeJump(buffer, this.getLabel(other));
    }
  }

  /** No value is live here, so any two registers will do. */
  private encodeTrapExits(): void {
    const { backend, buffer } = this;
    const { frame, scratchSlot } = this.input;
    if (scratchSlot) {
      const [number, address] = [this.getParameter(0), this.getParameter(1)];
      const storeLabel = buffer.createLabel();
      for (const [failure, label] of this.failureLabels) {
        const bytes = new Uint8Array(generalType.size);
        new DataView(bytes.buffer).setUint32(0, failure, true);
        buffer.bindLabel(label);
        backend.encodeMove(buffer, generalType, number, { kind: "constant", bytes });
        backend.encodeJump(buffer, storeLabel);
      }
      buffer.bindLabel(storeLabel);
      backend.encodeMove(buffer, generalType, address, scratchSlot);
      // `encodeWordStore` has no displacement.
      scratchHeader.failure satisfies 0;
      backend.encodeWordStore(buffer, address.index, number.index);
    }
    if (this.trapLabel) buffer.bindLabel(this.trapLabel);
    if (scratchSlot || this.trapLabel) backend.encodeEpilogue(buffer, frame, 1);
  }
}
