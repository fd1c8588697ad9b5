import { type AdapterDevice, getSiblingPath, type Unavailable } from "@ndrange/core";

export async function discover(): Promise<AdapterDevice | Unavailable> {
  return (await import("../discovery.ts")).discoverDevices();
}

export const jobsPath: string = getSiblingPath(import.meta.filename, "jobs");
