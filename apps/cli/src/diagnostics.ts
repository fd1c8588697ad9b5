import { type Diagnostic, renderDiagnostics } from "@ndrange/compiler";
import { formatCount } from "./format.ts";

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length === 0) return;
  const totals = ["warning", "error"].flatMap((severity) => {
    const { length } = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    return length > 0 ? formatCount(length, severity) : [];
  });
  console.error(`${renderDiagnostics(diagnostics)}${totals.join(" and ")} generated.`);
}
