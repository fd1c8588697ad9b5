/**
 * Emits the loops of `findRegisterTile`. Each pack is one vector in memory order, which is transposed only before and
 * after the loop. If the packs exceed the registers, loop distribution gives each copy of the loop as many as fit.
 */
import { at } from "@ndrange/compiler";
import {
  getTypeSize,
  type Instruction,
  type Loop,
  type Operation,
  type Value as ScalarValue,
} from "@ndrange/compiler/ir";
import { createArray } from "../arrays.ts";
import { transposeChunks } from "../legalize/interleaved.ts";
import type { VectorBuilder } from "../vector-ir/builder.ts";
import type { Value } from "../vector-ir/nodes.ts";
import type { RegionVectorizer } from "./branches.ts";
import { findField, findRegisterTile, type Pack } from "./find-register-tiles.ts";
import type { Gang } from "./gang.ts";
import { buildOperation } from "./operations.ts";

/** The share of the registers that may hold accumulators. */
const accumulatorShare = 0.625;

/** Returns the results of the unmasked, uniform `loop`, or undefined if it gains nothing from this. */
export function vectorizeRegisterTile(gang: Gang, loop: Loop, vectorizeRegion: RegionVectorizer): Value[] | undefined {
  const { lanes, target } = gang;
  const packs = lanes > 1 ? findRegisterTile(gang, loop) : undefined;
  if (!packs) return undefined;
  const countRegisters = (pack: Pack): number =>
    Math.ceil((pack.length * lanes * getTypeSize(at(at(pack, 0).steps, 0).type)) / target.registerSize);
  const registerCount = packs.reduce((count, pack) => count + countRegisters(pack), 0);
  if (registerCount < target.registerCount && packs.every((pack) => pack.length === 1)) return undefined;
  const packsPerLoop = Math.ceil(packs.length / Math.ceil(registerCount / (accumulatorShare * target.registerCount)));
  const exitValues = new Map<ScalarValue, Value>();
  const allSteps = new Set<Instruction>(packs.flat().flatMap(({ steps }) => steps));
  for (let start = 0; start < packs.length; start += packsPerLoop)
    for (const [carried, value] of emitLoop(
      gang,
      loop,
      packs.slice(start, start + packsPerLoop),
      allSteps,
      vectorizeRegion,
    ))
      exitValues.set(carried, value);
  return loop.head.yields.map((value) => exitValues.get(value) as Value);
}

/** Emits a copy of `loop` that updates only `packs`. Returns the exit value of each carried value that it has. */
function emitLoop(
  gang: Gang,
  loop: Loop,
  packs: readonly Pack[],
  allSteps: ReadonlySet<Instruction>,
  vectorizeRegion: RegionVectorizer,
): [ScalarValue, Value][] {
  const { builder } = gang;
  const { carried, initial, head, condition, tail } = loop;
  const counters = carried.filter((value) => gang.shapes(value));
  const getCounterValues = (sources: readonly ScalarValue[]): Value[] =>
    counters.map((counter) => gang.getLane(at(sources, carried.indexOf(counter)), 0));
  const packIndices = new Map<Instruction, number>(
    packs.flatMap((pack, index) => at(pack, 0).steps.map((step) => [step, index] as const)),
  );
  const emitTail = (sums: Value[]): Value[] => {
    const factors = new Map<ScalarValue, Value>();
    for (const instruction of tail.instructions) {
      const index = packIndices.get(instruction);
      if (index !== undefined) sums[index] = emitStep(gang, instruction as Operation, at(sums, index), factors);
      else if (!allSteps.has(instruction)) vectorizeRegion({ instructions: [instruction], yields: [] }, undefined);
    }
    return [...getCounterValues(tail.yields), ...sums];
  };
  const results = builder.buildLoop({
    initial: [
      ...getCounterValues(initial),
      ...packs.map((pack) =>
        interleaveColumns(
          builder,
          pack.map(({ index }) => gang.getVector(at(initial, index))),
        ),
      ),
    ],
    pollCost: gang.pollCosts.get(loop),
    emitHead(state) {
      gang.bind(counters, state);
      vectorizeRegion(head, undefined);
      return {
        condition: gang.getLane(condition, 0),
        yields: state,
        emitTail: () => emitTail(state.slice(counters.length)),
      };
    },
  });
  const columns = packs.flatMap((pack, index) =>
    extractColumns(builder, at(results, counters.length + index), pack.length),
  );
  const exitValues = [...results.slice(0, counters.length), ...columns];
  return [...counters, ...packs.flat().map(({ index }) => at(carried, index))].map((value, index) => [
    value,
    at(exitValues, index),
  ]);
}

/** `step` is that of a pack's first accumulator. `factors` caches the loaded structs. */
function emitStep(gang: Gang, step: Operation, sum: Value, factors: Map<ScalarValue, Value>): Value {
  const { builder } = gang;
  const { type } = sum;
  const field = type.lanes > gang.lanes ? findField(gang, step) : undefined;
  const getFactor = (factor: ScalarValue): Value => {
    if (!field) return gang.getVector(factor);
    if (factor === field.load) {
      const address = { ...gang.getAddress(field.load.access), stride: 4 };
      return factors.getOrInsertComputed(factor, () => builder.append({ kind: "load", type, address, bytes: 4 }));
    }
    const uniform = gang.getVector(factor);
    return uniform.kind === "load"
      ? builder.append({ ...uniform, type })
      : builder.splat(gang.getLane(factor, 0), type.lanes);
  };
  return buildOperation(gang, step.opcode, type, [...step.operands.slice(0, 2).map(getFactor), sum]);
}

/** Transposes the 4x4 blocks of each four of `columns`, which is its own inverse. */
function transposeBlocks(builder: VectorBuilder, columns: readonly Value[]): readonly Value[] {
  if (columns.length < 4) return columns;
  return createArray(columns.length / 4, (block) =>
    transposeChunks(builder, columns.slice(4 * block, 4 * block + 4)),
  ).flat();
}

/** For each element in memory order, its index in the concatenated results of `transposeBlocks`. */
function getMemoryOrder(fieldCount: number, lanes: number): number[] {
  return createArray(fieldCount * lanes, (position) => {
    const [lane, field] = [Math.floor(position / fieldCount), position % fieldCount];
    if (fieldCount < 4) return field * lanes + lane;
    return (field - (field % 4) + (lane % 4)) * lanes + lane - (lane % 4) + (field % 4);
  });
}

function interleaveColumns(builder: VectorBuilder, columns: readonly Value[]): Value {
  const rows = builder.concat(transposeBlocks(builder, columns));
  return builder.shuffle(rows, rows, getMemoryOrder(columns.length, at(columns, 0).type.lanes));
}

function extractColumns(builder: VectorBuilder, structs: Value, fieldCount: number): readonly Value[] {
  const lanes = structs.type.lanes / fieldCount;
  const order = getMemoryOrder(fieldCount, lanes);
  const rows = builder.shuffle(
    structs,
    structs,
    order.map((_, index) => order.indexOf(index)),
  );
  return transposeBlocks(
    builder,
    createArray(fieldCount, (field) => builder.slice(rows, field * lanes, lanes)),
  );
}
