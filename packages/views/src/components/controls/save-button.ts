import { type ComponentChild, h } from "preact";
import { Icon } from "./icon.ts";

interface Props {
  readonly label: string;
  readonly testId: string;
  onClick(): void;
}

/** In a narrow view it shows only its icon. */
export function SaveButton({ label, testId, onClick }: Props): ComponentChild {
  return h(
    "button",
    { type: "button", class: "button", title: label, "aria-label": label, "data-testid": testId, onClick },
    h(Icon, { name: "save" }),
    h("span", { class: "roomy" }, label),
  );
}
