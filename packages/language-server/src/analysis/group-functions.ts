import { findReachableFunctions, isSubGroupCollective, type typed } from "@ndrange/compiler";

export type CollectiveScope = "group" | "sub-group";

/** Whether a built-in must be reached by all work-items of `scope` or by none. */
export function isCollective(name: string, scope: CollectiveScope): boolean {
  if (scope === "sub-group") return isSubGroupCollective(name);
  return name === "barrier" || name === "wait_group_events" || /^(?:async_)?work_group_/.test(name);
}

export function reachesCollective(definition: typed.FunctionDefinition, scope: CollectiveScope): boolean {
  return findReachableFunctions([definition]).some(({ builtins }) =>
    [...builtins.keys()].some((name) => isCollective(name, scope)),
  );
}

export function reachesGroupFunction(definition: typed.FunctionDefinition): boolean {
  return reachesCollective(definition, "group");
}
