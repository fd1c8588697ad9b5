import { statSync } from "node:fs";
import { type Diagnostic, SourceFile, type Span } from "@ndrange/compiler";
import type { Location } from "@ndrange/compiler/ir";
import type { Finding } from "ndrange";
import { readSource } from "./source.ts";

/** Converts a finding to a compiler diagnostic, so that it is shown with its source line. */
export function toDiagnostic(finding: Finding): Diagnostic {
  const { kind, isBug, message, count, location, otherLocation, origin } = finding;
  const otherMessage = kind === "data-race" ? "the other access is here" : "other work-items wait here";
  return {
    severity: isBug ? "error" : "warning",
    message: `${message}${count > 1 ? ` (${count} times)` : ""} [${kind}]`,
    span: createSpanAt(location),
    notes: [
      ...(otherLocation ? [{ message: otherMessage, span: createSpanAt(otherLocation) }] : []),
      ...(origin?.location
        ? [{ message: `'${origin.name}' is declared here`, span: createSpanAt(origin.location) }]
        : []),
    ],
  };
}

/** `#line` can name a file or line that does not exist. The location is then shown with an empty source line. */
function createSpanAt({ file, line, column }: Location): Span {
  const fileText = statSync(file, { throwIfNoEntry: false })?.isFile() ? readSource(file) : "";
  const text = new SourceFile(file, fileText).text.split(/\r\n?|\n/)[line - 1] ?? "";
  const excerpt = new SourceFile(file, `\n${text.padEnd(column)}`);
  excerpt.addLineDirective(0, line);
  return excerpt.createSpan(column, column);
}
