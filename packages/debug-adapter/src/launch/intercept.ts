/** Takes over a launch on the check device, after the runtime has validated it and filled its buffers. */
import { type CheckContext, DebugLaunch } from "@ndrange/backend-check/debug";
import { addImplicitParameters, compile } from "@ndrange/compiler";
import { DebugInfo, type ExpressionContext } from "@ndrange/compiler/debug";
import { getAdapterContext, type LaunchCommand, type Layer, type ProgramOrigin } from "@ndrange/core";

export interface DebugTarget {
  readonly launch: DebugLaunch;
  readonly macros: ExpressionContext["macros"];
}

/**
 * Returns a layer for a context on the check device. That context passes each launch to `debug` instead of running it,
 * and the launch ends when the returned promise does.
 */
export function interceptLaunch(debug: (target: DebugTarget) => Promise<void>): Layer {
  return {
    intercept: (next, context) => ({
      launch(queue, kernel, options) {
        const device = getAdapterContext("interceptLaunch", context) as CheckContext;
        device.launchHandler = async (command) => debug(rebuildForDebugging(kernel.program.origin, command));
        return next.launch(queue, kernel, options);
      },
    }),
  };
}

function rebuildForDebugging({ request, lookups }: ProgramOrigin, command: LaunchCommand): DebugTarget {
  const { source, target, options } = request;
  const debugInfo = new DebugInfo();
  const resolveInclude = (path: string): string | undefined => lookups.get(path);
  const { kernels, preprocessed } = compile(source, { ...options, target, resolveInclude, debugInfo });
  const kernel = kernels?.find(({ name }) => name === command.compiled.name);
  if (!kernel) throw new Error(`Internal error: kernel '${command.compiled.name}' is missing from its debug build`);
  return { launch: new DebugLaunch(addImplicitParameters(kernel), debugInfo, command), macros: preprocessed.macros };
}
