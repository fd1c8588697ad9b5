import {
  type CompileResult,
  type Diagnostics,
  getOutermostSpan,
  type Note,
  type Span,
  type typed,
} from "@ndrange/compiler";
import { type DivergentBarrier, findDivergentBarriers } from "../divergence/index.ts";
import { type CollectiveScope, reachesCollective } from "../group-functions.ts";

/** Warns once at each barrier, or call that leads to one, under a condition that depends on the work-item. */
export function warnOfDivergentBarriers(result: CompileResult, diagnostics: Diagnostics): void {
  for (const scope of ["group", "sub-group"] as const) warnInScope(result, diagnostics, scope);
}

function warnInScope(result: CompileResult, diagnostics: Diagnostics, scope: CollectiveScope): void {
  const { functions } = result.unit;
  const called = new Set(functions.flatMap(({ callees }) => [...callees.keys()]));
  const errors = result.diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ span }) => getOutermostSpan(span));
  const roots = functions
    .filter((each) => (each.symbol.isKernel || !called.has(each.symbol)) && reachesCollective(each, scope))
    // With a missing brace, a barrier may appear to be under an unrelated condition.
    .filter(({ body }) => !errors.some((error) => containsError(body.span, error)));
  const reported = new Set<typed.Expression>();
  for (const found of findDivergentBarriers(roots, scope)) {
    const site = found.call ?? found.barrier;
    if (!reported.has(site))
      diagnostics.reportAdvisory(site.span, formatMessage(found, scope), { notes: createNotes(found) });
    reported.add(site);
  }
}

function containsError(body: Span, { file, start }: Span): boolean {
  const outer = getOutermostSpan(body);
  return outer.file === file && outer.start <= start && (start <= outer.end || outer.file.text[outer.end - 1] !== "}");
}

function formatMessage({ barrier, call }: DivergentBarrier, scope: CollectiveScope): string {
  const subject = call ? `'${barrier.name}' in '${call.callee.name}'` : `'${barrier.name}'`;
  return `${subject} may not be reached by all work-items of the ${scope}`;
}

function createNotes({ barrier, call, condition, source, jump }: DivergentBarrier): Note[] {
  const notes = [{ message: `this condition depends on '${source.name}'`, span: condition }];
  if (jump) notes.push({ message: `some work-items take this '${jump.kind}'`, span: jump.span });
  if (call) notes.push({ message: `'${barrier.name}' is called here`, span: barrier.span });
  return notes;
}
