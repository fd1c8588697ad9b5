import type { AnalyzerApi } from "../analysis/analyzer.ts";
import type { ServerApi, ServerEvents } from "../analysis/server.ts";
import type { RunnerApi, RunnerEvents } from "../runs/runner.ts";
import type { SimulatorApi, SimulatorEvents } from "../simulation/simulator.ts";

/** For each worker role: the functions that it exposes (`api`), and the page's functions that it calls (`events`). */
export interface Roles {
  readonly analyzer: { readonly api: AnalyzerApi; readonly events: object };
  readonly server: { readonly api: ServerApi; readonly events: ServerEvents };
  readonly runner: { readonly api: RunnerApi; readonly events: RunnerEvents };
  readonly simulator: { readonly api: SimulatorApi; readonly events: SimulatorEvents };
}

export type Role = keyof Roles;
