import { expect, test } from "vitest";
import * as navigation from "../../src/navigation/index.ts";
import { cpu, wrapInKernel } from "./support.ts";

const completeSource = `enum mode { A, B = 2 }; struct node { global struct node *next; };\r
#if defined(X) // é\r
#pragma unroll \\\r
  2
#endif
${wrapInKernel(`item two = { .count = sizeof(item), { 1, 2, 3, 4 } }; /* note */
  for (int i = 0; i < LARGER(one.count, B); i++) { FIRST(items).color.xy = clamp(v2, (float2)(0, 1), v8.s01); }
  switch (one.bits) { case A: goto end; default: printf("%d", ({ int t = 1; t; })); }
  do two = make(1, one.real ? 2 : 3); while (_Generic(v2, float2: 0)); end: ;`)}`;

/** Editors require a non-empty name and a `nameSpan` inside `span`. */
function isWellFormed({ name, span, nameSpan, children }) {
  return name !== "" && span.start <= nameSpan.start && nameSpan.end <= span.end && children.every(isWellFormed);
}

test("every request is answered for truncated text and text with a deleted range", () => {
  for (let offset = 0; offset <= completeSource.length; offset++) {
    for (const rest of ["", completeSource.slice(offset + 1 + (offset % 23))]) {
      const text = completeSource.slice(0, offset) + rest;
      const source = new navigation.IndexedSource(text, { target: cpu });
      const spans = [
        navigation.getDescriptionAt(source, offset)?.span ?? [],
        navigation.findDefinitions(source, offset),
        navigation.findTypeDefinitions(source, offset),
        navigation.findReferences(source, offset).map(({ span }) => span),
      ].flat();
      expect(
        spans.filter(({ start, end }) => !(start >= 0 && start < end && end <= text.length)),
        text,
      ).toEqual([]);
      expect(navigation.getOutline(source).every(isWellFormed), text).toBe(true);
      const labels = navigation.getCompletions(source, offset).items.map(({ label }) => label);
      expect(new Set(labels).size, text).toBe(labels.length);
      const help = navigation.getSignatureHelp(source, offset);
      if (help) expect(help.signatures[help.activeSignature], text).toBeDefined();
    }
  }
});
