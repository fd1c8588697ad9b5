import { type ComponentChild, h } from "preact";

export type IconName =
  | "run"
  | "stop"
  | "save"
  | "pass"
  | "error"
  | "warning"
  | "stopped"
  | "running"
  | "chevron"
  | "zoomIn"
  | "zoomOut"
  | "fit";

const circle = "M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13z";
const magnifier = "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9zM10.3 10.3l3.7 3.7M5 7h4";

/** Inline SVG paths, so that the view loads no icon font. */
const paths: Readonly<Record<IconName, string>> = {
  run: "M4.5 2.5v11l8.5-5.5z",
  stop: "M3.5 3.5h9v9h-9z",
  save: "M2.5 2.5h9l2 2v9h-11zM5 2.5v3h5v-3M4.5 13.5v-4.5h7v4.5",
  pass: `${circle}M5 8.2l2.2 2.2l3.8-4.4`,
  error: `${circle}M5.7 5.7l4.6 4.6M10.3 5.7l-4.6 4.6`,
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.4v.2",
  stopped: `${circle}M6 6h4v4h-4z`,
  running: "M8 1.5a6.5 6.5 0 0 1 6.5 6.5a6.5 6.5 0 0 1-6.5 6.5a6.5 6.5 0 0 1-6.5-6.5",
  chevron: "M6 3.5l4.5 4.5l-4.5 4.5",
  zoomIn: `${magnifier}M7 5v4`,
  zoomOut: magnifier,
  fit: "M2.5 6v-3.5h3.5M10 2.5h3.5v3.5M13.5 10v3.5h-3.5M6 13.5h-3.5v-3.5",
};

/** Without a `label`, the icon is decorative and hidden from screen readers. */
export function Icon({ name, label }: { readonly name: IconName; readonly label?: string }): ComponentChild {
  const ariaAttributes = label ? { role: "img" as const, "aria-label": label } : { "aria-hidden": true };
  return h(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 16 16", ...ariaAttributes },
    h("path", { d: paths[name] }),
  );
}
