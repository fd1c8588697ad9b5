import { type ComponentChild, h } from "preact";

export function DebugButton({ onClick }: { onClick(): void }): ComponentChild {
  return h("button", { type: "button", class: "link", "data-testid": "debug", onClick }, "Debug this work-item");
}
