import { defineConfig } from "tsdown";
import { createLicenseNoticesPlugin } from "../../tooling/license-notices.ts";
import shared from "../../tooling/tsdown.config.ts";

export default defineConfig({
  ...shared,
  entry: ["src/{index,elements,units}.ts", "src/{controller,node,project,session,tune}/index.ts", "src/node/run.ts"],
  // zod takes 70 ms to import, with all its locales. The few parts that the schemas use take almost none.
  deps: { alwaysBundle: [/^zod/], onlyBundle: ["zod"] },
  plugins: [createLicenseNoticesPlugin("dist/licences.txt")],
});
