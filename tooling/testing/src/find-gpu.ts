import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

export interface TestGpu {
  readonly name: string;
  /** The environment variables that a process needs to use this GPU. */
  readonly environment: Readonly<Record<string, string>>;
}

const browserDirectories = [
  "/usr/lib/chromium",
  "/usr/lib/chromium-browser",
  "/usr/lib64/chromium-browser",
  "/opt/google/chrome",
];

/** The machine's own GPU, else the SwiftShader that comes with Chromium. */
export function findGpu(): TestGpu | undefined {
  for (const environment of [{}, ...getSwiftShaderEnvironments()]) {
    const { stdout } = spawnSync(process.execPath, [join(import.meta.dirname, "probe.ts")], {
      env: { ...process.env, ...environment },
      encoding: "utf8",
      timeout: 30_000,
    });
    if (stdout) return { name: stdout.trim(), environment };
  }
  return undefined;
}

function getSwiftShaderEnvironments(): Record<string, string>[] {
  const { CHROME_BIN, LD_LIBRARY_PATH } = process.env;
  const chosen = CHROME_BIN && existsSync(CHROME_BIN) ? [dirname(realpathSync(CHROME_BIN))] : [];
  return [...chosen, ...browserDirectories]
    .map((directory) => ({
      VK_DRIVER_FILES: join(directory, "vk_swiftshader_icd.json"),
      // Chromium also ships a Vulkan loader, which a machine without a GPU often lacks.
      LD_LIBRARY_PATH: [LD_LIBRARY_PATH, directory].filter(Boolean).join(delimiter),
    }))
    .filter(({ VK_DRIVER_FILES }) => existsSync(VK_DRIVER_FILES));
}
