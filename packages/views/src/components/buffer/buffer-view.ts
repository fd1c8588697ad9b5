import type { Launch } from "@ndrange/launch";
import type { MemorySummary } from "@ndrange/launch/controller";
import { formatBytes } from "@ndrange/launch/units";
import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount, formatNumber } from "../../format.ts";
import { type DisplayMode, getDefaultMode, inferShape } from "../../geometry/shape.ts";
import { useSlice } from "../../hooks/use-slice.ts";
import { useViewSetting } from "../../hooks/use-view-setting.ts";
import type { Statistics } from "../../model.ts";
import { type Metric, Metrics } from "../controls/metrics.ts";
import { Select } from "../controls/select.ts";
import { TabList } from "../controls/tab-list.ts";
import { ExpectationResult } from "./expectation-result.ts";
import { ImageView } from "./image-view.ts";
import { type BufferProps, getElementMembers } from "./members.ts";
import { Plot } from "./plot.ts";
import { Table } from "./table.ts";

interface Props extends Pick<BufferProps, "memory" | "source" | "onSave" | "onDebug"> {
  readonly launch: Launch;
  onReveal(name: string, index: number): void;
}

const modes = [
  { id: "table", label: "Table" },
  { id: "plot", label: "Plot" },
  { id: "image", label: "Image" },
];

export function BufferView({ memory, launch, source, onReveal, onSave, onDebug }: Props): ComponentChild {
  const { name, element, length, format, check } = memory;
  const members = useMemo(() => getElementMembers(memory), [memory]);
  const { slots, areLanes } = members;
  const [mode = getDefaultMode(memory, launch), setMode] = useViewSetting<DisplayMode>(`${name} mode`);
  const [selectedMember, setSelectedMember] = useViewSetting<string>(`${name} member`);

  // Image mode can show all lanes at once only if they form a color.
  const showsAllLanes = areLanes && (mode !== "image" || members.color !== undefined);
  const column = slots.findIndex(({ member }) => member === selectedMember);
  const columns = column < 0 && showsAllLanes ? [...slots.keys()] : [Math.max(column, 0)];
  const options = slots.map(({ member }) => [member, member] as const);
  const statistics = useSlice(source, { kind: "statistics", columns });
  const member = columns.length > 1 ? "" : (slots[columns[0] as number]?.member ?? "");
  const isFloat = columns.some((columnIndex) => slots[columnIndex]?.type.isFloat);
  const metrics = [
    ...(member ? [{ name: "of", value: member }] : []),
    ...getStatisticsMetrics(statistics.response, isFloat),
  ];

  const controls = [
    h(TabList, {
      kind: "mode",
      label: "Show as",
      tabs: modes,
      selected: mode,
      onSelect: (id) => setMode(id as DisplayMode),
    }),
    slots.length > 1 &&
      h(Select, {
        label: "Member",
        testId: "member",
        options: showsAllLanes ? [["", mode === "image" ? "colour" : "all lanes"], ...options] : options,
        value: member,
        onSelect: setSelectedMember,
      }),
  ];
  const bufferProps = { memory, source, members, columns, onSave, onDebug };
  const renderView = {
    table: () => h(Table, bufferProps),
    plot: () => h(Plot, bufferProps),
    image: () => h(ImageView, { ...bufferProps, inferredShape: inferShape(memory, launch) }),
  }[mode];

  return h(
    "div",
    { class: "buffer" },
    check && h(ExpectationResult, { name, difference: check.difference, onReveal }),
    h("div", { class: "toolbar shared" }, controls),
    renderView(),
    h(
      "footer",
      null,
      statistics.error
        ? h("span", { class: "failure", role: "alert" }, statistics.error)
        : h(Metrics, { testId: "statistics", metrics }),
      h(
        "span",
        { class: "facts" },
        h("span", null, `${formatCount(length)} × ${format ? `${format.order} ${format.type}` : element.name}`),
        h("span", null, formatBytes(length * Math.max(1, element.size))),
        h("span", { "data-testid": "placement" }, formatPlacement(memory)),
        h("span", null, memory.isWritten ? "written" : "not written"),
        onSave &&
          h(
            "button",
            { type: "button", class: "link", "data-testid": "save-data", onClick: () => onSave() },
            "Save data",
          ),
      ),
    ),
  );
}

function getStatisticsMetrics(statistics: Statistics | undefined, isFloat: boolean): Metric[] {
  const { finite, nanCount, infinityCount } = statistics ?? {};
  const createCountMetric = (name: string, count = 0): Metric => ({
    name,
    value: statistics ? formatCount(count) : "–",
    tone: count > 0 ? "warning" : undefined,
  });
  const title = nanCount || infinityCount ? "Of the finite values" : undefined;
  return [
    { name: "min", value: finite?.min.text ?? "–", title },
    { name: "max", value: finite?.max.text ?? "–", title },
    { name: "mean", value: finite ? formatNumber(finite.mean) : "–", title },
    ...(isFloat ? [createCountMetric("NaN", nanCount)] : []),
    ...(infinityCount ? [createCountMetric("infinite", infinityCount)] : []),
  ];
}

function formatPlacement({ placement: { onChip, location, channel } }: MemorySummary): string {
  const details = [location > 0 && `partition ${location}`, channel !== undefined && `channel ${channel}`];
  return [onChip ? "on-chip memory" : "global memory", ...details].filter(Boolean).join(", ");
}
