import { defineConfig } from "tsdown";
import { jpegCodecs } from "../../tooling/jpeg-codecs.ts";
import { lazyBuiltins } from "../../tooling/lazy-builtins.ts";
import { createLicenseNoticesPlugin } from "../../tooling/license-notices.ts";
import shared from "../../tooling/tsdown.config.ts";

/**
 * `@ndrange/launch` is bundled from its source, with its libraries. Each command then loads only the parts that it
 * uses: importing the whole of zod would add half to the time of `ndrange check`. So are the libraries
 * that most commands load, since Node takes a millisecond for each of their modules.
 */
export default defineConfig({
  ...shared,
  dts: false,
  copy: jpegCodecs,
  plugins: [lazyBuiltins, createLicenseNoticesPlugin("dist/licences.txt")],
  deps: { alwaysBundle: [/^@ndrange\/launch/, "commander", "json5", "text-table"], onlyBundle: false },
  inputOptions: { resolve: { conditionNames: ["ndrange-source", "node", "import"], mainFields: ["module", "main"] } },
});
