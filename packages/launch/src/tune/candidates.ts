/** Enumerates the candidates of a sweep and evaluates their size expressions. */
import { computeProduct } from "@ndrange/compiler";
import type { DeviceLimits } from "ndrange";
import { throwLaunchError } from "../error.ts";
import type { JsonPath } from "../json/error.ts";
import type { Launch } from "../launch.ts";
import { evaluateSize, type SymbolTable } from "./expression.ts";
import { getCommonGroupSizes } from "./group-sizes.ts";
import type { Settings } from "./results.ts";
import type { Size } from "./sweep.ts";

const maxCandidates = 1000;

export interface Candidate extends Settings {
  /** Set if a size expression does not evaluate to a positive integer. */
  readonly sizeError?: string;
}

/** Every combination of the swept macros. */
export function enumerateMacroCombinations({ tune = {} }: Launch): Settings["defines"][] {
  const axes = Object.entries(tune.defines ?? {});
  const lengths = [...axes.map(([, values]) => values.length), ...(tune.local ? [tune.local.length] : [])];
  if (computeProduct(lengths) > maxCandidates) {
    const size = lengths.length > 1 ? `${lengths.join(" x ")} = ${computeProduct(lengths)}` : lengths[0];
    throwLaunchError(
      ["tune"],
      `the sweep has ${size} candidates, and the limit is ${maxCandidates}; sweep fewer values at a time`,
    );
  }
  return axes.reduce<Settings["defines"][]>(
    (earlier, [name, values]) => earlier.flatMap((defines) => values.map((value) => ({ ...defines, [name]: value }))),
    [{}],
  );
}

/**
 * `inferred` is the fully specified launch. The candidate that matches the settings of `launch` is sorted first, and
 * becomes the reference.
 */
export function enumerateCandidates(
  launch: Launch,
  inferred: Launch,
  names: SymbolTable,
  limits: DeviceLimits,
): Candidate[] {
  const { defines: swept = {}, local: specifiedLocals } = launch.tune ?? {};
  const getDefaultLocals = (): (readonly Size[] | undefined)[] => [
    inferred.local,
    ...getCommonGroupSizes(inferred.global ?? [], limits),
  ];
  const locals = specifiedLocals ?? (Object.keys(swept).length > 0 ? [launch.local] : getDefaultLocals());
  const needsGroup = /\blocal\d/.test(JSON.stringify([launch.tune?.global, launch.tune?.localBytes]));
  const all = enumerateMacroCombinations(launch).flatMap((defines) =>
    locals
      .filter((local) => local || !needsGroup || locals.length === 1)
      .map((local) => createCandidate(launch, { defines, global: inferred.global }, local, names)),
  );
  const distinct = [...new Map(all.map((candidate) => [JSON.stringify(candidate), candidate])).values()];
  const matchesLaunch = ({ defines, local }: Candidate): boolean =>
    String(launch.local ?? local) === String(local) &&
    Object.entries(defines).every(([name, value]) => String(names.get(name) ?? value) === String(value));
  return distinct.sort((a, b) => Number(matchesLaunch(b)) - Number(matchesLaunch(a)));
}

function createCandidate(
  { tune = {} }: Launch,
  base: Settings,
  group: readonly Size[] | undefined,
  outer: SymbolTable,
): Candidate {
  const names = new Map([...outer, ...Object.entries(base.defines)]);
  let sizeError: string | undefined;
  function resolveSize(size: Size, key: string, ...rest: JsonPath): number {
    const value = evaluateSize(size, names, ["tune", key, ...rest]);
    if (!Number.isSafeInteger(value) || value < 1) {
      sizeError ??= `${key}: ${size} is ${Number(value.toPrecision(8))}, not a whole number above 0`;
    }
    return value;
  }

  const local = group?.map((size) => resolveSize(size, "local"));
  if (local) for (const axis of [0, 1, 2]) names.set(`local${axis}`, local[axis] ?? 1);
  const global = tune.global?.map((size, axis) => resolveSize(size, "global", axis)) ?? base.global;
  const sizes = Object.entries(tune.localBytes ?? {}).map(([name, size]) => [
    name,
    resolveSize(size, "localBytes", name),
  ]);
  return { ...base, global, local, ...(sizes.length > 0 && { localBytes: Object.fromEntries(sizes) }), sizeError };
}
