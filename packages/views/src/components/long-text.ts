import { type ComponentChild, h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { createExcerpt } from "../excerpt.ts";
import { pluralize } from "../format.ts";

interface Props {
  readonly text: string;
  readonly label: string;
  readonly testId: string;
  decorate?(text: string): ComponentChild;
}

/** In characters. Laying out much more text would block the page. */
const initialLength = 2 ** 15;
const maxLength = 2 ** 19;

export function LongText({ text, label, testId, decorate = (text) => text }: Props): ComponentChild {
  const [size, setSize] = useState(initialLength);
  const { head, omitted, tail } = useMemo(() => createExcerpt(text, size), [text, size]);
  const moreButton = h("button", { type: "button", class: "link", onClick: () => setSize(4 * size) }, "Show more");
  return h(
    "pre",
    { class: "long-text", tabIndex: 0, role: "region", "aria-label": label, "data-testid": testId },
    decorate(head),
    omitted > 0 &&
      h("span", { class: "omitted" }, `${pluralize(omitted, "character")} not shown. `, size < maxLength && moreButton),
    decorate(tail),
  );
}
