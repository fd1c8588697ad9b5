import { getOutermostSpan, type Span } from "@ndrange/compiler";
import { describeStandardType, describeSymbol } from "./describe/describe.ts";
import { formatInlineCode } from "./describe/markdown.ts";
import type { IndexedSource } from "./source/indexed-source.ts";
import { findInclusionAt, findWordAt } from "./source/lookup.ts";

export interface Description {
  readonly span: Span;
  readonly markdown: string;
}

export function getDescriptionAt(source: IndexedSource, offset: number): Description | undefined {
  const word = findWordAt(source, offset);
  if (!word) {
    const inclusion = findInclusionAt(source, offset);
    return inclusion && { span: getOutermostSpan(inclusion.span), markdown: formatInlineCode(inclusion.path) };
  }
  const { token, references } = word;
  const markdown = references[0] ? describeSymbol(source, references[0]) : describeStandardType(source, token.text);
  return markdown ? { span: token, markdown } : undefined;
}
