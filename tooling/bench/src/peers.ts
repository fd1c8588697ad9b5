/** The native OpenCL drivers that ndrange is timed against. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import type { Implementation } from "./implementation.ts";

const native = { api: "opencl", node: process.execPath } as const;

/** The driver of this machine's GPU, if it has one. Its kernel cache goes under `scratch`. */
export function createGpuPeer(scratch: string): Implementation {
  return {
    ...native,
    name: "GPU OpenCL",
    device: "gpu",
    env: { ...process.env, CUDA_CACHE_PATH: join(scratch, "cuda-cache") },
    noCacheEnv: { CUDA_CACHE_DISABLE: "1" },
  };
}

/** PoCL and Intel's runtime, each in its own prefix under `directory`. Installs those that are missing. */
export function createCpuPeers(directory: string, scratch: string): Implementation[] {
  if (resolve(directory).includes(" ")) {
    throw new Error(`Intel's runtime can't run from a path with a space, as in "${resolve(directory)}". Pass --peers.`);
  }
  const pocl = createDriverEnvironment("pocl=7.1", resolve(directory, "pocl"));
  const intel = createDriverEnvironment("intel-opencl-rt", resolve(directory, "intel"));
  return [
    {
      ...native,
      name: "PoCL",
      device: "cpu",
      env: { ...pocl, POCL_CACHE_DIR: join(scratch, "pocl-cache") },
      noCacheEnv: { POCL_KERNEL_CACHE: "0" },
    },
    { ...native, name: "Intel", device: "cpu", env: intel },
  ];
}

/** An environment in which the OpenCL loader finds only the driver in `prefix`. */
function createDriverEnvironment(condaPackage: string, prefix: string): NodeJS.ProcessEnv {
  const vendors = join(prefix, "etc/OpenCL/vendors");
  if (!existsSync(vendors)) installDriver(condaPackage, prefix);
  const libraries = [join(prefix, "lib"), process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  return { ...process.env, OCL_ICD_VENDORS: vendors, OCL_ICD_FILENAMES: undefined, LD_LIBRARY_PATH: libraries };
}

function installDriver(condaPackage: string, prefix: string): void {
  const createInstallError = (reason: string) =>
    new Error(
      `Cannot install ${condaPackage} in ${prefix}: ${reason}.\n` +
        "Pass --peers with a folder that holds the prefixes pocl/ and intel/, or --no-peers to time ndrange alone.",
    );
  if (process.platform !== "linux" || process.arch !== "x64") throw createInstallError("the peers need x86-64 Linux");
  // micromamba would replace an environment that is already there.
  if (existsSync(prefix)) throw createInstallError("that folder exists, but has no OpenCL driver");
  console.error(`Installing ${condaPackage} from conda-forge in ${prefix}`);
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", condaPackage];
  const { error, status } = spawnSync("micromamba", args, { stdio: ["ignore", process.stderr, process.stderr] });
  if (error) throw createInstallError(`micromamba is needed on the PATH (${error.message})`);
  if (status !== 0) throw createInstallError(`micromamba exited with status ${status}`);
}
