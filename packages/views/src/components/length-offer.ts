import type { LengthOffer } from "@ndrange/launch/controller";
import { type ComponentChild, h } from "preact";
import { formatCount } from "../format.ts";
import { Icon } from "./controls/icon.ts";

interface Props {
  readonly offer: LengthOffer;
  onAccept(offer: LengthOffer): void;
}

/** A button that runs again with a longer buffer, after the assumption unless a finding states that. */
export function LengthOfferButton({ offer, onAccept }: Props): ComponentChild {
  const { name, length, message } = offer;
  return h(
    "p",
    { class: "length-offer", "data-testid": "length-offer" },
    message && [h(Icon, { name: "warning", label: "Warning" }), h("span", null, message)],
    h(
      "button",
      { type: "button", class: "button", onClick: () => onAccept(offer) },
      `Run with ${formatCount(length)} elements in ${name}`,
    ),
  );
}
