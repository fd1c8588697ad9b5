import { defineConfig } from "tsdown";
import shared from "../../tooling/tsdown.config.ts";
import { jobs, withPlatforms } from "../core/tsdown.config.ts";

export default defineConfig([
  {
    ...withPlatforms,
    // The adapter needs only the target. With the shader compiler in its chunk, a bundler would load that eagerly too.
    outputOptions: {
      codeSplitting: {
        groups: [
          { name: "target", test: /src.target\.ts$/ },
          { name: "shared", test: /(?<!\.d)\.ts$/, minShareCount: 2 },
        ],
      },
    },
  },
  jobs,
  { ...shared, entry: ["src/{presence,target}.ts"] },
]);
