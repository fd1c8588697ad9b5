import { type Browser, chromium } from "playwright-core";
import which from "which";

export const chromiumPath: string | undefined =
  process.env.CHROME_BIN ?? which.sync("chromium", { nothrow: true }) ?? undefined;

/** Response headers for cross-origin isolation, which `SharedArrayBuffer` requires. */
export const isolationHeaders: Readonly<Record<string, string>> = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

const loopbackOnly = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];

/** The first flag alone provides an adapter, but drawing to a canvas then loses the device. */
const softwareGpu = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

/** A headless Chromium that reaches only 127.0.0.1. With `webgpu` it has a software adapter, and else none. */
export function launchChromium({ webgpu }: { readonly webgpu?: boolean } = {}): Promise<Browser> {
  if (!chromiumPath) throw new Error("Chromium was not found. Install it, or set CHROME_BIN to its path.");
  const args = [...loopbackOnly, "--disable-lcd-text", ...(webgpu ? softwareGpu : ["--disable-gpu"])];
  return chromium.launch({ executablePath: chromiumPath, args });
}
