import { isSameLocation, mayOverlap } from "../../analysis/aliasing.ts";
import type { Access, Instruction, Load, Loop, Store, Value, Variable } from "../../ir/nodes.ts";
import { i32 } from "../../ir/values.ts";
import { findLoopDefinitions, getAccess, walk } from "../../ir/walk.ts";
import { Rewriter } from "../rewriter.ts";
import type { MemoryEffects } from "./effects.ts";

/** A memory location that is kept in a variable while a loop runs. */
interface PromotedLocation {
  readonly access: Access;
  readonly variable: Variable;
  readonly users: readonly (Load | Store)[];
}

const maximumLocations = 16;

/**
 * Scalar promotion: a loop-invariant location that every iteration accesses is loaded before the loop and stored after
 * it.
 */
export class InvariantHoister extends Rewriter {
  changed = false;
  private readonly effects: MemoryEffects;
  private readonly cached = new Map<Instruction, Variable>();

  constructor(effects: MemoryEffects) {
    super();
    this.effects = effects;
  }

  protected override instruction(old: Instruction): void {
    const { builder } = this;
    const variable = this.cached.get(old);
    if (variable && old.kind === "load") {
      this.values.set(old, builder.get(variable));
    } else if (variable && old.kind === "store") {
      const { bytes } = old.access;
      const value = this.value(old.value);
      builder.set(variable, bytes < 4 ? builder.op("and", value, i32(256 ** bytes - 1)) : value);
    } else {
      super.instruction(old);
    }
  }

  protected override rewriteLoop(old: Loop): void {
    // A location that only the tail uses may be accessed only if the tail runs. A head without side effects can be
    // evaluated first to test that.
    const canLookAhead = old.head.instructions.every((each) => each.kind === "operation" || each.kind === "load");
    const locations = this.findLocations(
      old,
      canLookAhead ? [...old.head.instructions, ...old.tail.instructions] : old.head.instructions,
    );
    if (locations.length === 0) {
      super.rewriteLoop(old);
      return;
    }
    this.changed = true;
    const { builder } = this;
    const emitLoop = (): Value[] => {
      for (const { access, variable, users } of locations) {
        builder.set(variable, builder.load(variable.type, this.rewriteAccess(access)));
        for (const user of users) this.cached.set(user, variable);
      }
      super.rewriteLoop(old);
      for (const { variable, users } of locations) {
        const store = users.find(({ kind }) => kind === "store");
        if (store) builder.store(this.rewriteAccess(store.access), builder.get(variable));
      }
      return this.mapValues(old.results);
    };
    if (
      locations.every(
        ({ users }) =>
          users.some((user) => user.kind === "load" && old.head.instructions.includes(user)) &&
          users.every(({ kind }) => kind === "load"),
      )
    ) {
      emitLoop();
      return;
    }
    this.bind(old.carried, this.mapValues(old.initial));
    const zeroTripResults = this.inlineRegion(old.head);
    this.bind(
      old.results,
      builder.buildIf(this.value(old.condition), emitLoop, () => zeroTripResults),
    );
  }

  private findLocations(loop: Loop, everyIteration: readonly Instruction[]): PromotedLocation[] {
    const own = findLoopDefinitions(loop);
    const body: Instruction[] = [];
    walk([loop], (each) => {
      if (each.kind !== "operation" && !this.cached.has(each)) body.push(each);
    });

    const locations: PromotedLocation[] = [];
    for (const candidate of everyIteration) {
      if (candidate.kind !== "load" || this.cached.has(candidate) || locations.length === maximumLocations) continue;
      const { access, type } = candidate;
      if (access.volatile || own.has(access.address) || locations.some(({ users }) => users.includes(candidate)))
        continue;
      const users = body.filter(
        (each): each is Load | Store =>
          (each.kind === "load" || each.kind === "store") &&
          isSameLocation(each.access, access) &&
          (each.kind === "load" ? each.type : each.value.type) === type &&
          !each.access.volatile,
      );
      const stores = users.filter(({ kind }) => kind === "store");
      // A conditional store must not become unconditional.
      if (
        stores.length > 0 &&
        (everyIteration === loop.head.instructions || !stores.some((store) => everyIteration.includes(store)))
      )
        continue;
      const conflicts = (each: Instruction): boolean => {
        const other = stores.length > 0 ? getAccess(each) : undefined;
        return (
          this.effects.mayChange(each, access) ||
          (other !== undefined && mayOverlap(other, access, this.effects.disjointBuffers))
        );
      };
      if (body.some((each) => !(users as Instruction[]).includes(each) && conflicts(each))) continue;
      locations.push({ access, variable: { name: "cached", type }, users });
    }
    return locations;
  }
}
