/** The front end: from source to kernels, with their diagnostics and their interface to the host. */
export * from "./argument-buffer.ts";
export * from "./arrays.ts";
export { type BuildOptions, BuildOptionsError, hasUniformGroups, parseBuildOptions } from "./build-options.ts";
export { isReservedName } from "./checker/named-types.ts";
export type * as typed from "./checker/typed-tree.ts";
export { type CType, formatTypeName, getCTypeSize, getNaturalAlignment } from "./checker/types.ts";
export * from "./compile.ts";
export * from "./features.ts";
export type { FloatSemantics } from "./float-semantics.ts";
export * from "./images.ts";
export * from "./implicit-parameters.ts";
// What the manual's example of a pass imports from here.
export { printProcedure } from "./ir/print.ts";
export { validate } from "./ir/validate.ts";
export * from "./kernel.ts";
export * from "./lower/error.ts";
export { lowerKernels } from "./lower/index.ts";
export { getNamedFields, getStructLayouts } from "./lower/layout.ts";
export { findReachableFunctions } from "./lower/reachability.ts";
export * from "./lru-cache.ts";
export { generalKernel } from "./passes/prepare.ts";
export { Rewriter } from "./passes/rewriter.ts";
export { tokenize } from "./preprocessor/lexer.ts";
export { visitPossibleIncludes } from "./preprocessor/possible-includes.ts";
export { formatTokens } from "./preprocessor/token.ts";
export * from "./printf/buffer.ts";
export * from "./printf/format.ts";
export * from "./sizes.ts";
export { type Diagnostic, Diagnostics, type Fix, type Note } from "./source/diagnostics.ts";
export { joinPath, normalizePath } from "./source/paths.ts";
export { renderDiagnostic, renderDiagnostics } from "./source/render.ts";
export {
  type Expansion,
  getOutermostSpan,
  getSpanLocation,
  joinSpans,
  SourceFile,
  type Span,
} from "./source/source-file.ts";
export { findNearestName } from "./source/spelling.ts";
export { restoreDiagnostics } from "./source/transfer.ts";
export * from "./static-addresses.ts";
export * from "./sub-groups.ts";
export * from "./target.ts";
