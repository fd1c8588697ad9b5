import { type AnalysisTarget, createUnknownTargetError, loadTargets } from "ndrange/targets";
import { defaultTarget, type TargetChoice } from "../protocol.ts";

/** The client's choice, else the project file's, else the default. */
export class TargetSelector {
  #find!: (name: string) => AnalysisTarget;
  #selected: AnalysisTarget | undefined;

  /** Must complete before the other methods are called. */
  async load(): Promise<void> {
    this.#find = await loadTargets();
  }

  /** Throws if `choice` is not a valid target, leaving the selection unchanged. */
  selectTarget(choice: TargetChoice | null | undefined): void {
    if (typeof choice === "string") this.#selected = this.#find(choice);
    else if (!choice || isDevice(choice)) this.#selected = choice ?? undefined;
    else throw createUnknownTargetError(choice);
  }

  getTarget(projectTarget: string | undefined): AnalysisTarget {
    return this.#selected ?? this.#find(projectTarget ?? defaultTarget);
  }
}

function isDevice({ label, target, limits }: AnalysisTarget): boolean {
  const hasLimits =
    limits?.localMemorySize > 0 && limits.maxWorkGroupSize > 0 && Array.isArray(limits.maxWorkItemSizes);
  return typeof label === "string" && Array.isArray(target?.extensions) && hasLimits;
}
