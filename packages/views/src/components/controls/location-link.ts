import { type ComponentChild, h } from "preact";
import { getBaseName } from "../../format.ts";
import type { ViewHost } from "../../model.ts";

interface Props {
  readonly location: Parameters<Required<ViewHost>["reveal"]>[0];
  readonly host: Pick<ViewHost, "reveal">;
}

/** A source location, rendered as a link if `host.reveal` is defined. */
export function LocationLink({ location, host }: Props): ComponentChild {
  const { file, line, column } = location;
  const text = `${getBaseName(file)}:${line}:${column}`;
  if (!host.reveal) return h("span", { title: file }, text);
  const onClick = (): void => host.reveal?.({ file, line, column });
  return h("button", { type: "button", class: "link", title: file, onClick }, text);
}
