import { defineConfig } from "tsdown";
import shared from "../../tooling/tsdown.config.ts";

export default defineConfig({ ...shared, entry: ["src/index.ts", "src/debug/index.ts"] });
