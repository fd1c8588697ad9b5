import type { Progress } from "@ndrange/launch/tune";
import { formatMilliseconds } from "@ndrange/launch/units";
import { SingleBar } from "cli-progress";

export interface ProgressBar {
  show(progress: Progress): void;
  stop(): void;
}

const titles: Readonly<Record<Progress["stage"], string>> = { sweep: "Trying", final: "Timing the best again" };

/** On stderr: a bar in a terminal, and a line every few seconds in a log. */
export function createProgressBar(): ProgressBar {
  const bar = new SingleBar({
    format: "{title} [{bar}] {value}/{total}{best}",
    barsize: 20,
    clearOnComplete: true,
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: 5000,
  });
  return {
    show({ stage, done, total, best }): void {
      const payload = { title: titles[stage], best: best ? `, best ${formatMilliseconds(best.time)}` : "" };
      if (!bar.isActive) bar.start(total, done, payload);
      bar.setTotal(total);
      bar.update(done, payload);
    },
    stop: () => bar.stop(),
  };
}
