import { kernelCommands } from "@ndrange/language-server/protocol";
import { commands, DebugAdapterExecutable, Disposable, debug, workspace } from "vscode";

export const debugType = "ndrange";

/** Registers the debug type. Each session runs `script` in a process of its own. */
export function registerDebugger(script: string, findNodePath: () => Promise<string>): Disposable {
  return Disposable.from(
    debug.registerDebugConfigurationProvider(debugType, {
      resolveDebugConfiguration(directory, configuration) {
        if (configuration.type) return { cwd: directory?.uri.fsPath, ...configuration };
        // Start Debugging without a launch.json acts as the lens, which starts a session of its own.
        void commands.executeCommand(kernelCommands.debug);
        return undefined;
      },
    }),
    debug.registerDebugAdapterDescriptorFactory(debugType, {
      async createDebugAdapterDescriptor() {
        if (!workspace.isTrusted) throw new Error("Kernels are debugged only in a trusted workspace.");
        return new DebugAdapterExecutable(await findNodePath(), [script], { env: { ELECTRON_RUN_AS_NODE: "1" } });
      },
    }),
  );
}
