import { at } from "@ndrange/compiler";
import { countInstructions, getTypeSize, type Loop, type Value as ScalarValue } from "@ndrange/compiler/ir";
import { splitOffset } from "@ndrange/compiler/passes";
import { scratchHeader } from "../memory-map.ts";
import type { Address, Value } from "../vector-ir/nodes.ts";
import { boolType, i32Type } from "../vector-ir/types.ts";
import type { RegionVectorizer } from "./branches.ts";
import { type Gang, type Mask, maximumMaskLanes } from "./gang.ts";
import { vectorizeRegisterTile } from "./register-tiles.ts";

export function vectorizeLoop(gang: Gang, loop: Loop, mask: Mask, vectorizeRegion: RegionVectorizer): void {
  const tileResults = !mask && gang.shapes(loop.condition) && vectorizeRegisterTile(gang, loop, vectorizeRegion);
  const emit = gang.shapes(loop.condition)
    ? emitUniformLoop
    : canRunUnmasked(gang, loop)
      ? emitUnmaskedLoop
      : emitMaskedLoop;
  gang.bind(loop.results, tileResults || emit(gang, loop, mask, vectorizeRegion));
}

function getValuesFor(gang: Gang, receivers: readonly ScalarValue[], sources: readonly ScalarValue[]): Value[] {
  return receivers.map((receiver, index) => gang.getLike(receiver, at(sources, index)));
}

function emitUniformLoop(gang: Gang, loop: Loop, mask: Mask, vectorizeRegion: RegionVectorizer): readonly Value[] {
  const { carried, initial, head, condition, tail, results } = loop;
  return gang.builder.buildLoop({
    initial: getValuesFor(gang, carried, initial),
    pollCost: gang.pollCosts.get(loop),
    emitHead(state) {
      gang.bind(carried, state);
      vectorizeRegion(head, mask);
      const emitTail = (): Value[] => {
        vectorizeRegion(tail, mask);
        return getValuesFor(gang, carried, tail.yields);
      };
      return { condition: gang.getLane(condition, 0), yields: getValuesFor(gang, results, head.yields), emitTail };
    },
  });
}

/** Splits off a uniform term of a varying condition, such as an iteration limit, which needs no mask. */
function splitCondition(gang: Gang, condition: ScalarValue): { uniform: Value; varying: Value } {
  const terms = condition.kind === "operation" && condition.opcode === "and" ? condition.operands : [];
  const [uniform, varying] = [terms.find((term) => gang.shapes(term)), terms.find((term) => !gang.shapes(term))];
  return uniform && varying
    ? { uniform: gang.getLane(uniform, 0), varying: gang.getVector(varying) }
    : { uniform: gang.builder.getConstant(boolType, 1), varying: gang.getVector(condition) };
}

/** Carries the mask of the lanes that are still iterating, and the exit values of those that have left. */
function emitMaskedLoop(gang: Gang, loop: Loop, mask: Mask, vectorizeRegion: RegionVectorizer): readonly Value[] {
  const { builder } = gang;
  const { carried, initial, head, condition, tail } = loop;
  // A counter's exit value is computed by counting each lane's iterations, which is cheaper than blending it.
  const counterStarts = new Map<ScalarValue, ScalarValue>();
  for (const [index, value] of carried.entries()) {
    const { base, displacement } = splitOffset(at(tail.yields, index));
    if (base === value && displacement === 1) counterStarts.set(value, at(initial, index));
  }
  const getStart = (value: ScalarValue): ScalarValue =>
    counterStarts.get(value) ?? { kind: "undefined", type: value.type };
  return builder.buildLoop({
    initial: [
      ...getValuesFor(gang, carried, initial),
      mask ?? builder.getConstant(gang.getVectorType("bool"), 1),
      ...head.yields.map((value) => gang.getVector(getStart(value))),
    ],
    pollCost: gang.pollCosts.get(loop),
    emitHead(state) {
      gang.bind(carried, state);
      const active = at(state, carried.length);
      vectorizeRegion(head, active);
      const exitValues = head.yields.map((value, index) => {
        const previous = at(state, carried.length + 1 + index);
        return counterStarts.has(value) ? previous : builder.select(active, gang.getVector(value), previous);
      });
      const { uniform, varying } = splitCondition(gang, condition);
      const staying = builder.apply("and", active, varying);
      const emitTail = (): Value[] => {
        vectorizeRegion(tail, staying);
        const advance = (value: Value, index: number): Value =>
          counterStarts.has(at(head.yields, index))
            ? builder.apply("sub", value, builder.convert("sext", value.type, staying))
            : value;
        return [...getValuesFor(gang, carried, tail.yields), staying, ...exitValues.map(advance)];
      };
      const continues = builder.apply("and", uniform, builder.testMask("anyLane", staying));
      return { condition: continues, yields: exitValues, emitTail };
    },
  });
}

/** In a longer loop, masks cost less than a mispredicted branch for each lane that exits. */
const maximumUnmaskedSize = 48;

function canRunUnmasked({ lanes, target }: Gang, loop: Loop): boolean {
  const { head, tail, results } = loop;
  const resultSize = results.reduce((bytes, { type }) => bytes + lanes * getTypeSize(type), 0);
  return (
    !target.hasMaskRegisters &&
    lanes <= maximumMaskLanes &&
    resultSize <= scratchHeader.size - scratchHeader.results &&
    results.every(({ type }) => type !== "bool") &&
    countInstructions([loop]) <= maximumUnmaskedSize &&
    [...head.instructions, ...tail.instructions].every(({ kind }) => kind === "operation")
  );
}

/**
 * A divergent loop without side effects needs no mask: a lane that has exited can keep running if its results were
 * saved at its exit. They are saved in scratch memory, which lowers register pressure in a tight loop.
 */
function emitUnmaskedLoop(gang: Gang, loop: Loop, mask: Mask, vectorizeRegion: RegionVectorizer): readonly Value[] {
  const { builder, lanes } = gang;
  const { carried, initial, head, condition, tail, results } = loop;
  let displacement: number = scratchHeader.results;
  const addresses = results.map(({ type }): Address => {
    const address = { base: gang.scratch, displacement, stride: getTypeSize(type) };
    displacement += lanes * address.stride;
    return address;
  });
  const loadSaved = (address: Address, index: number): Value =>
    builder.append({ kind: "load", type: gang.getVectorType(at(results, index).type), address, bytes: address.stride });
  const saveResults = (exitingBits: Value): Value[] => {
    const exiting = builder.convert("bitsToMask", gang.getVectorType("bool"), exitingBits);
    for (const [index, address] of addresses.entries()) {
      const value = builder.select(exiting, gang.getVector(at(head.yields, index)), loadSaved(address, index));
      builder.append({ kind: "store", value, address, bytes: address.stride });
    }
    return [];
  };
  builder.buildLoop({
    initial: [
      ...getValuesFor(gang, carried, initial),
      mask ? builder.convert("maskToBits", i32Type, mask) : builder.getInt32(2 ** lanes - 1),
    ],
    pollCost: gang.pollCosts.get(loop),
    emitHead(state) {
      gang.bind(carried, state);
      const activeBits = at(state, carried.length);
      vectorizeRegion(head, undefined);
      const { uniform, varying } = splitCondition(gang, condition);
      const passingBits = builder.select(uniform, builder.convert("maskToBits", i32Type, varying), builder.getInt32(0));
      const stayingBits = builder.apply("and", activeBits, passingBits);
      const emitSave = (): Value[] => saveResults(builder.apply("xor", activeBits, stayingBits));
      builder.buildIf(builder.compare("ne", stayingBits, activeBits), emitSave, undefined, "consequent");
      const emitTail = (): Value[] => {
        vectorizeRegion(tail, undefined);
        return [...getValuesFor(gang, carried, tail.yields), stayingBits];
      };
      return { condition: builder.compare("ne", stayingBits, 0), yields: [], emitTail };
    },
  });
  return addresses.map(loadSaved);
}
