/** Installs the emulator if necessary, and runs emulated.ts in it with this script's arguments. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { emulatedNodePath } from "@ndrange/testing/arm64";
import { installEmulator } from "@ndrange/testing/install-arm64";

installEmulator();
const commandArguments = [join(import.meta.dirname, "emulated.ts"), ...process.argv.slice(2)];
const { status, signal, error } = spawnSync(emulatedNodePath, commandArguments, { stdio: "inherit" });
if (error) throw error;
if (signal) console.error(`The emulated process ended with ${signal}.`);
process.exitCode = status ?? 1;
