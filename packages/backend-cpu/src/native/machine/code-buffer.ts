export interface Label {
  /** The offset in the code, or -1 until the label is bound. */
  offset: number;
}

/** Writes a reference into the code. `offset` is where `addFixup` was called, and `target` is the label's offset. */
export type Patch = (view: DataView, offset: number, target: number) => void;

interface Reference {
  readonly offset: number;
  readonly label: Label;
}

/** The widest memory operand, which may start at the last entry of the pool. */
const maximumReadSize = 64;

/**
 * Little-endian machine code with labels and a constant pool.
 *
 * A function is encoded twice, for branch relaxation. The first pass knows no distances, so it has the longest form of
 * each instruction, and its distances are upper bounds for the second.
 */
export class CodeBuffer {
  /** The number of bytes so far. */
  offset = 0;
  private bytes = new Uint8Array(4096);
  private readonly fixups: (Reference & { readonly patch: Patch })[] = [];
  private readonly distanceQueries: Reference[] = [];
  private readonly pool = new Map<string, { readonly bytes: Uint8Array; readonly label: Label }>();
  private readonly firstPass: CodeBuffer | undefined;

  /** `firstPass` is the finished buffer of the first pass, if this is the second. */
  constructor(firstPass?: CodeBuffer) {
    this.firstPass = firstPass;
  }

  emitByte(value: number): void {
    if (this.offset === this.bytes.length) this.bytes = new Uint8Array(this.bytes.buffer.transfer(2 * this.offset));
    this.bytes[this.offset++] = value;
  }

  emitBytes(values: Iterable<number>): void {
    for (const value of values) this.emitByte(value);
  }

  emitInt32(value: number): void {
    for (let shift = 0; shift < 32; shift += 8) this.emitByte(value >> shift);
  }

  createLabel(): Label {
    return { offset: -1 };
  }

  bindLabel(label: Label): void {
    label.offset = this.offset;
  }

  /** Calls `patch` with the current offset once all labels are bound. */
  addFixup(label: Label, patch: Patch): void {
    this.fixups.push({ offset: this.offset, label, patch });
  }

  /**
   * An upper bound on the absolute distance from the current offset to `label`: Infinity in the first pass. Both passes
   * must make the same sequence of calls.
   */
  getDistanceBound(label: Label): number {
    const previous = this.firstPass?.distanceQueries[this.distanceQueries.length];
    this.distanceQueries.push({ offset: this.offset, label });
    return previous ? Math.abs(previous.label.offset - previous.offset) : Infinity;
  }

  /** The size of the padding up to a multiple of `alignment`. The first pass assumes the worst case. */
  getPaddingSize(alignment: number, instructionAlignment = 1): number {
    return this.firstPass ? -this.offset & (alignment - 1) : alignment - instructionAlignment;
  }

  /** The label of `bytes` in the constant pool after the code. Their length is a power of two, and their alignment. */
  getPoolLabel(bytes: Uint8Array): Label {
    return this.pool.getOrInsertComputed(bytes.join(), () => ({ bytes, label: this.createLabel() })).label;
  }

  /** Appends the constant pool, which binds its labels. */
  emitPool(): void {
    const entries = [...this.pool.values()].sort((a, b) => b.bytes.length - a.bytes.length);
    if (entries.length === 0) return;
    this.emitBytes(new Uint8Array(this.getPaddingSize(maximumReadSize)));
    for (const { bytes, label } of entries) {
      this.bindLabel(label);
      this.emitBytes(bytes);
    }
    this.emitBytes(new Uint8Array(maximumReadSize));
  }

  /** Appends the constant pool, applies the fixups and returns the code. */
  finish(): Uint8Array {
    this.emitPool();
    const view = new DataView(this.bytes.buffer);
    for (const { offset, label, patch } of this.fixups) {
      if (label.offset < 0) throw new Error(`Internal error: the label used at offset ${offset} is not bound`);
      patch(view, offset, label.offset);
    }
    return this.bytes.slice(0, this.offset);
  }
}
