/** Accesses that a GPU backend rearranges: loops over sparse rows, and local arrays with bank conflicts. */
import { code, type Part } from "../tree.ts";
import { generateExpression, generateIndexBelow } from "./expressions.ts";
import { maxGroupSize } from "./launch.ts";
import { createFreshName, type Scope } from "./scope.ts";
import { createType, uint } from "./types.ts";

/** A loop from an index that is loaded from memory. The row may be empty or reversed. */
export function generateRowLoop(scope: Scope): Part[] {
  const { unit } = scope;
  const [i, type] = [createFreshName(unit, "i"), unit.random.pick(["int", "uint"])];
  const start = `((global const uchar *)in)[${unit.random.pick(["ID", "Y", "X + 1"])}]`;
  const end = code`max(0, ${start} + ${generateIndexBelow(scope, 12)} - 1)`;
  const inner = { ...scope, counters: [...scope.counters, { name: `((int)${i} & 7)`, uniform: false }] };
  const term = code`${unit.random.pick(["in", "other"])}[${i}] + ${generateExpression(inner, uint)}`;
  const loop = code`for (; ${i} < end; ${i}++) hash = hash * 3 + ${term};`;
  return code`{ ${type} ${i} = ${start}, end = ${end}; ${loop} hash += ${i}; }`;
}

/** Transposes a new local array. It belongs at the top level of a kernel, where the whole group reaches it. */
export function generateTransposition(scope: Scope): Part[] {
  const { random } = scope.unit;
  const name = createFreshName(scope.unit, "columns");
  const bits = random.pick([8, 16, 32, 32, 64]);
  // Adjacent work-items are 64 or 128 bytes apart.
  const [type, stride] = [createType(bits, false).name, random.pick([512, 1024]) / bits];
  const loop = `for (int k = 0; k < 4; k++)`;
  const index = `${random.pick(["(COUNT - 1 - LID)", "(LID + k) % COUNT", "LID / 2"])} * ${stride} + (k ^ 1)`;
  return code`local ${type} ${name}[${maxGroupSize * stride}];
${loop} ${name}[LID * ${stride} + k] = ${generateExpression(scope, uint)} + k;
barrier(CLK_LOCAL_MEM_FENCE);
${loop} hash = hash * 3 + (uint)${name}[${index}];`;
}
