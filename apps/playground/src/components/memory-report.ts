import { targetChoices } from "@ndrange/language-server/protocol";
import { LocalMemory } from "@ndrange/views";
import { type ComponentChild, h } from "preact";
import type { Playground } from "../playground.ts";
import { Picker } from "./picker.ts";

export function MemoryReport({ playground }: { readonly playground: Playground }): ComponentChild {
  const { target, report, memory } = playground.state;
  const kernelsWithLocalMemory = memory.filter(({ uses }) => uses.length > 0);
  const isStale = !report?.kernels;
  const note =
    report?.failure ??
    (isStale ? "Waiting for code that compiles" : kernelsWithLocalMemory.length === 0 && "None used");
  return [
    h(
      "header",
      null,
      h("h2", null, "Local memory"),
      h("span", { class: "note" }, report && note),
      h(Picker, {
        label: "Target",
        choices: targetChoices.map(({ name, label, description }) => ({ value: name, label, title: description })),
        value: target,
        onSelect: (name) => playground.selectTarget(name),
      }),
    ),
    h(
      "div",
      { class: "ndrange", "data-testid": "report", "data-stale": isStale },
      kernelsWithLocalMemory.map(({ kernel, uses, size, limit }) =>
        h(LocalMemory, { key: kernel, title: kernel, uses, size, limit }),
      ),
    ),
  ];
}
