/** Inlay hints with the sizes of `local` variables, and the hover with a kernel's local memory breakdown. */
import { getOutermostSpan, type Span, type typed } from "@ndrange/compiler";
import type { InlayHint } from "vscode-languageserver";
import {
  describeFit,
  describeUse,
  formatExactSize,
  formatSize,
  summarizeLocalMemory,
} from "../analysis/describe-memory.ts";
import { escapeInlineMarkdown } from "../navigation/describe/markdown.ts";
import { type Analysis, getKnownSize } from "../server/analysis.ts";
import type { KernelSite } from "../server/kernel-sites.ts";
import { toLspPosition } from "../server/locations.ts";
import type { HoverPart } from "./hover-part.ts";

export function createSizeHints({ result, file }: Analysis): InlayHint[] {
  const variables = result.unit.kernels.flatMap(({ localVariables }) => localVariables);
  return variables.flatMap((variable) => {
    const { name, span } = variable;
    const [size, site] = [getKnownSize(variable), getOutermostSpan(span)];
    if (!size || site.file !== file) return [];
    const label = site === span ? formatSize(size) : `${name}: ${formatSize(size)}`;
    const hintPosition = toLspPosition(file, findDeclaratorEnd(site));
    return { position: hintPosition, label, tooltip: `${formatExactSize(size)} of local memory`, paddingLeft: true };
  });
}

/** Returns the offset after any `[...]` suffixes of the name. */
function findDeclaratorEnd({ file: { text }, end }: Span): number {
  let [last, depth] = [end, 0];
  for (let position = end; position < text.length && text[position] !== ";"; position++) {
    if (text[position] === "[") depth++;
    else if (text[position] === "]" && --depth === 0) last = position + 1;
    else if (depth === 0 && !/\s/.test(text.charAt(position))) break;
  }
  return last;
}

/** On a kernel's name, and on the declaration of each of its `local` variables and parameters. */
export function createMemoryHover({ result, file, kernels }: Analysis, offset: number): HoverPart | undefined {
  const containsOffset = (span: Span): boolean => span.file === file && span.start <= offset && offset <= span.end;
  const site = kernels.find(({ span }) => containsOffset(span));
  if (!site) return undefined;
  const definition = result.unit.kernels.find(({ symbol }) => symbol.name === site.name);
  const locals = definition ? [...definition.localVariables, ...definition.parameters.filter(isLocalPointer)] : [];
  const span = [site.nameSpan, ...locals.map((local) => getOutermostSpan(local.span))].find(containsOffset);
  const markdown = span && formatBreakdown(site);
  return span && markdown ? { markdown, span } : undefined;
}

function isLocalPointer({ type }: typed.VariableSymbol): boolean {
  return type.kind === "pointer" && type.space === "local";
}

function formatBreakdown({ memory, isOutdated }: KernelSite): string | undefined {
  if (!memory) return undefined;
  const rows = memory.uses.map((use) => {
    const { size, kind } = describeUse(use);
    return `| \`${use.name}\` | ${size} | ${kind} |`;
  });
  const table = ["| Local memory | Size | |", "|:--|--:|:--|", ...rows].join("\n");
  return [
    `**${escapeInlineMarkdown(summarizeLocalMemory(memory))}**`,
    ...(rows.length > 0 ? [table] : []),
    escapeInlineMarkdown(describeFit(memory)),
    ...(isOutdated ? ["These figures are from before the error."] : []),
  ].join("\n\n");
}
