import { type ComponentChild, h } from "preact";
import { useSlice } from "../../hooks/use-slice.ts";
import type { BufferProps } from "./members.ts";

interface Props extends BufferProps {
  /** The index of the element under the pointer. */
  readonly index: number | undefined;
  /** Shown before the element's value, or alone if `index` is undefined. */
  readonly text: string;
}

export function Readout({ memory, source, members, columns, index, text }: Props): ComponentChild {
  const span = { start: columns[0] ?? 0, count: columns.length };
  const query = index === undefined ? undefined : ({ kind: "rows", start: index, count: 1, columns: span } as const);
  const { request, response } = useSlice(source, query);
  const values = query && response?.rows[0];
  const member = columns.length === 1 ? members.slots[span.start]?.member : "";
  const value = values && (values.length === 1 ? values[0] : `(${values.join(", ")})`);
  const element = value && `${memory.name}[${request?.start}]${member} = ${value}`;
  const parts = [text, element].filter(Boolean);
  return h("output", { class: "readout", "data-testid": "readout" }, parts.join("  "));
}
