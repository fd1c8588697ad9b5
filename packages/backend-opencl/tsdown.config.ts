import { defineConfig } from "tsdown";
import shared from "../../tooling/tsdown.config.ts";
import { jobs, withPlatforms } from "../core/tsdown.config.ts";

export default defineConfig([withPlatforms, jobs, { ...shared, entry: ["src/presence.ts"] }]);
