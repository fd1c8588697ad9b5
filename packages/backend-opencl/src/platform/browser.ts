import type { AdapterDevice, Unavailable } from "@ndrange/core";

export async function discover(): Promise<AdapterDevice | Unavailable> {
  return { reason: "a browser cannot load an OpenCL driver", cure: 'Use the "webgpu" device, or run in Node.' };
}

/** A page has no build thread. */
export const jobsPath = "";
