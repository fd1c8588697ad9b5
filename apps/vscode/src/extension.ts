import "./polyfills.ts";
import { type ExtensionContext, window, workspace } from "vscode";
import { registerCommands } from "./commands.ts";
import { provideFindingActions } from "./debugging/finding-actions.ts";
import { registerDebugger } from "./debugging/register.ts";
import { DeviceCatalog } from "./devices/catalog.ts";
import { ConformanceTests } from "./devices/conformance.ts";
import { showDevices } from "./devices/view.ts";
import { onFirstKernelFile } from "./language/activation.ts";
import { AnalysisCache } from "./language/analysis-cache.ts";
import { dimInactiveBranches } from "./language/inactive.ts";
import { TargetPicker } from "./language/target-picker.ts";
import { WgslPreview } from "./language/wgsl-preview.ts";
import { findNode } from "./runner/find-node.ts";
import { type RunnerOptions, RunnerProcess } from "./runner/process.ts";
import { KernelRuns } from "./runs/kernel-runs.ts";
import { provideLaunchLenses } from "./runs/launch-lenses.ts";

export function activate(context: ExtensionContext): void {
  const { extensionUri: extension, workspaceState } = context;
  const addDisposable = <T extends { dispose(): unknown }>(disposable: T): T => {
    context.subscriptions.push(disposable);
    return disposable;
  };

  const output = addDisposable(window.createOutputChannel("ndrange"));
  const setup: RunnerOptions = {
    script: context.asAbsolutePath("dist/runner.mjs"),
    findNodePath: () =>
      findNode(workspace.getConfiguration("ndrange").get("nodePath", ""), "electron" in process.versions),
    log: (text) => output.append(text),
  };
  const runnerProcess = addDisposable(new RunnerProcess(setup));
  const catalog = new DeviceCatalog(setup);
  const analysisCache = new AnalysisCache();
  const targets = addDisposable(new TargetPicker(workspaceState, catalog, analysisCache));
  const runs = addDisposable(new KernelRuns(extension, workspaceState, runnerProcess, analysisCache));
  const wgsl = addDisposable(new WgslPreview(runnerProcess, analysisCache));
  const devices = addDisposable(showDevices(catalog));
  let conformance: ConformanceTests | undefined;
  addDisposable(dimInactiveBranches(analysisCache));
  addDisposable(provideLaunchLenses());
  addDisposable(registerDebugger(context.asAbsolutePath("dist/debug-adapter.mjs"), setup.findNodePath));
  addDisposable(provideFindingActions(() => runs.displayedRuns));

  onFirstKernelFile(context, async () => {
    const { startClient } = await import("./language/client.ts");
    addDisposable(await startClient(context.asAbsolutePath("dist/server.mjs"), analysisCache, targets));
  });

  const refreshDevices = (): void => {
    runnerProcess.markOutdated();
    devices.refresh();
  };
  addDisposable(
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ndrange.nodePath") && refreshDevices()),
  );

  const runConformance = (device: string): Promise<void> => {
    conformance ??= addDisposable(new ConformanceTests(setup));
    return conformance.runOn(device);
  };
  addDisposable(
    registerCommands({ extension, analysisCache, catalog, runs, targets, wgsl, refreshDevices, runConformance }),
  );
}
