import type { UserConfig } from "tsdown";

/** The build that every library package shares. */
const shared: UserConfig = {
  cwd: process.cwd(),
  entry: "src/index.ts",
  target: "node26",
  dts: true,
  // Stripping comments shortens parsing at start-up. The declaration files keep them.
  outputOptions: { comments: false },
  fixedExtension: false,
};

/** For code that every process parses before its first result. Functions keep their names, for stack traces. */
export const startUpPath: UserConfig = {
  ...shared,
  minify: { compress: false, mangle: { toplevel: false } },
  sourcemap: true,
};

/** One file for Node, with its `#platform` and its dynamic imports, since each module adds to the start-up time. */
export const nodeBundle: UserConfig = {
  inputOptions: { resolve: { conditionNames: ["ndrange-source", "node", "import"] } },
  outputOptions: {
    comments: false,
    codeSplitting: false,
    // In Node they are one file, and resolving each specifier takes a millisecond.
    paths: { "@ndrange/compiler/ir": "@ndrange/compiler", "@ndrange/compiler/passes": "@ndrange/compiler" },
  },
};

export default shared;
