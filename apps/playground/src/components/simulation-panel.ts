import { Log, type ViewHost } from "@ndrange/views";
import { type ComponentChild, h } from "preact";
import type { Scene, SimulationStats } from "../simulation/simulator.ts";

export interface SimulationState {
  readonly scene: Scene;
  readonly status: "running" | "paused" | "stopped" | "failed";
  readonly stats?: SimulationStats;
  readonly message?: string;
  readonly isOutdated?: boolean;
}

interface Props {
  readonly state: SimulationState;
  readonly host: Pick<ViewHost, "reveal">;
  onPause(isPaused: boolean): void;
}

/** Reuses the CSS classes of the results view, for a consistent appearance. */
export function SimulationPanel({ state, host, onPause }: Props): ComponentChild {
  const { scene, status, stats, message, isOutdated } = state;
  const isActive = status === "running" || status === "paused";
  const pauseAttributes = { type: "button" as const, class: "button", onClick: () => onPause(status === "running") };
  const details = stats
    ? [
        stats.device,
        `${stats.stars.toLocaleString("en")} stars`,
        stats.isReadBack ? "read back and drawn on a 2-D canvas" : "drawn from the GPUBuffer, with no read-back",
      ]
    : [scene.device];
  return h(
    "div",
    { class: "ndrange" },
    h(
      "header",
      null,
      h(
        "div",
        { class: "title" },
        h("h1", null, scene.kernel),
        h("span", { class: "file" }, scene.file),
        h("b", { class: "rate", "data-testid": "rate" }, formatFrameRate(state)),
        isActive && h("button", pauseAttributes, status === "running" ? "Pause" : "Resume"),
      ),
      h(
        "div",
        { class: "facts", "data-testid": "facts" },
        details.map((detail) => h("span", null, detail)),
        isOutdated && h("b", null, "Out of date: press Run to use your edits."),
      ),
    ),
    message !== undefined && h(Log, { text: message, host }),
    h("canvas", { role: "img", "aria-label": "Two galaxies in motion", hidden: status === "failed" }),
  );
}

function formatFrameRate({ status, stats }: SimulationState): string {
  if (status !== "running") return { paused: "Paused", stopped: "Stopped", failed: "Failed" }[status];
  const rate = stats?.framesPerSecond;
  return rate === undefined ? "Starting…" : `${rate.toFixed(rate < 10 ? 1 : 0)} fps`;
}
