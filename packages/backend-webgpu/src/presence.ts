/**
 * `@ndrange/backend-webgpu/presence`. It imports nothing, so that choosing the default device loads no unused backend.
 */

/** The entries of /dev through which Linux's drivers reach a GPU: DRM, NVIDIA's, WSL's, and those of SoC vendors. */
const gpuNodes = /^(dri$|nvidia|nvgpu|nvhost|nvmap|dxg|kgsl|mali|galcore|pvr)/;

/** Dawn is slow to load, and prints warnings that can't be turned off when it finds no driver. */
export async function mayHaveGpu(): Promise<boolean> {
  const { process } = globalThis;
  if (process?.platform !== "linux") return true;
  // Without the `node:` prefix, which a page's bundle must not contain.
  return process
    .getBuiltinModule("fs")
    .readdirSync("/dev")
    .some((name) => gpuNodes.test(name));
}
