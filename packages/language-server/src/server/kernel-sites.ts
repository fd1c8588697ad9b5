/** The locations and local memory of a document's kernels, preserved while the text does not compile. */
import { getOutermostSpan, lowerKernels, type SourceFile, type Span, type typed } from "@ndrange/compiler";
import type { SourceAnalysis } from "../analysis/analyze.ts";
import { type KernelMemory, measureKernels } from "../analysis/local-memory.ts";
import { isOverhead, type Overheads } from "../analysis/lowering.ts";
import { type Analysis, getKnownSize, isError } from "./analysis.ts";

export interface KernelSite {
  readonly name: string;
  /** The whole definition. */
  readonly span: Span;
  readonly nameSpan: Span;
  readonly memory: KernelMemory | undefined;
  /** True if an error prevents measurement, so `memory` is from an earlier version. */
  readonly isOutdated: boolean;
}

export function computeKernelSites(
  analysis: SourceAnalysis,
  inclusions: readonly SourceFile[],
  overheads: Overheads,
  previous: Analysis | undefined,
): KernelSite[] {
  const { result, target } = analysis;
  const errors = result.diagnostics.filter(isError).map(({ span }) => getOutermostSpan(span));
  const before = new Map(previous?.target === target ? previous.kernels.map((site) => [site.name, site.memory]) : []);
  const located = locateKernels(analysis).filter(({ span }) => inclusions.includes(span.file));
  const unit = { ...result.unit, kernels: located.map(({ kernel }) => kernel).filter(isSized) };
  const kernels = result.kernels ?? lowerKernels(unit, target.target, result.buildOptions);
  const measured = new Map(
    measureKernels({ ...result, kernels }, target, overheads).map((each) => [each.kernel, each]),
  );
  const sites = located.map(({ kernel: { symbol }, span }): KernelSite => {
    const { name } = symbol;
    const [fresh, earlier] = [measured.get(name), before.get(name)];
    // The parser drops an incomplete declaration.
    const hasLostDeclaration =
      countDeclarations(fresh) < countDeclarations(earlier) && errors.some((error) => containsSpan(span, error));
    const memory = hasLostDeclaration ? earlier : (fresh ?? earlier);
    return { name, span, nameSpan: getOutermostSpan(symbol.span), memory, isOutdated: memory !== fresh };
  });
  const [file] = inclusions;
  if (errors.length === 0 || !previous || !file) return sites;
  const names = new Set(sites.map(({ name }) => name));
  const hidden = remapPreviousSites(previous, file).filter(({ name }) => !names.has(name));
  return [...sites, ...hidden.map((site) => ({ ...site, memory: before.get(site.name) }))].sort(
    (a, b) => a.span.start - b.span.start,
  );
}

function countDeclarations(memory: KernelMemory | undefined): number {
  return memory?.uses.filter((use) => !isOverhead(use)).length ?? 0;
}

/** The typed tree has spans only for a kernel's name and body, so scan back to the end of the previous declaration. */
function locateKernels({ result }: SourceAnalysis): { kernel: typed.FunctionDefinition; span: Span }[] {
  const tokens = result.preprocessed.tokens;
  let index = 0;
  return result.unit.kernels.map((kernel) => {
    const name = getOutermostSpan(kernel.symbol.span);
    index = Math.max(index, (tokens as readonly Span[]).indexOf(kernel.symbol.span, index));
    let { start } = name;
    for (let at = index - 1, token = tokens[at]; token; token = tokens[--at]) {
      const origin = getOutermostSpan(token);
      if (token.text === ";" || token.text === "}" || token.kind === "pragma" || origin.file !== name.file) break;
      start = Math.min(start, origin.start);
    }
    const body = getOutermostSpan(kernel.body.span);
    return { kernel, span: name.file.createSpan(start, body.file === name.file ? body.end : name.end) };
  });
}

function containsSpan({ file, start, end }: Span, inner: Span): boolean {
  return inner.file === file && start <= inner.start && inner.start <= end;
}

/** An error can leave a variable without a size or a pointer without a space. */
function isSized({ localVariables, parameters }: typed.FunctionDefinition): boolean {
  const hasSpace = ({ type }: typed.VariableSymbol): boolean =>
    type.kind !== "pointer" || (type.space !== "private" && type.space !== "generic");
  return localVariables.every(getKnownSize) && parameters.every(hasSpace);
}

/** The previous kernels whose names are outside the edited range, with their spans remapped to `file`. */
function remapPreviousSites({ file: old, kernels }: Analysis, file: SourceFile): KernelSite[] {
  const [a, b] = [old.text, file.text];
  const shorter = Math.min(a.length, b.length);
  let [prefixLength, suffixLength] = [0, 0];
  while (prefixLength < shorter && a[prefixLength] === b[prefixLength]) prefixLength++;
  while (prefixLength + suffixLength < shorter && a[a.length - 1 - suffixLength] === b[b.length - 1 - suffixLength])
    suffixLength++;
  const remapOffset = (offset: number): number =>
    offset >= a.length - suffixLength ? offset + b.length - a.length : Math.min(offset, prefixLength);
  const remapSpan = ({ start, end }: Span): Span => file.createSpan(remapOffset(start), remapOffset(end));
  return kernels
    .filter(({ nameSpan }) => nameSpan.end <= prefixLength || nameSpan.start >= a.length - suffixLength)
    .map((site) => {
      const start = remapOffset(site.nameSpan.start);
      const nameSpan = file.createSpan(start, start + site.nameSpan.end - site.nameSpan.start);
      return { ...site, span: remapSpan(site.span), nameSpan, isOutdated: true };
    })
    .filter(({ nameSpan: { start, end } }) => !/\w/.test(b.charAt(start - 1) + b.charAt(end)));
}
