import { type ComponentChild, h } from "preact";
import { Icon } from "./icon.ts";

interface Props {
  readonly label: string;
  readonly testId: string;
  readonly options: readonly (readonly [value: string, label: string])[];
  readonly value: string;
  onSelect(value: string): void;
}

export function Select({ label, testId, options, value, onSelect }: Props): ComponentChild {
  const onChange = (event: Event): void => onSelect((event.target as HTMLSelectElement).value);
  return h(
    "span",
    { class: "select" },
    h(
      "select",
      { value, onChange, "aria-label": label, "data-testid": testId },
      options.map(([value, text]) => h("option", { value }, text)),
    ),
    h(Icon, { name: "chevron" }),
  );
}
