import { type ComponentChild, h } from "preact";
import type { Playground } from "../playground.ts";

/** Selects the link and copies it. If the browser denies clipboard access, the user can copy the selection. */
function copyLink(input: HTMLInputElement | null): void {
  if (!input) return;
  input.focus();
  input.select();
  navigator.clipboard?.writeText(input.value).catch(() => {});
}

/** The build options, and the link that Share creates. */
export function OptionsBar({ playground }: { readonly playground: Playground }): ComponentChild {
  const { options, optionsError, link } = playground.state;
  const optionsInput = h("input", {
    type: "text",
    value: options,
    placeholder: "-D SIZE=16 -cl-fast-relaxed-math",
    spellcheck: false,
    autocapitalize: "off",
    "aria-invalid": optionsError !== undefined,
    onInput: (event: Event) => playground.setBuildOptions((event.target as HTMLInputElement).value),
    onKeyDown: ({ key, isComposing }: KeyboardEvent) => key === "Enter" && !isComposing && void playground.run(),
  });
  return [
    h("label", null, h("span", null, "Build options"), optionsInput),
    optionsError && h("p", { role: "alert" }, optionsError),
    link &&
      h(
        "label",
        { key: link },
        h("span", null, "Link to this kernel"),
        h("input", { type: "text", readOnly: true, value: link, ref: copyLink }),
      ),
  ];
}
