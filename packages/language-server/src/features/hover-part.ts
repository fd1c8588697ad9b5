import type { Span } from "@ndrange/compiler";

export interface HoverPart {
  readonly markdown: string;
  readonly span: Span;
}
