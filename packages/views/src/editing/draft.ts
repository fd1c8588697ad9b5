/** The state of the arguments form: the launch that it shows, and the text that has not been submitted. */
import type { Launch } from "@ndrange/launch";
import { applyEdits, diffLaunches, type ParameterSummary, type RunState } from "@ndrange/launch/controller";

/** The entered text, by field id. */
export type Texts = ReadonlyMap<string, string>;

/** Only the name is known for an argument that no built kernel has confirmed. */
export type FormParameter = Pick<ParameterSummary, "name"> & Partial<ParameterSummary>;

export interface Draft {
  /** The launch as specified. Texts apply to it, so all other values are inferred again on each run. */
  readonly specified: Launch;
  /** `specified`, with the most recently inferred values filled in. */
  readonly resolved: Launch;
  /** Present if `resolved` was inferred from `specified`, and not from an earlier launch. */
  readonly launchToSave?: Launch;
  readonly parameters: readonly FormParameter[];
  /** False if the kernel may have changed since `parameters` was reported. */
  readonly areTypesCurrent: boolean;
  readonly texts: Texts;
  /** The texts that were submitted, until a state's launch includes them. */
  readonly submitted?: Texts;
}

export function createDraft({ subject: { path } }: RunState): Draft {
  const launch: Launch = { version: 1, source: path };
  return {
    specified: launch,
    resolved: launch,
    parameters: [],
    areTypesCurrent: false,
    texts: new Map(),
  };
}

export function updateDraft(draft: Draft, state: RunState): Draft {
  const { launch, start, parameters, isOutdated } = state;
  if (!launch) return { ...draft, areTypesCurrent: false };
  const known = parameters ?? draft.parameters.filter(({ kind }) => kind);
  // An argument that the kernel lacks gets a field, so that it can be cleared.
  const names = parameters || known.length === 0 ? Object.keys(launch.args ?? {}) : [];
  const unknown = names.filter((name) => !known.some((parameter) => parameter.name === name));
  return {
    specified: launch,
    resolved: start?.launch ?? applyEdits(draft.resolved, diffLaunches(draft.specified, launch)),
    launchToSave: start?.launchToSave ?? start?.launch,
    parameters: [...known, ...unknown.map((name) => ({ name }))],
    areTypesCurrent: parameters !== undefined && !isOutdated,
    texts: new Map([...draft.texts].filter(([id, text]) => draft.submitted?.get(id) !== text)),
  };
}

/** If `text` is undefined, field `id` reverts to its value in the last run. */
export function setFieldText(draft: Draft, id: string, text: string | undefined): Draft {
  const texts = new Map(draft.texts);
  if (text === undefined) texts.delete(id);
  else texts.set(id, text);
  return { ...draft, texts };
}
