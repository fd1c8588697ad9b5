export { Breakpoint } from "./execution/breakpoints.ts";
export { Debugger, type Stop } from "./execution/debugger.ts";
export { listScopes } from "./inspection/scopes.ts";
export type { VariableNode } from "./inspection/values.ts";
export type { LaunchArguments } from "./launch/arguments.ts";
export { interceptLaunch } from "./launch/intercept.ts";
export { KernelDebugSession, startDebugAdapter } from "./protocol/session.ts";
