import { type ComponentChild, Fragment, h } from "preact";
import { useId } from "preact/hooks";

interface Props {
  readonly label: string;
  readonly testId: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly error?: string;
  /** Called with `undefined` when Escape is pressed. */
  onEdit(text: string | undefined): void;
}

const scrollIntoView = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: "nearest" });

export function TextBox({ label, testId, value, placeholder, error, onEdit }: Props): ComponentChild {
  const errorId = useId();
  const input = h("input", {
    type: "text",
    value,
    placeholder,
    spellcheck: false,
    autocomplete: "off",
    "aria-label": label,
    "aria-invalid": error !== undefined,
    "aria-describedby": error && errorId,
    "data-testid": testId,
    onInput: (event: Event) => onEdit((event.target as HTMLInputElement).value),
    onKeyDown: ({ key }: KeyboardEvent) => key === "Escape" && onEdit(undefined),
  });
  return h(
    Fragment,
    null,
    input,
    error && h("span", { ref: scrollIntoView, id: errorId, class: "invalid", role: "alert" }, error),
  );
}
