import type { Comparison } from "@ndrange/launch";
import type { RunSummary } from "@ndrange/launch/controller";
import { formatTime } from "@ndrange/launch/units";
import { type ComponentChild, h } from "preact";
import { describeDifferenceCount, formatCount, pluralize } from "../format.ts";
import { Icon } from "./controls/icon.ts";
import { Metrics } from "./controls/metrics.ts";

interface Props {
  readonly runs: readonly RunSummary[];
  readonly comparisons: readonly Comparison[];
  onReveal(name: string, index: number): void;
}

export function Comparisons({ runs, comparisons, onReveal }: Props): ComponentChild {
  function renderComparison({ kind, name, reference, device, difference, isTruncated }: Comparison): ComponentChild {
    const renderItem = (...children: ComponentChild[]): ComponentChild =>
      h("li", { "data-testid": "comparison" }, ...children);
    const buffer = h("span", { class: "name" }, name);
    if (isTruncated)
      return renderItem(h(Icon, { name: "warning" }), h("p", null, buffer, " is truncated, and was not compared"));
    if (!difference)
      return renderItem(h(Icon, { name: "pass" }), h("p", null, buffer, ` agrees on ${reference} and ${device}`));
    const { index, member, expected, actual, ulp } = difference;
    if (kind === "printf") {
      const lines = [
        { name: reference, value: JSON.stringify(expected) },
        { name: device, value: JSON.stringify(actual) },
      ];
      return renderItem(
        h(Icon, { name: "warning" }),
        h("p", null, buffer, ` differs on ${device}, first at line ${formatCount(index + 1)}`),
        h(Metrics, { metrics: lines, testId: "difference" }),
        h("p", { class: "facts" }, pluralize(difference.count, "line differs", "lines differ")),
      );
    }
    const onClick = (): void => onReveal(name, index);
    const metrics = [
      { name: reference, value: expected },
      { name: device, value: actual },
      ...(ulp !== undefined && Number.isFinite(ulp) ? [{ name: "apart by", value: `${formatCount(ulp)} ULP` }] : []),
    ];
    return renderItem(
      h(Icon, { name: "warning" }),
      h(
        "p",
        null,
        buffer,
        ` differs on ${device}, first at `,
        h("button", { type: "button", class: "link name", onClick }, `${name}[${index}]${member}`),
      ),
      h(Metrics, { metrics, testId: "difference" }),
      h("p", { class: "facts" }, describeDifferenceCount(difference)),
    );
  }

  const rows = runs.map(({ device, times, failure }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row", title: device.name }, device.id),
      failure
        ? h("td", { class: "failure", colSpan: 3 }, failure.message)
        : [times.kernel, times.build, times.upload + times.download].map((time) => h("td", null, formatTime(time))),
    ),
  );
  const headings = ["Device", "Kernel", "Build", "Transfers"].map((text) => h("th", { scope: "col" }, text));
  return h(
    "div",
    { class: "comparisons" },
    h("ul", { class: "findings" }, comparisons.map(renderComparison)),
    h("table", { "aria-label": "Times by device" }, h("thead", null, h("tr", null, headings)), h("tbody", null, rows)),
  );
}
