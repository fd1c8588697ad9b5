import type { ScalarType } from "@ndrange/launch/elements";
import { type ComponentChild, Fragment, h } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { parseCount, tryParse } from "../../editing/parse.ts";
import { formatCount, pluralize } from "../../format.ts";
import { clamp, getCoveringSpan } from "../../geometry/viewport.ts";
import { rowHeight, useRowScroll } from "../../hooks/use-row-scroll.ts";
import { useSize } from "../../hooks/use-size.ts";
import { useSlice } from "../../hooks/use-slice.ts";
import { useViewSetting } from "../../hooks/use-view-setting.ts";
import type { Span } from "../../model.ts";
import { DebugButton } from "../controls/debug-button.ts";
import { TextBox } from "../controls/text-box.ts";
import type { BufferProps } from "./members.ts";

/** Rows and columns are fetched in pages, with one extra page on each side, so most scrolling needs no request. */
const rowsPerPage = 64;
const columnsPerPage = 8;
/** The number of rows kept visible above the target of a jump. */
const contextRowCount = 2;
/** The width of a digit in the table's font, and a cell's padding, in pixels. */
const digitWidth = 7.3;
const padding = 20;

/** Makes the table of buffer `name` open at `row` on its next render. */
export function revealRow(viewSettings: Map<string, unknown>, name: string, row: number): void {
  viewSettings
    .set(`${name} mode`, "table")
    .set(`${name} cursor`, row)
    .set(`${name} top`, row - contextRowCount);
}

export function Table({
  memory: { name, length },
  source,
  members: { slots, omittedCount },
  onDebug,
}: BufferProps): ComponentChild {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(scroller);
  const visibleRowCount = Math.max(1, height / rowHeight - 1);
  const scroll = useRowScroll(`${name} top`, scroller, length, visibleRowCount);
  const [cursor, setCursor] = useViewSetting<number>(`${name} cursor`);
  const [left, setLeft] = useState(0);
  const [indexText, setIndexText] = useState("");

  const getCellWidth = (characters: number): number => Math.ceil(characters * digitWidth + padding);
  const indexWidth = getCellWidth(Math.max(5, String(length).length));
  const cellWidth = getCellWidth(
    Math.max(...slots.map(({ type, member }) => Math.max(getMaxTextLength(type), member.length))),
  );
  const rows = getCoveringSpan(scroll.top, scroll.top + visibleRowCount, length);
  const columns = getCoveringSpan(left / cellWidth, (left + width) / cellWidth, slots.length);
  const query = {
    kind: "rows",
    ...expandToPages(rows, rowsPerPage),
    columns: expandToPages(columns, columnsPerPage),
  } as const;
  const { request, response, isCurrent } = useSlice(source, query);

  function jumpToIndex(text = ""): void {
    setIndexText(text);
    const { value } = tryParse(() => parseCount(text, 0));
    if (value === undefined || value >= length) return;
    setCursor(value);
    scroll.scrollTo(value - contextRowCount);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const page = Math.floor(visibleRowCount);
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -length, End: length }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const row = clamp((cursor ?? rows.start) + step, 0, length - 1);
    setCursor(row);
    scroll.scrollTo(clamp(scroll.top, row + 1 - visibleRowCount, row));
  }

  function renderCells(heading: ComponentChild, renderCell: (column: number) => ComponentChild): ComponentChild {
    return [
      heading,
      h("span", { style: { width: `${columns.start * cellWidth}px` } }),
      listIndices(columns).map(renderCell),
    ];
  }

  function renderRow(row: number): ComponentChild {
    const values = request && response?.rows[row - request.start];
    const renderCell = (column: number): ComponentChild => {
      const text = values?.[column - (request?.columns.start ?? 0)];
      const kind = text === "NaN" || text?.endsWith("Infinity") ? "cell warning" : "cell";
      const positionAttributes = { "aria-colindex": column + 2, "data-testid": `cell-${row}-${column}` };
      return h("span", { key: column, role: "gridcell", class: kind, ...positionAttributes }, text);
    };
    const positionAttributes = { id: `${id}-${row}`, "aria-rowindex": row + 2, "aria-selected": row === cursor };
    return h(
      "div",
      { key: row, role: "row", class: "row", ...positionAttributes, onClick: () => setCursor(row) },
      renderCells(h("span", { role: "rowheader", class: "index" }, row), renderCell),
    );
  }

  const headings = renderCells(h("span", { role: "columnheader", class: "index" }, "Index"), (column) =>
    h("span", { role: "columnheader", class: "cell", "aria-colindex": column + 2 }, slots[column]?.member || "Value"),
  );
  const isIndexValid = !indexText.trim() || (tryParse(() => parseCount(indexText, 0)).value ?? length) < length;
  return h(
    Fragment,
    null,
    h(
      "div",
      { class: "toolbar" },
      omittedCount > 0 && h("span", { class: "note" }, `${pluralize(omittedCount, "more member")} not shown`),
      onDebug && cursor !== undefined && cursor < length && h(DebugButton, { onClick: () => onDebug(cursor) }),
      h(
        "label",
        { class: "control seek" },
        h(TextBox, {
          label: "Go to index",
          testId: "go-to-index",
          placeholder: "Go to index",
          value: indexText,
          error: isIndexValid ? undefined : `Give an index from 0 to ${formatCount(length - 1)}.`,
          onEdit: jumpToIndex,
        }),
      ),
    ),
    h(
      "div",
      {
        ref: scroller,
        class: "canvas table",
        role: "grid",
        tabIndex: 0,
        "aria-label": `Values of ${name}`,
        "aria-rowcount": length + 1,
        "aria-colcount": slots.length + 1,
        "aria-busy": !isCurrent,
        "aria-activedescendant": cursor === undefined ? undefined : `${id}-${cursor}`,
        style: { "--index": `${indexWidth}px`, "--cell": `${cellWidth}px`, "--columns": String(slots.length) },
        onKeyDown,
        onWheel: scroll.onWheel,
        onScroll(): void {
          scroll.onScroll();
          setLeft(scroller.current?.scrollLeft ?? 0);
        },
      },
      h(
        "div",
        { class: "window", role: "rowgroup" },
        h("div", { role: "row", class: "row headings", "aria-rowindex": 1 }, headings),
        h(
          "div",
          { style: { marginTop: `${(rows.start - scroll.top) * rowHeight}px` } },
          listIndices(rows).map(renderRow),
        ),
      ),
      h("div", { style: { height: `${scroll.scrollRange}px` } }),
    ),
  );
}

/** The maximum text length of a value of the type, such as `-1.17549435e-38`. */
function getMaxTextLength({ isFloat, size }: ScalarType): number {
  return isFloat ? Math.ceil(2.25 * size) + 6 : Math.ceil(2.5 * size) + 1;
}

function expandToPages({ start, count }: Span, page: number): Span {
  const first = Math.max(0, Math.floor(start / page) - 1);
  return { start: first * page, count: (Math.ceil((start + count) / page) + 1 - first) * page };
}

function listIndices({ start, count }: Span): number[] {
  return Array.from({ length: count }, (_, index) => start + index);
}
