/**
 * `@ndrange/backend-opencl/presence`. It imports nothing, so that choosing the default device loads no unused backend.
 */

/** The device files of NVIDIA's Linux driver, and of WSL's. */
const deviceFiles = ["/dev/nvidiactl", "/dev/dxg"];

/** Loading the drivers takes half a second, and only NVIDIA's on Linux is selected by default. */
export async function mayHaveNvidiaGpu(): Promise<boolean> {
  const { process } = globalThis;
  // Without the `node:` prefix, which a page's bundle must not contain.
  return process?.platform === "linux" && deviceFiles.some((path) => process.getBuiltinModule("fs").existsSync(path));
}
