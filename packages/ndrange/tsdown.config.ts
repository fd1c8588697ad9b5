import { defineConfig } from "tsdown";
import shared from "../../tooling/tsdown.config.ts";

export default defineConfig({
  ...shared,
  entry: ["src/{algorithms,index,target-names,targets,webgpu}.ts"],
  // A few lines, for which Node would resolve a package and load a module at every start.
  deps: { alwaysBundle: ["@ndrange/backend-opencl/presence", "@ndrange/backend-webgpu/presence"], onlyBundle: false },
});
