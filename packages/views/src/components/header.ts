import { getKernelTitle, getVerdict, type RunState, type RunSummary, type Verdict } from "@ndrange/launch/controller";
import { formatTime } from "@ndrange/launch/units";
import { type ComponentChild, h } from "preact";
import { formatCount, formatSizes, getBaseName, pluralize } from "../format.ts";
import type { ViewHost } from "../model.ts";
import { Icon, type IconName } from "./controls/icon.ts";
import { Metrics } from "./controls/metrics.ts";
import { SaveButton } from "./controls/save-button.ts";
import { Select } from "./controls/select.ts";

interface Props {
  readonly state: RunState;
  /** The displayed runs. While a new run is in progress, these are the previous ones. */
  readonly runs: readonly RunSummary[];
  readonly run: RunSummary | undefined;
  readonly host: Pick<ViewHost, "stop" | "reveal">;
  onSelectRun(index: number): void;
  onRun(): void;
  readonly onSave: (() => void) | undefined;
}

export function Header({ state, runs, run, host, onSelectRun, onRun, onSave }: Props): ComponentChild {
  const { subject, launch, launchFile, start, outcome, notices = [] } = state;
  const isRunning = state.status === "running";
  const isOutdated = state.isOutdated && !isRunning;
  const [icon, statusText] = isOutdated ? (["warning", "Out of date"] as const) : getStatusLabel(state);
  const hasFailed = state.status === "done" && (outcome?.errors.length || runs.some(({ failure }) => failure));
  const status = {
    role: "status" as const,
    "data-testid": "status",
    "data-status": hasFailed ? "failed" : state.status,
  };
  const kernel = getKernelTitle(state);
  const file = subject.kernel ? subject.path : (launch?.source ?? subject.path);
  const requestedDevices = state.devices.join(" and ") || start?.device.id;

  /** The second click of a double click would undo the first, because the button has changed its action. */
  function onPrimaryClick({ detail: clickCount }: MouseEvent): void {
    if (clickCount > 1) return;
    if (isRunning) host.stop?.();
    else onRun();
  }

  return h(
    "header",
    null,
    h(
      "div",
      { class: "title" },
      h("h1", { title: kernel }, kernel),
      h("span", { class: "file", title: file }, getBaseName(file)),
      // Run and Stop are one button, so that it keeps the focus.
      host.stop &&
        h(
          "button",
          {
            type: "button",
            class: "button primary",
            "data-testid": isRunning ? "stop" : "run",
            onClick: onPrimaryClick,
          },
          h(Icon, { name: isRunning ? "stop" : "run" }),
          isRunning ? "Stop" : "Run again",
        ),
      onSave && h(SaveButton, { label: "Save as launch file", testId: "save", onClick: onSave }),
    ),
    h(
      "div",
      { class: "facts" },
      h("span", { class: "status", ...status }, h(Icon, { name: icon }), statusText),
      isOutdated && h("span", null, "The source or an input has changed since this run."),
      isRunning
        ? h("span", { "data-testid": "device" }, requestedDevices)
        : run && renderDevice(run, runs, onSelectRun),
      run && h("span", { class: "stale" }, formatWorkSizes(run)),
      launchFile && renderLaunchFile(launchFile, host),
    ),
    run && h("div", { class: "stale" }, renderTimes(run)),
    notices.map((notice) => h("p", { class: "status", "data-testid": "notice" }, h(Icon, { name: "warning" }), notice)),
    isRunning && h("div", { class: "progress", role: "progressbar", "aria-label": "Running" }),
  );
}

type StatusLabel = readonly [IconName, string];

const verdictLabels: Readonly<Record<Exclude<Verdict, "bugs" | "failed">, StatusLabel>> = {
  unexpected: ["error", "Not as expected"],
  "devices-differ": ["warning", "Devices differ"],
  "devices-agree": ["pass", "Devices agree"],
  expected: ["pass", "As expected"],
  finished: ["pass", "Finished"],
};

function getStatusLabel({ status, outcome }: RunState): StatusLabel {
  if (status === "running") return ["running", "Running"];
  if (status === "stopped") return ["stopped", "Stopped"];
  if (!outcome) return ["error", "Failed"];
  const verdict = getVerdict(outcome);
  if (verdict === "bugs") {
    const bugs = outcome.runs.flatMap(({ findings }) => findings).filter(({ isBug }) => isBug);
    return ["error", `${pluralize(bugs.length, "bug")} found`];
  }
  if (verdict !== "failed") return verdictLabels[verdict];
  const devices = outcome.errors.flatMap(({ device }) => device ?? []);
  return ["error", devices.length > 0 ? `Failed on ${devices.join(" and ")}` : "Failed"];
}

function renderLaunchFile(file: string, host: Pick<ViewHost, "reveal">): ComponentChild {
  const onClick = (): void => host.reveal?.({ file, line: 1, column: 1 });
  const link = h("button", { type: "button", class: "link", title: file, onClick }, getBaseName(file));
  return h("span", { "data-testid": "launch-file" }, "from ", link);
}

function renderDevice(run: RunSummary, runs: readonly RunSummary[], onSelect: (index: number) => void): ComponentChild {
  const describeDevice = ({ device }: RunSummary): string => `${device.id} (${device.name})`;
  if (runs.length === 1) return h("span", { "data-testid": "device" }, describeDevice(run));
  return h(Select, {
    label: "Device shown",
    testId: "device",
    options: runs.map((deviceRun, index) => [String(index), describeDevice(deviceRun)] as const),
    value: String(runs.indexOf(run)),
    onSelect: (index) => onSelect(Number(index)),
  });
}

function formatWorkSizes({ launch: { global, local } }: RunSummary): string {
  return `${global?.map(formatCount).join(" × ")} work-items${local ? ` in groups of ${formatSizes(local)}` : ""}`;
}

function renderTimes({ times, failure }: RunSummary): ComponentChild {
  const build = { name: "Build", value: formatTime(times.build) };
  const first = { name: "First launch", value: formatTime(times.firstLaunch), title: "Includes generating the code" };
  const metrics = [
    { name: "Kernel", value: formatTime(times.kernel), tone: "strong" as const },
    ...(times.firstLaunch === times.kernel ? [] : [first]),
    build,
    { name: "Upload", value: formatTime(times.upload) },
    { name: "Download", value: formatTime(times.download) },
  ];
  return h(Metrics, { testId: "times", metrics: failure ? [build] : metrics });
}
