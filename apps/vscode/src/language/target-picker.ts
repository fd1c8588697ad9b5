import { type TargetChoice, targetChoices } from "@ndrange/language-server/protocol";
import {
  Disposable,
  type Event,
  EventEmitter,
  type Memento,
  type QuickPickItem,
  QuickPickItemKind,
  StatusBarAlignment,
  window,
} from "vscode";
import type { DeviceCatalog } from "../devices/catalog.ts";
import { createDeviceItem } from "../devices/pick.ts";
import type { AnalysisCache } from "./analysis-cache.ts";

interface Choice {
  readonly target: TargetChoice;
  /** Set if the target is a real device, which then also becomes the default for Run. */
  readonly device?: string;
}

interface Item extends QuickPickItem {
  readonly choice?: Choice;
}

const storageKey = "target";

/** The status bar item that shows and selects the target for diagnostics. */
export class TargetPicker extends Disposable {
  private readonly storage: Memento;
  private readonly catalog: DeviceCatalog;
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange: Event<void> = this.changes.event;

  constructor(storage: Memento, catalog: DeviceCatalog, analysisCache: AnalysisCache) {
    const status = showTarget(analysisCache);
    super(() => status.dispose());
    this.storage = storage;
    this.catalog = catalog;
  }

  /** Undefined means that the project file determines the target. */
  get choice(): Choice | undefined {
    return this.storage.get(storageKey);
  }

  async pick(): Promise<void> {
    const placeHolder = "The target whose limits and features the diagnostics follow";
    const item = await window.showQuickPick(this.createItems(), { placeHolder, matchOnDescription: true });
    if (!item) return;
    await this.storage.update(storageKey, item.choice);
    this.changes.fire();
  }

  private async createItems(): Promise<Item[]> {
    const { present } = await this.catalog.listDevices();
    const devices = present.filter(({ id }) => id !== "check");
    const profiles = targetChoices.filter(({ name }) => !present.some(({ id }) => id === name));
    return [
      { label: "$(gear) Automatic", description: "The target in ndrange.json, else Portable" },
      { label: "devices on this machine", kind: QuickPickItemKind.Separator },
      ...devices.map((device) => {
        const { id, name, target, limits } = device;
        return { ...createDeviceItem(device), choice: { device: id, target: { label: name, target, limits } } };
      }),
      { label: "profiles", kind: QuickPickItemKind.Separator },
      ...profiles.map(({ name, label, description }) => ({
        label: `$(target) ${label}`,
        description,
        choice: { target: name },
      })),
    ];
  }
}

function showTarget(analysisCache: AnalysisCache): Disposable {
  const item = window.createStatusBarItem("target", StatusBarAlignment.Right, 100);
  item.name = "ndrange target";
  item.tooltip = "Select the target of OpenCL C diagnostics";
  item.command = "ndrange.pickTarget";
  const update = (): void => {
    const analysis = window.activeTextEditor && analysisCache.getAnalysis(window.activeTextEditor.document);
    item.text = `$(target) ${analysis?.target}`;
    if (analysis) item.show();
    else item.hide();
  };
  return Disposable.from(item, analysisCache.onDidChange(update), window.onDidChangeActiveTextEditor(update));
}
