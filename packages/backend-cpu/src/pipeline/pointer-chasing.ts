import { at } from "@ndrange/compiler";
import { getOperands, getResults, type Instruction, type Loop, type Value, walk } from "@ndrange/compiler/ir";

/** The loads from buffers whose address depends on what an earlier iteration loaded, as in a list or a search tree. */
export function findChasingLoads(instructions: readonly Instruction[]): Set<Instruction> {
  const found = new Set<Instruction>();
  walk(instructions, (loop) => {
    if (loop.kind !== "loop") return;
    const loads = getBody(loop)
      .filter((each) => each.kind === "load")
      .filter(({ access }) => access.space !== "private");
    const loaded = findDependents(loop, loads);
    const chased = findDependents(
      loop,
      loop.carried.filter((_, index) => loaded.has(at(loop.tail.yields, index))),
    );
    for (const load of loads) if (chased.has(load.access.address)) found.add(load);
  });
  return found;
}

/** Without inner loops, each instruction after those in its branches. */
function getBody({ head, tail }: Loop): Instruction[] {
  const flatten = (each: Instruction): Instruction[] =>
    each.kind === "if"
      ? [...[...each.consequent.instructions, ...each.alternate.instructions].flatMap(flatten), each]
      : [each];
  return [...head.instructions, ...tail.instructions].flatMap(flatten);
}

/** `sources`, and the values that one iteration computes from them. */
function findDependents(loop: Loop, sources: readonly Value[]): Set<Value> {
  const dependents = new Set(sources);
  for (const each of getBody(loop))
    if (getOperands(each).some((operand) => dependents.has(operand)))
      for (const result of getResults(each)) dependents.add(result);
  return dependents;
}
