import { at } from "../arrays.ts";
import type { Access, Load, MemoryObject, Procedure, Store, Value } from "../ir/nodes.ts";
import { getInt32Constant } from "../ir/values.ts";
import { getAccess, getOperands, walk } from "../ir/walk.ts";
import { ForeignWords, findBasePointer } from "./foreign-pointers.ts";

export interface PointsTo {
  /** Every object that a pointer may point into. */
  readonly addressed: readonly MemoryObject[];
  getPointees(pointer: Value): readonly MemoryObject[];
  /** True if another launch may have formed `pointer`, so that it may point into a buffer that this one lacks. */
  isForeign(pointer: Value): boolean;
}

/** A member of the set of each foreign pointer. It stands for memory that the launch was not given. */
const unknownObject: MemoryObject = { name: "unknown", space: "global", align: 1 };
const isKnown = (object: MemoryObject): boolean => object !== unknownObject;

/** Which objects each pointer of an inlined procedure may point into. `buffers` are those of its arguments. */
export function analyzePointers({ body }: Procedure, buffers: readonly MemoryObject[]): PointsTo {
  const addressed = new Set<MemoryObject>();
  /**
   * The objects whose address is stored or cast to an integer. A pointer that is loaded or cast back may point into any
   * of them.
   */
  const escaped = new Set<MemoryObject>();
  const sets = new Map<Value, Set<MemoryObject>>();
  const flows: (readonly [from: ReadonlySet<MemoryObject>, to: Set<MemoryObject>])[] = [];

  /** What a foreign pointer may point into: the objects that outlive a launch. */
  const persistent = new Set([unknownObject, ...buffers]);
  const pointerLoads = new Set<Load>();
  const stores: Store[] = [];

  const getPointees = (pointer: Value): Set<MemoryObject> => {
    return sets.getOrInsertComputed(pointer, () => new Set(pointer.kind === "address" ? [pointer.object] : []));
  };
  const addFlow = (sources: readonly Value[], targets: readonly Value[]): void => {
    for (const [index, source] of sources.entries()) {
      if (source.type === "ptr") flows.push([getPointees(source), getPointees(targets[index] ?? at(targets, 0))]);
    }
  };

  walk(body.instructions, (instruction) => {
    for (const operand of getOperands(instruction)) if (operand.kind === "address") addressed.add(operand.object);
    const accessed = getAccess(instruction)?.object;
    if (accessed?.contents && accessed.location) persistent.add(accessed);
    if (instruction.kind === "store") stores.push(instruction);
    if (instruction.kind === "operation") {
      const source = at(instruction.operands, 0);
      if (instruction.opcode === "ptrtoint") flows.push([getPointees(source), escaped]);
      else if (instruction.opcode !== "inttoptr") addFlow(instruction.operands, [instruction]);
      else if (getInt32Constant(source) !== 0) {
        const base = findBasePointer(source);
        flows.push(
          [escaped, getPointees(instruction)],
          [base ? getPointees(base) : persistent, getPointees(instruction)],
        );
      }
    } else if (instruction.kind === "load" && instruction.type === "ptr") {
      flows.push([escaped, getPointees(instruction)]);
      pointerLoads.add(instruction);
    } else if (instruction.kind === "store" && instruction.value.type === "ptr") {
      flows.push([getPointees(instruction.value), escaped]);
    } else if (instruction.kind === "if") {
      addFlow(instruction.consequent.yields, instruction.results);
      addFlow(instruction.alternate.yields, instruction.results);
    } else if (instruction.kind === "loop") {
      addFlow(instruction.initial, instruction.carried);
      addFlow(instruction.tail.yields, instruction.carried);
      addFlow(instruction.head.yields, instruction.results);
    }
  });

  for (const object of addressed) if (object.contents) persistent.add(object);

  const isForeign = (pointer: Value): boolean => getPointees(pointer).has(unknownObject);
  const getTargets = ({ object, address }: Access): Iterable<MemoryObject> =>
    object ? [object] : getPointees(address);
  const foreignWords = new ForeignWords();
  for (let grew = true; grew;) {
    grew = false;
    for (const [from, to] of flows) {
      const before = to.size;
      for (const object of from) if (object !== unknownObject || to !== escaped) to.add(object);
      grew ||= to.size > before;
    }
    if (grew || pointerLoads.size === 0) continue;
    for (const store of stores) {
      const { value, access } = store;
      const mayBeForeign = value.type === "ptr" ? isForeign(value) : value.kind !== "constant";
      if (mayBeForeign) foreignWords.add(store, getTargets(access));
    }
    for (const load of pointerLoads) {
      if (!foreignWords.mayBeRead(load, getTargets(load.access))) continue;
      flows.push([persistent, getPointees(load)]);
      pointerLoads.delete(load);
      grew = true;
    }
  }
  return {
    addressed: [...new Set([...addressed, ...persistent])].filter(isKnown),
    getPointees: (pointer) => [...getPointees(pointer)].filter(isKnown),
    isForeign,
  };
}
