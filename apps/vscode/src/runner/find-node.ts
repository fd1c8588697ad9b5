import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";

const preferredVersion = 26;
/** The editor's own version, which the extension's bundle supports. */
const minimumVersion = 22;

/**
 * The executable that runs kernels. The desktop editor is Electron, which can act as Node but forbids the external
 * buffers through which Dawn reads from a GPU, so there any supported Node on the PATH is preferred to it.
 */
export async function findNode(configured: string, isElectron: boolean): Promise<string> {
  if (configured) {
    return resolveExecutable(configured, minimumVersion).catch((cause: Error) => {
      throw new Error(`The setting ndrange.nodePath must name Node.js ${minimumVersion} or later: ${cause.message}`);
    });
  }
  return resolveExecutable("node", isElectron ? minimumVersion : preferredVersion).catch(() => process.execPath);
}

/** Returns the binary behind `command`. Killing a version manager's shim would leave the kernel running. */
async function resolveExecutable(command: string, requiredVersion: number): Promise<string> {
  const args = ["-p", "JSON.stringify([process.versions.node, process.execPath])"];
  const { stdout } = await promisify(execFile)(command, args, { cwd: homedir(), timeout: 10_000, windowsHide: true });
  const [version, path]: [string, string] = JSON.parse(stdout);
  if (Number.parseInt(version, 10) < requiredVersion) throw new Error(`${command} is version ${version}`);
  return path;
}
