/** Where `install.ts` puts the AArch64 emulator, and a Node.js that runs in it. */
import { join } from "node:path";

export const repositoryDirectory: string = join(import.meta.dirname, "../../../..");
export const installDirectory: string = join(repositoryDirectory, ".cache/arm64");

/** QEMU's user-mode emulator. It runs a static AArch64 executable. */
export const emulatorPath: string = join(installDirectory, "usr/bin/qemu-aarch64-static");

/** A shell script that takes the arguments of `node`. */
export const emulatedNodePath: string = join(installDirectory, "node");
