import type { LengthOffer } from "@ndrange/launch/controller";
import type { Finding } from "ndrange";
import { type ComponentChild, h } from "preact";
import { formatCount, getBaseName } from "../format.ts";
import type { ViewHost } from "../model.ts";
import { DebugButton } from "./controls/debug-button.ts";
import { Icon } from "./controls/icon.ts";
import { LocationLink } from "./controls/location-link.ts";
import { LengthOfferButton } from "./length-offer.ts";

interface Props {
  readonly findings: readonly Finding[];
  readonly offers: readonly LengthOffer[];
  readonly host: ViewHost;
  onAccept(offer: LengthOffer): void;
  /** Undefined if the host cannot debug. */
  readonly onDebug: ((finding: Finding) => void) | undefined;
}

export function Findings({ findings, offers, host, onAccept, onDebug }: Props): ComponentChild {
  if (findings.length === 0) return h("p", { class: "empty" }, "The check found no problems.");

  function renderFinding(finding: Finding): ComponentChild {
    const { kind, isBug, message, count, location, otherLocation, origin, variable } = finding;
    const offer = kind === "out-of-bounds" && offers.find(({ name }) => name === variable);
    const renderLocation = (text: string, location: Finding["location"]): ComponentChild =>
      h("span", null, text, h(LocationLink, { location, host }));
    return h(
      "li",
      { "data-testid": "finding" },
      h(Icon, isBug ? { name: "error", label: "Error" } : { name: "warning", label: "Warning" }),
      h(
        "p",
        null,
        message.replaceAll(location.file, () => getBaseName(location.file)),
      ),
      h(
        "p",
        { class: "facts" },
        renderLocation("", location),
        otherLocation && renderLocation(kind === "data-race" ? "other access at " : "others wait at ", otherLocation),
        origin?.location && renderLocation(`${origin.name} declared at `, origin.location),
        h("span", null, kind),
        count > 1 && h("span", null, `${formatCount(count)} times`),
        onDebug && h(DebugButton, { onClick: () => onDebug(finding) }),
      ),
      offer && h(LengthOfferButton, { offer, onAccept }),
    );
  }
  const bugsFirst = findings.toSorted((a, b) => Number(b.isBug) - Number(a.isBug));
  return h("ul", { class: "findings" }, bugsFirst.map(renderFinding));
}
