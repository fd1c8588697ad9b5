import { findWrittenObjects, getWrittenAccess, mayOverlap, mayShareBytes } from "../../analysis/aliasing.ts";
import type { Access, Instruction, MemoryObject, Procedure } from "../../ir/nodes.ts";
import { getAccess } from "../../ir/walk.ts";

/** Mod/ref analysis: which instructions may change the bytes that an access reads. */
export class MemoryEffects {
  readonly disjointBuffers: boolean;
  private readonly written: readonly MemoryObject[];
  private readonly readOnly = new Map<MemoryObject | undefined, boolean>();

  constructor(procedure: Procedure, disjointBuffers: boolean) {
    this.disjointBuffers = disjointBuffers;
    this.written = [...findWrittenObjects(procedure)];
  }

  /** Whether no work-item of the launch writes the object. */
  isReadOnly({ object }: Access): boolean {
    return this.readOnly.getOrInsertComputed(
      object,
      () => !this.written.some((each) => mayShareBytes(each, object, this.disjointBuffers)),
    );
  }

  /** Whether other work-items may access `space` across `instruction`. A local atomic orders only local memory. */
  synchronizes(instruction: Instruction, { space }: Access): boolean {
    if (space === "private") return false;
    if (instruction.kind === "fence" || (instruction.kind === "subGroup" && instruction.fences)) return true;
    const access = getAccess(instruction);
    const signals = instruction.kind === "atomic" || access?.volatile === true;
    return instruction.kind === "barrier" || (signals && (access?.space !== "local" || space === "local"));
  }

  /** Considers `instruction` alone, not those nested in it. */
  mayChange(instruction: Instruction, access: Access): boolean {
    if (instruction.kind === "declare") return instruction.object === access.object;
    if (this.isReadOnly(access)) return false;
    const write = getWrittenAccess(instruction);
    return (
      this.synchronizes(instruction, access) || (write !== undefined && mayOverlap(write, access, this.disjointBuffers))
    );
  }
}
