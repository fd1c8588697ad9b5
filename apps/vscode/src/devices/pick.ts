import { type QuickPickItem, window } from "vscode";
import type { DeviceSummary } from "../runner/protocol.ts";
import type { DeviceCatalog } from "./catalog.ts";
import { getDeviceIcon } from "./view.ts";

export function createDeviceItem(device: DeviceSummary): QuickPickItem {
  return { label: `$(${getDeviceIcon(device)}) ${device.id}`, description: device.name };
}

/** Returns the id of the selected device. Unavailable devices are listed too, with the reason. */
export async function pickDevice(catalog: DeviceCatalog, placeHolder: string): Promise<string | undefined> {
  const items = catalog.listDevices().then(({ present, missing }) => [
    ...present.map((device) => ({ ...createDeviceItem(device), id: device.id })),
    ...missing.map(({ id, reason }) => ({
      id,
      label: `$(warning) ${id}`,
      description: "not available",
      detail: reason,
    })),
  ]);
  return (await window.showQuickPick(items, { placeHolder }))?.id;
}

export async function requireDevice(catalog: DeviceCatalog, id: string): Promise<void> {
  const missing = (await catalog.listDevices()).missing.find((device) => device.id === id);
  if (missing) throw new Error(`There is no ${id} device. ${missing.reason}. ${missing.cure}`);
}
