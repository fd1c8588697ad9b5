import { formatBytes } from "@ndrange/launch/units";
import {
  type Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  window,
} from "vscode";
import type { DeviceSummary } from "../runner/protocol.ts";
import type { DeviceCatalog } from "./catalog.ts";

export interface DeviceNode extends TreeItem {
  readonly children?: readonly DeviceNode[];
  readonly device?: DeviceSummary;
}

export interface DevicesView extends Disposable {
  refresh(): void;
}

export function showDevices(catalog: DeviceCatalog): DevicesView {
  const changes = new EventEmitter<void>();
  const view = window.createTreeView<DeviceNode>("ndrange.devices", {
    treeDataProvider: {
      onDidChangeTreeData: changes.event,
      getTreeItem: (node) => node,
      getChildren: (node) => (node ? [...(node.children ?? [])] : createRootNodes(catalog)),
    },
  });
  return {
    refresh(): void {
      catalog.invalidate();
      changes.fire();
    },
    dispose: () => view.dispose(),
  };
}

export function getDeviceIcon({ id, type }: DeviceSummary): string {
  if (id === "check") return "search";
  return type === "cpu" ? "chip" : "circuit-board";
}

async function createRootNodes(catalog: DeviceCatalog): Promise<DeviceNode[]> {
  const { present, missing } = await catalog.listDevices();
  return [
    ...present.map(createDeviceNode),
    ...missing.map(({ id, reason, cure }) => ({
      ...createBranchNode(id, "not available", [createLeafNode("Reason", reason), createLeafNode("Cure", cure)]),
      collapsibleState: TreeItemCollapsibleState.Expanded,
      iconPath: new ThemeIcon("warning", new ThemeColor("list.warningForeground")),
    })),
  ];
}

const typeNames = { cpu: "CPU", gpu: "GPU", "software-gpu": "software GPU" } as const;

function createDeviceNode(device: DeviceSummary): DeviceNode {
  const { id, name, type, limits, extensions, features } = device;
  const createListNode = (label: string, names: readonly string[]): DeviceNode =>
    createBranchNode(
      label,
      String(names.length),
      names.map((entry) => new TreeItem(entry)),
    );
  const children = [
    createLeafNode("Type", typeNames[type]),
    // WebGPU does not report the number of compute units.
    ...(type === "cpu" ? [createLeafNode("Compute units", String(limits.computeUnits))] : []),
    createLeafNode("Local memory", formatBytes(limits.localMemorySize)),
    createLeafNode("Largest group", `${limits.maxWorkGroupSize} (${limits.maxWorkItemSizes.join(" × ")})`),
    createLeafNode("Largest buffer", formatBytes(limits.maxBufferSize)),
    createListNode("Extensions", extensions),
    createListNode("Features", features),
  ];
  return {
    ...createBranchNode(id, name, children),
    device,
    contextValue: "device",
    iconPath: new ThemeIcon(getDeviceIcon(device)),
  };
}

function createLeafNode(label: string, description: string): DeviceNode {
  return { label, description, tooltip: description };
}

function createBranchNode(label: string, description: string, children: readonly DeviceNode[]): DeviceNode {
  return { ...createLeafNode(label, description), children, collapsibleState: TreeItemCollapsibleState.Collapsed };
}
