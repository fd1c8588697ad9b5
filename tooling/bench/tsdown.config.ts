import { defineConfig } from "tsdown";

/** `ndrange` stays external, so that the benchmark times the package as users load it. */
export default defineConfig({
  entry: { main: "src/main.ts", scaling: "src/scaling.ts", "*": "src/processes/*.ts" },
  copy: "src/workloads/*.cl",
  deps: { neverBundle: ["playwright-core", "vite"], onlyBundle: false },
  target: "node26",
  dts: false,
  fixedExtension: true,
});
