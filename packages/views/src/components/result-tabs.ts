import {
  getLengthOffers,
  type LengthOffer,
  type MemorySummary,
  type RunOutcome,
  type RunSummary,
} from "@ndrange/launch/controller";
import type { Finding } from "ndrange";
import { type ComponentChild, h } from "preact";
import { useContext, useMemo } from "preact/hooks";
import type { SliceSource } from "../hooks/use-slice.ts";
import { useViewSetting, ViewSettings } from "../hooks/use-view-setting.ts";
import type { ImageQuery, ViewHost } from "../model.ts";
import { describeStop } from "../stop-message.ts";
import { BufferView } from "./buffer/buffer-view.ts";
import { revealRow } from "./buffer/table.ts";
import { Comparisons } from "./comparisons.ts";
import { Icon } from "./controls/icon.ts";
import { type Tab, TabList } from "./controls/tab-list.ts";
import { Findings } from "./findings.ts";
import { LengthOfferButton } from "./length-offer.ts";
import { Log } from "./log.ts";
import { LongText } from "./long-text.ts";

interface Props {
  readonly outcome: RunOutcome;
  readonly run: RunSummary;
  /** Whether another run is in progress. */
  readonly isRunning: boolean;
  readonly host: ViewHost;
  onAccept(offer: LengthOffer): void;
}

/** These ids contain a hyphen, so they cannot collide with a buffer name. */
const findingsTab = "check-findings";
const comparisonTab = "device-comparison";
const outputTab = "printf-output";
const warningsTab = "build-warnings";

/** The tabs of a finished run. */
export function ResultTabs({ outcome, run, isRunning, host, onAccept }: Props): ComponentChild {
  const { runs, errors, comparisons } = outcome;
  const offers = getLengthOffers(run);
  const viewSettings = useContext(ViewSettings);
  const [selected, setSelected] = useViewSetting<string>("tab");
  const tabs = createTabs(run, runs.length > 1);
  const tab = tabs.find(({ id }) => id === selected) ?? tabs[0];
  const index = run.memory.findIndex(({ name }) => name === tab?.id);
  const source = useMemo<SliceSource>(
    () => (isRunning ? undefined : (query) => host.slice({ run: runs.indexOf(run), memory: index, query })),
    [host, runs, run, index, isRunning],
  );

  function onReveal(name: string, row: number): void {
    revealRow(viewSettings, name, row);
    setSelected(name);
  }

  function renderTabContent(id: string): ComponentChild {
    const debugFinding = host.debug && ((finding: Finding): void => host.debug?.({ run: runs.indexOf(run), finding }));
    if (id === findingsTab)
      return h(Findings, { findings: run.findings, offers, host, onAccept, onDebug: debugFinding });
    if (id === comparisonTab) return h(Comparisons, { runs, comparisons, onReveal });
    if (id === warningsTab)
      return h(Log, { text: run.buildLog ?? "", label: "Build warnings", testId: "warnings", host });
    if (id === outputTab) return h(LongText, { text: run.printed, label: "printf output", testId: "printed" });
    const memory = run.memory[index] as MemorySummary;
    // Remounts when the element type changes, so that data fetched for one type is not rendered as another.
    const key = `${id} ${memory.element.name} ${memory.element.size}`;
    const onSave =
      host.saveResult &&
      ((image?: ImageQuery): void => host.saveResult?.({ run: runs.indexOf(run), memory: index, name: id, image }));
    const { size } = memory.element;
    const debugElement = (row: number): void =>
      host.debug?.({ run: runs.indexOf(run), lastWrite: { argument: id, byteOffset: row * size, size } });
    const onDebug = host.debug && memory.isWritten ? debugElement : undefined;
    return h(BufferView, { key, memory, launch: run.launch, source, onReveal, onSave, onDebug });
  }

  const failureMessage = run.failure?.code === "ABORTED" ? describeStop(run) : run.failure?.message;
  const hasBugFinding = run.findings.some(({ isBug }) => isBug);
  return h(
    "div",
    { class: "outcome stale", inert: isRunning },
    errors.map(({ device, message }) =>
      h(Log, { text: device ? `Cannot run on ${device}:\n${message}` : message, host }),
    ),
    failureMessage && !hasBugFinding && h(Log, { text: failureMessage, host }),
    offers.map((offer) => offer.message && h(LengthOfferButton, { offer, onAccept })),
    tab && h(TabList, { kind: "tab", label: "Results", tabs, selected: tab.id, onSelect: setSelected }),
    tab && h("div", { class: "tab-panel", role: "tabpanel", "aria-label": tab.title }, renderTabContent(tab.id)),
    !tab && !run.failure && h("p", { class: "empty" }, "The kernel has no buffers and printed nothing."),
  );
}

/** Ordered by relevance. The first tab is the default. */
function createTabs({ device, memory, findings, printed, failure, buildLog }: RunSummary, isCompared: boolean): Tab[] {
  const tabs: Tab[] = [];
  if (isCompared) tabs.push({ id: comparisonTab, label: "Comparison", title: "Comparison of devices" });
  if (findings.length > 0 || (device.id === "check" && !failure)) {
    const label = ["Findings", h("span", { class: "badge" }, findings.length)];
    tabs.push({ id: findingsTab, label, title: "Findings of the check" });
  }
  tabs.push(...memory.filter(({ isWritten }) => isWritten).map(createBufferTab));
  if (printed) tabs.push({ id: outputTab, label: "Output", title: "printf output" });
  tabs.push(...memory.filter(({ isWritten }) => !isWritten).map(createBufferTab));
  if (buildLog)
    tabs.push({
      id: warningsTab,
      label: ["Build", h(Icon, { name: "warning", label: "warnings" })],
      title: "Build warnings",
    });
  return tabs;
}

function createBufferTab({ name, isWritten, check }: MemorySummary): Tab {
  const iconProps = check?.difference
    ? ({ name: "error", label: "not as expected" } as const)
    : ({ name: "pass", label: "as expected" } as const);
  const icon = check && h(Icon, iconProps);
  const title = `${name}, which the kernel ${isWritten ? "writes" : "does not write"}`;
  return { id: name, title, label: [h("span", { class: "name" }, name), icon] };
}
