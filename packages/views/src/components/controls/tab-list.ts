import { type ComponentChild, h } from "preact";

export interface Tab {
  readonly id: string;
  readonly label: ComponentChild;
  readonly title?: string;
}

interface Props {
  /** Also the CSS class, and the prefix of each tab's test id. */
  readonly kind: "tab" | "mode";
  readonly label: string;
  readonly tabs: readonly Tab[];
  readonly selected: string;
  onSelect(id: string): void;
}

/** Uses a roving tabindex: one Tab stop, within which the arrow keys, Home and End move. */
export function TabList({ kind, label, tabs, selected, onSelect }: Props): ComponentChild {
  function onKeyDown(event: KeyboardEvent): void {
    const selectedIndex = tabs.findIndex(({ id }) => id === selected);
    const target = { ArrowLeft: selectedIndex - 1, ArrowRight: selectedIndex + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const index = (target + tabs.length) % tabs.length;
    onSelect((tabs[index] as Tab).id);
    ((event.currentTarget as HTMLElement).children[index] as HTMLElement).focus();
  }
  const buttons = tabs.map(({ id, label, title }) =>
    h(
      "button",
      {
        key: id,
        type: "button",
        role: "tab",
        class: kind,
        title,
        tabIndex: id === selected ? 0 : -1,
        "aria-selected": id === selected,
        "data-testid": `${kind}-${id}`,
        onClick: () => onSelect(id),
      },
      label,
    ),
  );
  return h("div", { class: `${kind}s`, role: "tablist", "aria-label": label, onKeyDown }, buttons);
}
