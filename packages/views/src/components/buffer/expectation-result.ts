import type { Difference } from "@ndrange/launch";
import { type ComponentChild, h } from "preact";
import { describeDifferenceCount } from "../../format.ts";
import { Icon } from "../controls/icon.ts";

interface Props {
  readonly name: string;
  readonly difference: Difference | undefined;
  onReveal(name: string, index: number): void;
}

/** Shows whether a buffer contains the values that the launch expects. */
export function ExpectationResult({ name, difference, onReveal }: Props): ComponentChild {
  const attributes = { class: "verdict", "data-testid": "verdict" };
  if (!difference) return h("p", attributes, h(Icon, { name: "pass" }), "Holds the expected values.");
  const { index, member, actual, expected } = difference;
  const onClick = (): void => onReveal(name, index);
  const link = h("button", { type: "button", class: "link name", onClick }, `${name}[${index}]${member}`);
  const text = ` is ${actual}, but ${expected} was expected. ${describeDifferenceCount(difference)}.`;
  return h("p", attributes, h(Icon, { name: "error" }), h("span", null, link, text));
}
