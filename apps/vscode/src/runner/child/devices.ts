import { getDevices, getMissingDevices, registerAdapter, type Unavailable } from "ndrange";
import type { DeviceList } from "../protocol.ts";

export const electronGpuUnavailable: Unavailable = {
  reason: "The editor's own runtime cannot read from a GPU, and no Node.js 20 or later is on the PATH",
  cure: "Install Node.js and restart the editor, or name it in the setting ndrange.nodePath.",
};

export function withholdGpu(unavailable: Unavailable): void {
  for (const name of ["opencl", "webgpu"]) registerAdapter({ name, discover: async () => unavailable });
}

export async function listDevices(): Promise<DeviceList> {
  const present = (await getDevices()).map(({ id, name, type, limits, extensions, features, backend: { target } }) => ({
    id,
    name,
    type,
    limits,
    extensions,
    features,
    target,
  }));
  return { present, missing: await getMissingDevices() };
}
