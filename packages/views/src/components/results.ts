import type { LengthOffer, RunOutcome, RunState } from "@ndrange/launch/controller";
import { type ComponentChild, h, type Ref } from "preact";
import { useImperativeHandle, useMemo, useRef, useState } from "preact/hooks";
import { type Draft, setFieldText } from "../editing/draft.ts";
import { getArgumentSettings } from "../editing/field.ts";
import { createForm } from "../editing/form.ts";
import type { ViewHost } from "../model.ts";
import { describeStop } from "../stop-message.ts";
import { ArgumentsForm } from "./arguments/arguments-form.ts";
import { Header } from "./header.ts";
import { LocalMemory } from "./local-memory.ts";
import { Log } from "./log.ts";
import { ResultTabs } from "./result-tabs.ts";

export interface Actions {
  run(): void;
}

interface Props {
  readonly state: RunState;
  /** The displayed results: those of `state`, or the previous ones while the kernel runs again. */
  readonly outcome: RunOutcome | undefined;
  readonly draft: Draft;
  readonly host: ViewHost;
  readonly actions: Ref<Actions>;
  onDraft(draft: Draft): void;
}

export function Results({ state, outcome, draft, host, actions, onDraft }: Props): ComponentChild {
  const sidePane = useRef<HTMLElement>(null);
  const [runIndex, onSelectRun] = useState(0);
  const form = useMemo(() => createForm(draft), [draft]);
  const runs = outcome?.runs ?? [];
  const run = runs[runIndex] ?? runs[0];
  const isRunning = state.status === "running";

  /** Calls `action` if the form is valid. Otherwise focuses the first invalid field. */
  function runIfValid(action: () => void): void {
    const invalidInput = sidePane.current?.querySelector<HTMLElement>('[aria-invalid="true"]');
    if (form.errors.size === 0) action();
    invalidInput?.closest("details")?.setAttribute("open", "");
    invalidInput?.focus();
  }
  const onRun = (): void =>
    runIfValid(() => {
      onDraft({ ...draft, submitted: draft.texts });
      host.run(form.changes);
    });
  useImperativeHandle(actions, () => ({ run: onRun }));
  const onSave = host.saveLaunch && ((): void => runIfValid(() => host.saveLaunch?.(form.saved)));
  const onEdit = (id: string, text: string | undefined): void => onDraft(setFieldText(draft, id, text));

  /** Also fixes the global size, which would otherwise follow a buffer's new length, and overrun it again. */
  function onAccept({ name, length, localBytes }: LengthOffer): void {
    const value = localBytes ? { localBytes } : { ...getArgumentSettings(draft.specified, name), length };
    host.run({ global: { value: run?.launch.global }, args: { [name]: { value } } });
  }

  function renderMainPane(): ComponentChild {
    if (outcome && run) return h(ResultTabs, { outcome, run, isRunning, host, onAccept });
    if (state.message !== undefined) return h(Log, { text: state.message, host });
    return h("p", { class: "empty" }, isRunning ? "Waiting for the kernel…" : describeStop(state.start));
  }

  return h(
    "div",
    { class: "ndrange", "data-running": isRunning, "data-outdated": state.isOutdated && !isRunning },
    h(Header, { state, runs, run, onSelectRun, onRun, onSave, host }),
    h(
      "div",
      { class: "panes" },
      h("section", { class: "main", "aria-label": "Results" }, renderMainPane()),
      h(
        "section",
        { class: "side", "aria-label": "Launch", ref: sidePane },
        run && run.localMemory.size > 0 && h(LocalMemory, run.localMemory),
        h(ArgumentsForm, { form, draft, onEdit, onRun }),
      ),
    ),
  );
}
