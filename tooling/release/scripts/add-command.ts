/** Runs when `packages/ndrange` is packed. */
import { resolve } from "node:path";
import { bundleCommand } from "./command.ts";

await bundleCommand(resolve("command"));
