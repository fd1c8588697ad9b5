import type { Unavailable } from "@ndrange/core";

export async function loadGpu(): Promise<GPU | Unavailable> {
  return (
    navigator.gpu ?? {
      reason: "this page has no navigator.gpu",
      cure: "Use a browser with WebGPU, and serve the page over HTTPS or from localhost.",
    }
  );
}

/** A browser is notified of completion, and does not poll. */
export const runWithPolling = <T>(action: () => T): T => action();

export const noAdapter: Unavailable = {
  reason: "the browser offers no WebGPU adapter",
  cure: "Turn on hardware acceleration in the browser's settings, and update your GPU's driver.",
};

/** A page has no build thread. */
export const jobsPath = "";
