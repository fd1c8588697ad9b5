/** The entry point of every worker. Sharing it lets the browser fetch the compiler once. */
import { connect } from "./connect.ts";
import type { Role } from "./roles.ts";

const modules: Record<Role, () => Promise<{ start(page: never): object }>> = {
  analyzer: () => import("../analysis/analyzer.ts"),
  server: () => import("../analysis/server.ts"),
  runner: () => import("../runs/runner.ts"),
  simulator: () => import("../simulation/simulator.ts"),
};

/** `port` queues the page's calls while the module loads. */
async function startRole(role: Role, port: MessagePort): Promise<void> {
  const { start } = await modules[role]();
  const api = {};
  Object.assign(api, start(connect(port, api) as never));
}

addEventListener("message", ({ data: { role, port } }) => startRole(role, port).catch(reportError), { once: true });
