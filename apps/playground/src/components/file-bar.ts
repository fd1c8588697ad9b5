import { type ComponentChild, h } from "preact";
import type { Problems } from "../editor/diagnostics.ts";
import type { Playground } from "../playground.ts";

export function FileBar({ playground }: { readonly playground: Playground }): ComponentChild {
  const { example, problems, isEdited, canUndoReset, warning } = playground.state;
  const tone = problems?.errors ? "error" : problems?.warnings ? "warning" : "pass";
  // Reset and Undo reset are one button, so that it keeps the focus. A double click must not do both.
  const resetAttributes = {
    title: isEdited ? "Restore the example's source, options and arguments" : "Restore your edits",
    onClick: ({ detail: clickCount }: MouseEvent) =>
      clickCount <= 1 && (isEdited ? playground.reset() : playground.undoReset()),
  };
  const shareAttributes = { title: "Copy a link to this kernel and its arguments", onClick: () => playground.share() };
  const problemsAttributes = {
    class: `problems ${tone}`,
    "data-testid": "problems",
    onClick: () => playground.editor.showProblems(),
  };
  return [
    h("b", null, example.launch.source),
    h("button", { type: "button", ...shareAttributes }, "Share"),
    (isEdited || canUndoReset) &&
      h("button", { type: "button", ...resetAttributes }, isEdited ? "Reset" : "Undo reset"),
    warning && h("span", { class: "warning", role: "alert" }, warning),
    problems && h("button", { type: "button", ...problemsAttributes }, summarizeProblems(problems)),
  ];
}

function summarizeProblems({ errors, warnings }: Problems): string {
  const parts = Object.entries({ error: errors, warning: warnings }).filter(([, count]) => count > 0);
  return parts.map(([noun, count]) => `${count} ${noun}${count === 1 ? "" : "s"}`).join(", ") || "No problems";
}
