/** Where each lane traverses its own row, unrolling by four turns four gathers or scatters into one transposition. */
import { contains, type Instruction, type Loop, type Procedure, type Region, type Store } from "@ndrange/compiler/ir";
import {
  analyzeUniformity,
  getGangUniformityOptions,
  mayOverlap,
  optimizeMemory,
  Rewriter,
  simplify,
  unrollStridedLoops,
  type VectorShapes,
} from "@ndrange/compiler/passes";

const isStore = (instruction: Instruction): instruction is Store => instruction.kind === "store";
const isStraightLine = ({ instructions }: Region): boolean =>
  instructions.every(({ kind }) => /^(operation|load|store|check)$/.test(kind));

export function unrollRowLoops(procedure: Procedure, disjointBuffers: boolean): Procedure {
  let shapes: VectorShapes | undefined;
  let hasStores = false;
  const unrolled = unrollStridedLoops(procedure, {
    allowsStores: true,
    getUnrollFactor: (size) => (size <= 80 ? 4 : 1),
    isProfitable({ access }, stride, { condition, tail }) {
      const writes = contains(tail.instructions, isStore);
      if (stride !== 4 || access.bytes !== 4 || (writes && !(disjointBuffers && isStraightLine(tail)))) return false;
      shapes ??= analyzeUniformity(procedure, getGangUniformityOptions(4));
      const isRowLoop = shapes(condition) !== undefined && Math.abs(shapes(access.address)?.stride ?? Infinity) > 4;
      hasStores ||= isRowLoop && writes;
      return isRowLoop;
    },
  });
  if (!unrolled || !hasStores) return unrolled ?? procedure;
  // Forwarding removes the loads of what an earlier iteration stored, which would keep the stores apart.
  return new StoreSinker().run(optimizeMemory(simplify(unrolled), { disjointBuffers }));
}

/** Moves the stores of each straight-line loop to its end, grouped by object, unless a later load reads them. */
class StoreSinker extends Rewriter {
  protected override rewriteLoop(old: Loop): void {
    const { instructions } = old.tail;
    const canSink = (store: Instruction, index: number): boolean =>
      !isStore(store) ||
      (!store.access.volatile &&
        !instructions
          .slice(index)
          .some(
            (each) => each.kind === "load" && (each.access.volatile || mayOverlap(store.access, each.access, true)),
          ));
    if (!isStraightLine(old.tail) || !instructions.every(canSink)) {
      super.rewriteLoop(old);
      return;
    }
    const stores = [...Map.groupBy(instructions.filter(isStore), ({ access }) => access.object).values()].flat();
    super.rewriteLoop({
      ...old,
      tail: { ...old.tail, instructions: [...instructions.filter((each) => !isStore(each)), ...stores] },
    });
  }
}
