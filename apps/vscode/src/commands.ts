import { kernelCommands } from "@ndrange/language-server/protocol";
import type { DebugRequest } from "@ndrange/views";
import { commands, Disposable, Uri, window, workspace } from "vscode";
import type { DeviceCatalog } from "./devices/catalog.ts";
import { pickDevice, requireDevice } from "./devices/pick.ts";
import type { DeviceNode } from "./devices/view.ts";
import { wrapWithErrorMessage } from "./errors.ts";
import type { AnalysisCache } from "./language/analysis-cache.ts";
import type { TargetPicker } from "./language/target-picker.ts";
import type { WgslPreview } from "./language/wgsl-preview.ts";
import type { KernelRuns } from "./runs/kernel-runs.ts";
import { resolveSelection, type Selection } from "./runs/selection.ts";

export interface CommandServices {
  readonly extension: Uri;
  readonly analysisCache: AnalysisCache;
  readonly catalog: DeviceCatalog;
  readonly runs: KernelRuns;
  readonly targets: TargetPicker;
  readonly wgsl: WgslPreview;
  refreshDevices(): void;
  runConformance(device: string): Promise<void>;
}

type Command = (...args: unknown[]) => unknown;

export function registerCommands(services: CommandServices): Disposable {
  const { analysisCache, catalog, runs, targets } = services;
  const createSelectionCommand =
    (action: (selection: Selection) => Promise<void>): Command =>
    async (uri, kernel) => {
      const selection = await resolveSelection(analysisCache, uri, kernel);
      if (selection) await action(selection);
    };
  const createDeviceCommand = (...devices: string[]): Command =>
    createSelectionCommand((selection) => runs.run({ ...selection, devices }));

  const run = createSelectionCommand((selection) => runs.run({ ...selection, defaultDevice: targets.choice?.device }));
  const runOn = createSelectionCommand(async (selection) => {
    const device = await pickDevice(catalog, "The device to run on");
    if (device) await runs.run({ ...selection, devices: [device] });
  });
  const compare = createSelectionCommand(async (selection) => {
    const { present } = await catalog.listDevices();
    const gpus = ["opencl", "webgpu"].filter((name) => present.some(({ id }) => id === name));
    // With neither, the results say why `webgpu` is missing.
    await runs.run({ ...selection, devices: ["cpu", ...(gpus.length > 0 ? gpus : ["webgpu"])] });
  });
  const runConformance: Command = async (node) => {
    const device = (node as DeviceNode | undefined)?.device?.id ?? (await pickDevice(catalog, "The device to test"));
    if (!device) return;
    await requireDevice(catalog, device);
    await services.runConformance(device);
  };

  const commandsByName: Record<string, Command> = {
    [kernelCommands.run]: requireTrust(run),
    [kernelCommands.runOn]: requireTrust(runOn),
    [kernelCommands.debug]: requireTrust(createSelectionCommand((selection) => runs.debug(selection))),
    "ndrange.debugResult": requireTrust((request) => runs.debugResult(request as DebugRequest)),
    [kernelCommands.check]: requireTrust(createDeviceCommand("check")),
    [kernelCommands.compare]: requireTrust(compare),
    "ndrange.resetArguments": requireTrust(() => runs.resetArguments()),
    "ndrange.runConformance": requireTrust(runConformance),
    "ndrange.stop": () => runs.stop(),
    "ndrange.showWgsl": createSelectionCommand((selection) =>
      services.wgsl.show({ ...selection, runTarget: runs.addChosenLaunchFile(selection.runTarget) }),
    ),
    "ndrange.pickTarget": () => targets.pick(),
    "ndrange.refreshDevices": services.refreshDevices,
    "ndrange.openSample": () => openSample(services.extension),
  };
  return Disposable.from(
    ...Object.entries(commandsByName).map(([name, command]) =>
      commands.registerCommand(name, wrapWithErrorMessage(command)),
    ),
  );
}

function requireTrust(command: Command): Command {
  return (...args) => {
    if (!workspace.isTrusted) throw new Error("Kernels run only in a trusted workspace.");
    return command(...args);
  };
}

/** Opens the sample as an untitled document, so that it is editable. */
async function openSample(extension: Uri): Promise<void> {
  const bytes = await workspace.fs.readFile(Uri.joinPath(extension, "walkthrough", "sample.cl"));
  const content = new TextDecoder().decode(bytes);
  await window.showTextDocument(await workspace.openTextDocument({ language: "opencl", content }));
}
