import { type ComponentChild, h } from "preact";
import type { Field } from "../../editing/field.ts";
import { Select } from "../controls/select.ts";
import { TextBox } from "../controls/text-box.ts";

interface Props {
  readonly name: string;
  readonly field: Field;
  readonly edit: string | undefined;
  readonly error: string | undefined;
  onEdit(id: string, text: string | undefined): void;
}

export function FieldInput({ name, field, edit, error, onEdit }: Props): ComponentChild {
  const { id, part, choices } = field;
  const isInferred = field.isInferred && edit === undefined;
  const value = edit ?? field.text;
  const label = [name, part, isInferred && "(inferred)"].filter(Boolean).join(" ");
  const common = { label, value, testId: `field-${id}` };
  const change = (text: string | undefined): void => onEdit(id, text);
  const options = choices && [...choices, ""].map((choice) => [choice, choice || "auto"] as const);
  return h(
    "div",
    {
      class: "field",
      title: isInferred ? "Inferred from the kernel" : undefined,
      "data-part": part,
      "data-origin": isInferred ? "inferred" : edit === undefined ? "given" : "edited",
    },
    part && !field.isSource && h("span", { class: "part", "aria-hidden": true }, part),
    options
      ? h(Select, { ...common, options, onSelect: change })
      : h(TextBox, { ...common, error, placeholder: field.isSource ? part : "auto", onEdit: change }),
  );
}
