import { isNonUniform, type Launch } from "./generator/launch.ts";
import type { Sample } from "./generator/sample.ts";
import { type Block, type Expression, type Part, printParts, type Statement } from "./tree.ts";

type ReductionPass = (sample: Sample) => Iterable<Sample>;

const passes: readonly ReductionPass[] = [
  (sample) => mapIterable(editBlock(sample.program, "statements"), (program) => ({ ...sample, program })),
  (sample) => mapIterable(reduceLaunch(sample.launch), (launch) => ({ ...sample, launch })),
  (sample) => mapIterable(editBlock(sample.program, "expressions"), (program) => ({ ...sample, program })),
];

/**
 * Greedy test-case reduction: keeps each edit for which `reproducesFailure` holds, until none applies or `deadline`
 * passes.
 */
export async function shrinkSample(
  sample: Sample,
  reproducesFailure: (sample: Sample) => Promise<boolean>,
  deadline = Infinity,
): Promise<Sample> {
  let smallest = sample;
  for (let previous: Sample | undefined; previous !== smallest;) {
    previous = smallest;
    for (const reduce of passes) {
      // After an edit is kept, the pass resumes at the same position, since the earlier candidates were just tried.
      let candidates = [...reduce(smallest)];
      for (let position = 0; position < candidates.length && performance.now() < deadline;) {
        const candidate = candidates[position] as Sample;
        if (await reproducesFailure(candidate)) {
          smallest = candidate;
          candidates = [...reduce(smallest)];
        } else position++;
      }
    }
  }
  return smallest;
}

function* mapIterable<T, U>(items: Iterable<T>, transform: (item: T) => U): Iterable<U> {
  for (const item of items) yield transform(item);
}

const replaceAt = <T>(list: readonly T[], index: number, ...items: T[]): T[] => [
  ...list.slice(0, index),
  ...items,
  ...list.slice(index + 1),
];

type Level = "statements" | "expressions";

/** Iterates from the last statement to the first, so that the uses of a name are removed before its declaration. */
function* editBlock(block: Block, level: Level): Iterable<Block> {
  for (const [index, statement] of [...block.statements.entries()].reverse()) {
    const replace = (...replacement: Statement[]): Block => ({
      ...block,
      statements: replaceAt(block.statements, index, ...replacement),
    });
    if (level === "statements") {
      yield replace();
      for (const part of statement.canUnwrap ? statement.parts : []) {
        if (typeof part !== "string" && part.kind === "block") yield replace(...part.statements);
      }
    }
    yield* mapIterable(editParts(statement.parts, level), (parts) => replace({ ...statement, parts }));
  }
}

function* editParts(parts: readonly Part[], level: Level): Iterable<Part[]> {
  for (const [index, part] of parts.entries()) {
    if (typeof part === "string") continue;
    const replace = (replacement: Part): Part[] => replaceAt(parts, index, replacement);
    if (part.kind === "block") yield* mapIterable(editBlock(part, level), replace);
    else if (level === "expressions") yield* mapIterable(reduceExpression(part), replace);
  }
}

function* reduceExpression(expression: Expression): Iterable<Expression> {
  const constants = [0, 1].map((value) => `((${expression.type})(${value}))`);
  if (constants.includes(printParts(expression.parts))) return;
  for (const constant of constants) yield { ...expression, parts: [constant] };
  for (const operand of collectOperands(expression)) if (operand.type === expression.type) yield operand;
  yield* mapIterable(editParts(expression.parts, "expressions"), (parts) => ({ ...expression, parts }));
}

function collectOperands({ parts }: Expression): Expression[] {
  return parts.flatMap((part) =>
    typeof part !== "string" && part.kind === "expression" ? [part, ...collectOperands(part)] : [],
  );
}

function* reduceLaunch(launch: Launch): Iterable<Launch> {
  const { global, local, offset, m, aliased } = launch;
  if (offset) yield { ...launch, offset: undefined };
  if (launch.bufferOffsets) yield { ...launch, bufferOffsets: undefined };
  if (aliased) yield { ...launch, aliased: false };
  if (m > 0) yield { ...launch, m: m - 1 };
  for (const [axis, size] of global.entries()) {
    const group = local?.[axis] ?? 1;
    for (const smaller of new Set([1, group, Math.ceil(size / 2), size - group])) {
      if (smaller < 1 || smaller >= size) continue;
      const resized = {
        ...launch,
        global: replaceAt(global, axis, smaller),
        local: local && replaceAt(local, axis, Math.min(group, smaller)),
      };
      if (isNonUniform(launch) || !isNonUniform(resized)) yield resized;
    }
  }
}
