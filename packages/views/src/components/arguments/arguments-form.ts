import { type ComponentChild, h } from "preact";
import type { Draft } from "../../editing/draft.ts";
import type { Row } from "../../editing/field.ts";
import type { Form } from "../../editing/form.ts";
import { Section } from "../controls/section.ts";
import { FieldInput } from "./field-input.ts";

interface Props {
  readonly form: Form;
  readonly draft: Draft;
  onEdit(id: string, text: string | undefined): void;
  onRun(): void;
}

export function ArgumentsForm({ form, draft: { texts, submitted }, onEdit, onRun }: Props): ComponentChild {
  function renderRow({ name, typeName, fields }: Row, kind: "size" | "parameter"): ComponentChild {
    const isInferred = fields.every(({ id, isInferred }) => isInferred && !texts.has(id));
    const inputs = fields.map((field) =>
      h(FieldInput, {
        key: field.id,
        name,
        field,
        edit: texts.get(field.id),
        error: form.errors.get(field.id),
        onEdit,
      }),
    );
    return h(
      "div",
      { key: name, class: `argument ${kind}`, role: "group", "aria-label": `${name} ${typeName}`.trim() },
      h(
        "div",
        { class: "caption" },
        h("span", { class: "name", title: name }, name),
        h("span", { class: "type", title: typeName }, typeName),
        h("span", { class: "origin" }, isInferred && "inferred"),
      ),
      h("div", { class: "fields" }, inputs),
    );
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    onRun();
  }

  return h(
    Section,
    {
      title: "Arguments",
      note: texts.size > 0 && texts !== submitted && form.errors.size === 0 && "Edited. Press Enter to run.",
    },
    h(
      "div",
      { class: "arguments", onKeyDown },
      h(
        "div",
        { class: "sizes" },
        form.sizes.map((row) => renderRow(row, "size")),
      ),
      form.args.map((row) => renderRow(row, "parameter")),
    ),
  );
}
