import { type ComponentChild, Fragment, h } from "preact";
import type { ViewHost } from "../model.ts";
import { LocationLink } from "./controls/location-link.ts";
import { LongText } from "./long-text.ts";

/** Matches a line that starts with a source location, as printed by the compiler and the launch file parser. */
const locationLinePattern = /^(\S.{0,500}?):(\d+):(\d+): (?:(error|warning|note): )?(.*)$/s;

interface Props {
  readonly text: string;
  readonly host: Pick<ViewHost, "reveal">;
  readonly label?: string;
  readonly testId?: string;
}

/** A build log, or the error message of a failed launch. */
export function Log({ text, host, label = "Error", testId = "error" }: Props): ComponentChild {
  function renderLine(text: string): ComponentChild {
    const [, file, line, column, severity, rest] = locationLinePattern.exec(text) ?? [];
    if (file === undefined) return /^\s/.test(text) ? h("span", { class: "excerpt" }, text) : text;
    return h(
      Fragment,
      null,
      h(LocationLink, { host, location: { file, line: Number(line), column: Number(column) } }),
      ": ",
      severity && h("b", { class: `severity-${severity}` }, `${severity}: `),
      rest,
    );
  }
  const decorate = (text: string): ComponentChild => text.split(/(?<=\n)/).map(renderLine);
  return h("div", { class: "log" }, h(LongText, { text, label, testId, decorate }));
}
