/**
 * Generates sub-group operations. They test the active mask at run time, so they are defined in any control flow, and
 * compare the devices' convergence too.
 */
import { type Block, code, type Part } from "../tree.ts";
import { generateCondition, generateExpression, generateIndexBelow } from "./expressions.ts";
import { RandomSource } from "./random-source.ts";
import { createFreshName, pickType, type Scope } from "./scope.ts";
import { replaceLaneCount, uint } from "./types.ts";

const lane = "get_sub_group_local_id()";
const activeMask = "sub_group_ballot(1).x";
const barrier = "sub_group_barrier(CLK_GLOBAL_MEM_FENCE);";

/**
 * The `intel_reqd_sub_group_size` of a sample. Most samples have no sub-groups, which would inhibit thread coarsening.
 */
export function drawSubGroupSize(seed: number): number | undefined {
  const random = new RandomSource(seed ^ 0x5b6c7d);
  return random.drawBoolean(0.2) ? random.pick([4, 4, 8, 16, 32]) : undefined;
}

export function generateSubGroupStatement(scope: Scope, generateBlock: (scope: Scope) => Block): Part[] {
  const { random } = scope.unit;
  const generateBody = (): Part[] =>
    code`${generateOperation(scope)}${scope.nesting > 0 ? generateBlock({ ...scope, convergent: false }) : ""}`;
  const i = createFreshName(scope.unit, "i");
  const generateLoop = (): Part[] =>
    code`for (int ${i} = 0; ${i} <= get_sub_group_id() % 3; ${i}++) {\n${generateOperation(scope)}\n}`;
  return random.choose<Part[]>({
    subGroupOperation: [6, () => generateOperation(scope)],
    subGroupBranch: [
      2,
      () => code`if (sub_group_non_uniform_any(${generateCondition(scope)})) {\n${generateBody()}\n}`,
    ],
    subGroupIdBranch: [1, () => code`if (get_sub_group_id() % 2) {\n${generateBody()}\n}`],
    subGroupLoop: [1, generateLoop],
  });
}

function generateOperation(scope: Scope): Part[] {
  const { random } = scope.unit;
  const type = replaceLaneCount(pickType(scope), 1);
  const value = code`(${type.name})${generateExpression(scope, type)}`;
  const collective = `sub_group_${random.pick(["reduce", "reduce", "scan_inclusive", "scan_exclusive"])}`;
  const fraction = (): Part[] => code`(${generateExpression(scope, uint)} & 0xffff) * 0.3f`;
  return random.choose<Part[]>({
    ballot: [2, () => addToHash(code`sub_group_ballot(${generateCondition(scope)}).x`)],
    shuffle: [4, () => generateShuffle(scope, value)],
    first: [1, () => addToHash(code`sub_group_broadcast_first(${value}) % 251 + sub_group_elect()`)],
    integerCollective: [
      3,
      () => requireConvergence(addToHash(code`${collective}_${random.pick(["add", "min", "max"])}(${value}) % 65521`)),
    ],
    floatCollective: [2, () => requireConvergence(addToHash(code`as_uint(${collective}_add(${fraction()}))`))],
    memoryExchange: [1, () => requireConvergence(generateMemoryExchange(scope))],
  });
}

const addToHash = (value: readonly Part[]): Part[] => code`hash = hash * 5 + (uint)(${value});`;

const requireConvergence = (statements: readonly Part[]): Part[] =>
  code`if (popcount(${activeMask}) == get_sub_group_size()) { ${statements} }`;

/** The value counts only if its source is active. */
function generateShuffle(scope: Scope, value: readonly Part[]): Part[] {
  const { random } = scope.unit;
  const [source, result] = [createFreshName(scope.unit, "v"), createFreshName(scope.unit, "v")];
  const index = random.pick([
    code`${lane} ${random.pick(["^", "+", "-", "*"])} ${1 + random.drawBelow(9)}`,
    code`${random.pick(["m", "2", "get_sub_group_id()"])}`,
    generateIndexBelow(scope, 32),
  ]);
  return code`{
uint ${source} = (${index}) % get_max_sub_group_size();
ulong ${result} = sub_group_shuffle(${value}, ${source});
if (${activeMask} >> ${source} & 1) ${addToHash([`${result} ^ ${result} >> 32`])}
}`;
}

/** Each work-item reads a word that the next one owns. */
function generateMemoryExchange(scope: Scope): Part[] {
  const neighbor = `sub_group_shuffle((uint)(OWN(0)), (${lane} + 1) % get_sub_group_size())`;
  return code`out[OWN(0)] += ${generateExpression(scope, uint)}; ${barrier} hash += out[${neighbor}]; ${barrier}`;
}
