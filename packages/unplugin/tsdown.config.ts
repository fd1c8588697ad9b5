import { defineConfig } from "tsdown";
import shared from "../../tooling/tsdown.config.ts";

export default defineConfig({
  ...shared,
  entry: ["src/{index,vite,rollup,rolldown,esbuild,webpack,register}.ts", "src/declarations/index.ts"],
});
