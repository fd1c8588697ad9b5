import { findRenamedKernel, type RunOutcome, type RunState } from "@ndrange/launch/controller";
import { createRef, h, render } from "preact";
import { type Actions, Results } from "./components/results.ts";
import { createDraft, type Draft, updateDraft } from "./editing/draft.ts";
import { ViewSettings } from "./hooks/use-view-setting.ts";
import type { ViewHost } from "./model.ts";

export { LocalMemory } from "./components/local-memory.ts";
export { Log } from "./components/log.ts";
export { Latest } from "./latest.ts";
export type * from "./model.ts";

export interface ResultsView {
  show(state: RunState): void;
  /** Equivalent to the view's Run button: asks the host to run with the form's changes. */
  run(): void;
  /** Empties the view and discards the text that its form has not submitted. */
  clear(): void;
}

/** The state that persists while the view shows one kernel. */
interface KernelView {
  readonly key: number;
  readonly state: RunState;
  readonly outcome: RunOutcome | undefined;
  readonly draft: Draft;
  readonly viewSettings: Map<string, unknown>;
}

/**
 * The page must also load `@ndrange/views/style.css`. The view's height is `--ndrange-height`, or else that of the
 * window.
 */
export function mountResults(root: HTMLElement, host: ViewHost): ResultsView {
  let current: KernelView | undefined;
  let nextKey = 0;
  const actions = createRef<Actions>();

  function renderView(next: KernelView): void {
    current = next;
    const { key, state, outcome, draft, viewSettings } = next;
    const onDraft = (draft: Draft): void => renderView({ ...next, draft });
    const results = h(Results, { key, state, outcome, draft, host, actions, onDraft });
    render(h(ViewSettings.Provider, { value: viewSettings }, results), root);
  }

  return {
    show(state: RunState): void {
      const previous = current && isSameKernel(current.state, state) ? current : undefined;
      const draft = previous?.state.resetCount === state.resetCount ? previous.draft : createDraft(state);
      renderView({
        key: previous?.key ?? nextKey++,
        state,
        outcome: state.status === "running" ? previous?.outcome : state.outcome,
        draft: updateDraft(draft, state),
        viewSettings: previous?.viewSettings ?? new Map(),
      });
    },
    run: (): void => actions.current?.run(),
    clear(): void {
      current = undefined;
      render(null, root);
    },
  };
}

function isSameKernel({ subject: previous }: RunState, { subject: next }: RunState): boolean {
  const kernel = findRenamedKernel(previous.kernel, previous.kernelNames, next.kernelNames) ?? previous.kernel;
  return previous.path === next.path && kernel === next.kernel;
}
