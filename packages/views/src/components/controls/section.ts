import { type ComponentChild, type ComponentChildren, h } from "preact";
import { Icon } from "./icon.ts";

interface Props {
  readonly title: string;
  /** Shown beside the title, so it stays visible when the section is collapsed. */
  readonly note?: ComponentChild;
  readonly testId?: string;
  readonly children?: ComponentChildren;
}

export function Section({ title, note, testId, children }: Props): ComponentChild {
  return h(
    "details",
    { class: "section", open: true, "data-testid": testId },
    h("summary", null, h(Icon, { name: "chevron" }), h("h2", null, title), h("span", { class: "note" }, note)),
    h("div", { class: "section-body" }, children),
  );
}
