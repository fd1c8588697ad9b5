/** Emits the trees of `findComponentwise`. A register holds the four components of one or more work-items. */

import { at } from "@ndrange/compiler";
import type { Access, Value as ScalarValue } from "@ndrange/compiler/ir";
import { createArray } from "../arrays.ts";
import type { Address, Value } from "../vector-ir/nodes.ts";
import { getType, isScalar } from "../vector-ir/types.ts";
import type { Tree } from "./find-componentwise.ts";
import type { Gang } from "./gang.ts";
import { buildOperation } from "./operations.ts";

const componentCount = 4;
const rowSize = 16;

/** Every lane must be active. `access` is that of the first component. */
export function vectorizeComponentwise(gang: Gang, tree: Tree, access: Access): void {
  const { builder, target } = gang;
  const itemCount = Math.min(gang.lanes, target.registerSize / rowSize);
  const address = gang.getAddress(access);
  for (let firstLane = 0; firstLane < gang.lanes; firstLane += itemCount) {
    const vector = buildTree(gang, tree, firstLane, itemCount, new Map());
    const rowsPerStore = isDense(address) ? itemCount : 1;
    for (let row = 0; row < itemCount; row += rowsPerStore) {
      const value = builder.slice(vector, componentCount * row, componentCount * rowsPerStore);
      builder.append({ kind: "store", value, address: gang.getLaneAddress(address, firstLane + row, 4), bytes: 4 });
    }
  }
}

const isDense = ({ base, stride }: Address): boolean => isScalar(base.type) && stride === rowSize;

/** A tree repeats a load for each of its uses, so `loaded` holds those that have been emitted. */
function buildTree(
  gang: Gang,
  tree: Tree,
  firstLane: number,
  itemCount: number,
  loaded: Map<ScalarValue, Value>,
): Value {
  const { builder } = gang;
  if (tree.kind === "input") return gatherComponents(gang, tree.values, firstLane, itemCount);
  if (tree.kind === "operation") {
    const operands = tree.operands.map((operand) => buildTree(gang, operand, firstLane, itemCount, loaded));
    return buildOperation(gang, tree.opcode, at(operands, 0).type, operands);
  }
  const address = gang.getAddress(tree.first.access);
  const rowsPerLoad = isDense(address) ? itemCount : 1;
  const type = getType("f32", componentCount * rowsPerLoad);
  const loadRows = (index: number): Value =>
    builder.append({ kind: "load", type, address: gang.getLaneAddress(address, firstLane + index, 4), bytes: 4 });
  return loaded.getOrInsertComputed(tree.first, () => builder.concat(createArray(itemCount / rowsPerLoad, loadRows)));
}

function gatherComponents(gang: Gang, values: readonly ScalarValue[], firstLane: number, itemCount: number): Value {
  const { builder, lanes } = gang;
  const distinct = [...new Set(values)];
  const isUniform = distinct.every((value) => gang.isUniform(value));
  const columns = distinct.map((value) => builder.convert("bitcast", getType("f32", lanes), gang.getVector(value)));
  const getColumn = (index: number): Value => columns[index] ?? at(columns, 0);
  const indices = createArray(componentCount * itemCount, (index) => {
    const lane = isUniform ? 0 : firstLane + Math.floor(index / componentCount);
    return distinct.indexOf(at(values, index % componentCount)) * lanes + lane;
  });
  const [low, high] = [0, 2].map((index) => builder.concat([getColumn(index), getColumn(index + 1)])) as [Value, Value];
  return builder.shuffle(low, high, indices);
}
