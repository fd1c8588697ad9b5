import { isSameLocation } from "../../analysis/aliasing.ts";
import { argumentBufferObject } from "../../argument-buffer.ts";
import type { Access, Instruction, Load, Region, Value } from "../../ir/nodes.ts";
import { walk } from "../../ir/walk.ts";
import { Rewriter } from "../rewriter.ts";
import type { MemoryEffects } from "./effects.ts";

interface AvailableValue {
  readonly access: Access;
  /** In the old procedure. */
  readonly value: Value;
}

/** Redundant load elimination: replaces a load with the value last loaded from, or stored to, the same location. */
export class RedundantLoadEliminator extends Rewriter {
  changed = false;
  private readonly effects: MemoryEffects;
  private available: readonly AvailableValue[] = [];
  private readonly loopHeads = new Set<Region>();

  private readonly capacity: number;

  /** A value kept for more than `capacity` accesses would be spilled, which costs more than loading it again. */
  constructor(effects: MemoryEffects, capacity: number) {
    super();
    this.capacity = capacity;
    this.effects = effects;
  }

  protected override inlineRegion(region: Region): Value[] {
    const outer = this.available;
    const yields = super.inlineRegion(region);
    if (!this.loopHeads.has(region)) this.available = outer;
    return yields;
  }

  protected override instruction(old: Instruction): void {
    if (old.kind === "load" && this.reuse(old)) return;
    const before = this.available;
    let survivors = before;
    walk([old], (each) => {
      if (each.kind !== "operation")
        survivors = survivors.filter(({ access }) => !this.effects.mayChange(each, access));
    });
    if (old.kind === "loop") {
      this.available = survivors;
      this.loopHeads.add(old.head);
    }
    super.instruction(old);
    this.available = survivors;
    if (old.kind === "load") this.recordAvailable(old.access, old);
    // A narrow store keeps only the low bits of its value.
    if (old.kind === "store" && old.access.bytes >= 4) this.recordAvailable(old.access, old.value);
  }

  private reuse(old: Load): boolean {
    const same = old.access.volatile
      ? undefined
      : this.available.find(({ access }) => isSameLocation(access, old.access));
    if (!same) return false;
    this.values.set(old, this.builder.buildOperation("bitcast", old.type, [this.value(same.value)]));
    this.changed = true;
    return true;
  }

  private recordAvailable(access: Access, value: Value): void {
    if (!access.volatile && access.object !== argumentBufferObject)
      this.available = [...this.available.slice(-this.capacity), { access, value }];
  }
}
