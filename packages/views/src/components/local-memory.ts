import type { RunSummary } from "@ndrange/launch/controller";
import { formatBytes } from "@ndrange/launch/units";
import { type ComponentChild, h } from "preact";
import { pluralize } from "../format.ts";
import { Section } from "./controls/section.ts";

const kindNotes = { variable: "", argument: "argument", overhead: "added by the compiler" } as const;

type Props = RunSummary["localMemory"] & { readonly title?: string };

/** An argument of size 0 has not been specified yet. */
export function LocalMemory({ uses, size, limit, driverSize, title = "Local memory" }: Props): ComponentChild {
  const exceedsLimit = size > limit;
  const usageText =
    `${formatBytes(size)} of ${formatBytes(limit)} ` +
    `(${((100 * size) / limit).toFixed(size < limit / 100 ? 1 : 0)}%)`;
  const toPercentage = (bytes: number): string => `${(100 * bytes) / Math.max(size, limit)}%`;
  const segments = uses.map(({ name, size }) =>
    h("span", { title: `${name}: ${pluralize(size, "byte")}`, style: { width: toPercentage(size) } }),
  );
  const legend = uses.map(({ kind, name, size }) =>
    h(
      "li",
      null,
      h("span", { class: "swatch" }),
      h("span", { class: "name" }, name),
      h("span", { class: "type" }, size > 0 ? kindNotes[kind] : "sized by the launch"),
      size > 0 && h("span", { title: pluralize(size, "byte") }, formatBytes(size)),
    ),
  );
  const meter = {
    role: "meter" as const,
    "aria-label": title,
    "aria-valuemax": limit,
    "aria-valuenow": Math.min(size, limit),
    "aria-valuetext": usageText,
  };
  return h(
    Section,
    {
      title,
      testId: "local-memory",
      note: h("span", { class: exceedsLimit ? "failure" : undefined }, usageText),
    },
    h(
      "div",
      { class: "meter series", ...meter },
      segments,
      exceedsLimit && h("i", { class: "excess", style: { left: toPercentage(limit) } }),
    ),
    exceedsLimit && h("p", { class: "failure" }, `${formatBytes(size - limit)} over the device's limit.`),
    h("ul", { class: "uses series" }, legend),
    driverSize !== undefined &&
      h("p", null, `The driver reports ${pluralize(driverSize, "byte")}, against ${pluralize(size, "byte")} above.`),
  );
}
