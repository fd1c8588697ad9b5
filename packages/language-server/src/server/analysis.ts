import {
  type CompileOptions,
  type Diagnostic,
  getCTypeSize,
  getOutermostSpan,
  type SourceFile,
  type Span,
  type typed,
} from "@ndrange/compiler";
import type { SourceAnalysis } from "../analysis/analyze.ts";
import type { KernelSite } from "./kernel-sites.ts";

/** The analysis of one version of an open document. A header is compiled as part of a file that includes it. */
export interface Analysis extends SourceAnalysis {
  readonly uri: string;
  readonly version: number;
  /** The document within `result`: the main file, or a header's first inclusion. */
  readonly file: SourceFile;
  /** A header that has no guard may be included more than once. */
  readonly inclusions: readonly SourceFile[];
  /** The main file's text. With `options` it compiles to `result` again. */
  readonly source: string;
  readonly options: CompileOptions;
  /** The kernels that the document defines, including those hidden by a syntax error. */
  readonly kernels: readonly KernelSite[];
}

/** Maps `span` to the macro invocation or `#include` in one of `inclusions` that it originates from. */
export function findSiteInFiles(inclusions: readonly SourceFile[], span: Span): Span | undefined {
  let site: Span | undefined = getOutermostSpan(span);
  while (site && !inclusions.includes(site.file))
    site = site.file.includedFrom && getOutermostSpan(site.file.includedFrom);
  return site;
}

/** Undefined where an error has left the variable without a type or a length. */
export function getKnownSize({ type }: typed.VariableSymbol): number | undefined {
  let element = type;
  while (element.kind === "array") element = element.element;
  return (element.kind !== "error" && getCTypeSize(type)) || undefined;
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}
