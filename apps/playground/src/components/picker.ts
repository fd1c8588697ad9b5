import { type ComponentChild, h } from "preact";

export interface Choice {
  readonly value: string;
  readonly label: string;
  readonly title?: string;
  readonly disabled?: boolean;
}

interface Props {
  readonly label: string;
  readonly choices: readonly Choice[];
  readonly value: string | undefined;
  onSelect(value: string): void;
}

export function Picker({ label, choices, value, onSelect }: Props): ComponentChild {
  const onChange = (event: Event): void => onSelect((event.target as HTMLSelectElement).value);
  return h(
    "label",
    { class: "picker" },
    h("span", null, label),
    h(
      "select",
      { value, onChange, "aria-label": label, disabled: choices.length === 0 },
      choices.map(({ label, ...attributes }) => h("option", { key: attributes.value, ...attributes }, label)),
    ),
  );
}
