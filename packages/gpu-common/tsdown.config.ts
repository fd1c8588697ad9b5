import { defineConfig } from "tsdown";
import shared from "../../tooling/tsdown.config.ts";

// A backend's target imports `hardware` before any kernel is built, so that entry must not load the passes.
export default defineConfig({ ...shared, entry: ["src/index.ts", "src/hardware.ts"] });
