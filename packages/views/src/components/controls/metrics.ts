import { type ComponentChild, h } from "preact";

export interface Metric {
  readonly name: string;
  readonly value: string;
  readonly title?: string;
  readonly tone?: "strong" | "warning";
}

/** Name-value pairs on a wrapping line. */
export function Metrics({
  metrics,
  testId,
}: {
  readonly metrics: readonly Metric[];
  readonly testId: string;
}): ComponentChild {
  const items = metrics.map(({ name, value, title, tone }) =>
    h("div", { class: tone, title }, h("dt", null, name), " ", h("dd", null, value), " "),
  );
  return h("dl", { class: "figures", "data-testid": testId }, items);
}
