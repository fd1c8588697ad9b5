import { measureCallTree } from "../analysis/call-tree.ts";
import type { LaunchFacts } from "../argument-buffer.ts";
import { getImageModes } from "../images.ts";
import { getBoundParameters } from "../implicit-parameters.ts";
import type { Instruction, Procedure, Value } from "../ir/nodes.ts";
import { contains, getAccess, getOperands } from "../ir/walk.ts";
import type { CompiledKernel, KernelParameter } from "../kernel.ts";
import { getSubGroupSize } from "../sub-groups.ts";
import { alignAccesses } from "./align-accesses.ts";
import { widenCarriedHalves } from "./half/widen-carried.ts";
import { normalizeInductionVariables } from "./loops/normalize-induction.ts";
import { optimizeMemory } from "./memory/index.ts";
import { type PassTable, runPasses } from "./pass-manager.ts";
import { resolvePointers } from "./resolve-pointers.ts";
import { createSimplifyPass, scalarIrFormat } from "./scalar-tables.ts";
import { simplify } from "./simplify/index.ts";
import type { SimplifyOptions } from "./simplify/simplifier.ts";
import { checkInlinedSize, KernelSizeError } from "./size-limit.ts";
import { shareStaticTables } from "./static-tables.ts";
import { foldSubGroupSize } from "./sub-groups/fold-size.ts";

const inlinedCache = new WeakMap<Procedure, Map<string, Procedure>>();
const genericCache = new WeakMap<CompiledKernel, Map<string, Procedure>>();

/**
 * `procedure` with its calls inlined. Each callee is simplified once, or once for each set of constants in its
 * `specializedOn` parameters, so code for unused image formats is never copied.
 */
export function inlineCalls(procedure: Procedure, knownOperands: readonly Value[] = []): Procedure {
  const operands: Value[] = [...procedure.parameters];
  let key = "";
  for (const position of procedure.specializedOn ?? []) {
    const operand = knownOperands[position];
    if (operand?.kind !== "constant") continue;
    operands[position] = operand;
    key += ` ${position}=${operand.value}`;
  }
  const getCalleeBody = (called: Procedure, actual: readonly Value[]): Procedure =>
    isDeepChainLink(called, procedure) ? called : inlineCalls(called, actual);
  const versions = inlinedCache.getOrInsertComputed(procedure, () => new Map());
  return versions.getOrInsertComputed(key, () => simplify(procedure, { getCalleeBody, operands, unroll: true }));
}

/** Procedures whose calls nest no deeper than this are always simplified on their own. */
const shallowCallHeight = 16;

/**
 * Simplifying every link of a chain would copy its end once for each link. So a deep callee that makes up most of
 * `root` is inlined as it is, and code is simplified again only each time that the size around it doubles.
 */
function isDeepChainLink(callee: Procedure, root: Procedure): boolean {
  const { height, size } = measureCallTree(callee);
  return height > shallowCallHeight && 2 * size > measureCallTree(root).size;
}

/**
 * The generic kernel, valid for any launch with the image modes in `words`: one procedure in SSA form, with no pointers
 * and only aligned accesses. Analyses can use the default modes, which load and store every channel.
 */
export function generalKernel(kernel: CompiledKernel, words?: LaunchFacts["specializationConstants"]): Procedure {
  const modes = getImageModes(kernel.parameters, (offset) => words?.get(offset));
  const versions = genericCache.getOrInsertComputed(kernel, () => new Map());
  return versions.getOrInsertComputed([...modes.values()].join(), () =>
    runPasses(genericPasses, kernel, {
      parameters: getBoundParameters(kernel),
      requiredSubGroupSize: kernel.requiredSubGroupSize,
      imageModes: modes,
    }),
  );
}

/** Supplies what `generalKernel` returns for `modes`, when another thread has built it. */
export function setGenericKernel(
  kernel: CompiledKernel,
  modes: ReadonlyMap<number, number>,
  procedure: Procedure,
): void {
  genericCache.getOrInsertComputed(kernel, () => new Map()).getOrInsert([...modes.values()].join(), procedure);
}

function inlineEntry(entry: Procedure): Procedure {
  checkInlinedSize(entry);
  try {
    return inlineCalls(entry);
  } catch (error) {
    // The error names the callee that was being simplified.
    throw error instanceof KernelSizeError ? new KernelSizeError(entry.name, error.limit) : error;
  }
}

const usesPointers = (instruction: Instruction): boolean => getOperands(instruction).some(({ type }) => type === "ptr");

function isUnderaligned(instruction: Instruction): boolean {
  const access = getAccess(instruction);
  return access !== undefined && access.align < access.bytes;
}

export interface GenericContext extends Pick<CompiledKernel, "requiredSubGroupSize"> {
  readonly parameters: readonly KernelParameter[];
  readonly imageModes: ReadonlyMap<number, number>;
}

const simplifyAndUnroll = createSimplifyPass<GenericContext>(() => ({ unroll: true }));

export const genericPasses: PassTable<GenericContext, Procedure, CompiledKernel> = {
  name: "generic",
  format: scalarIrFormat,
  passes: [
    { name: "lower", run: (kernel, { imageModes }) => kernel.getEntry(imageModes) },
    { name: "inline-calls", run: inlineEntry },
    {
      name: "fold-sub-group-size",
      run: (procedure, context) => foldSubGroupSize(procedure, getSubGroupSize(context)),
      cleanup: [simplifyAndUnroll],
    },
    {
      name: "resolve-pointers",
      run: (procedure, { parameters }) =>
        contains(procedure.body.instructions, usesPointers) ? resolvePointers(procedure, parameters) : procedure,
      cleanup: [simplifyAndUnroll],
    },
    {
      name: "share-static-tables",
      run: (procedure) => shareStaticTables(procedure) ?? procedure,
      cleanup: [simplifyAndUnroll],
    },
    {
      name: "align-accesses",
      run: (procedure) =>
        contains(procedure.body.instructions, isUnderaligned) ? alignAccesses(procedure) : procedure,
      cleanup: [createSimplifyPass()],
    },
  ],
};

const getSpecializationOptions = (facts: LaunchFacts): SimplifyOptions => ({
  ...facts,
  unroll: true,
  maximumUnrolledLoads: Infinity,
});

export const specializationPasses: PassTable<LaunchFacts, Procedure> = {
  name: "specialization",
  format: scalarIrFormat,
  passes: [
    { name: "fold-launch-facts", run: (procedure, facts) => simplify(procedure, getSpecializationOptions(facts)) },
    {
      name: "normalize-induction-variables",
      run: (procedure, facts) => normalizeInductionVariables(procedure, facts) ?? procedure,
      cleanup: [createSimplifyPass(getSpecializationOptions)],
    },
    { name: "optimize-memory", run: (procedure, facts) => optimizeMemory(procedure, getSpecializationOptions(facts)) },
    { name: "widen-carried-halves", run: widenCarriedHalves, cleanup: [createSimplifyPass((facts) => facts)] },
  ],
};

/** The kernel specialized on `facts`. */
export function specializeKernel(kernel: CompiledKernel, facts: LaunchFacts): Procedure {
  return runPasses(specializationPasses, generalKernel(kernel, facts.specializationConstants), facts);
}
