import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { createTemporaryDirectory } from "@ndrange/testing/temporary-directory";
import { describe, expect, test, vi } from "vitest";
import { unplugin } from "../src/index.ts";

const text = "// </script> $& `\\u` process.env.NODE_ENV import.meta.url \u2028 é\n//# sourceMappingURL=a.map\n";
const source = `${text}#include "__proto__"\n#warning mind this\nkernel void k(global int *x) { x[0] = N; }`;
const resolvePath = createTemporaryDirectory({
  "package.json": '{ "type": "module" }',
  "ndrange.json": "{}",
  "good é.cl": source,
  ["__proto__"]: "#define N 1",
  "good.js": 'import kernels from "./good é.cl";\nconsole.log(JSON.stringify(kernels));',
  "bad.cl": '#include "bad.h"',
  "bad.h": "\nint f(void) { return yy; }",
  "bad.js": 'import kernels from "./bad.cl";\nconsole.log(kernels);',
  "lost.cl": '#include "lost.h"',
  "project/ndrange.json": '{\n  "defnes": {}\n}',
  "project/k.cl": "",
  "live.cl": '#include "live.h"\nkernel void k(T x) {}',
  "live.h": "#define T int",
});

const createRollupBundler = (name) => async (input) => {
  const warnings = [];
  const onwarn = ({ message }) => warnings.push(message);
  const bundle = await (await import(name))[name]({ input, plugins: [unplugin[name]()], onwarn });
  const { output } = await bundle.generate({ format: "es" });
  return { code: output[0].code, warnings, watched: await bundle.watchFiles };
};

/** Each returns the code and the warnings, or throws the errors. */
const bundlers = {
  rollup: createRollupBundler("rollup"),
  rolldown: createRollupBundler("rolldown"),
  async vite(input) {
    const warnings = [];
    const rolldownOptions = { input, onwarn: ({ message }) => warnings.push(message) };
    const config = {
      root: resolvePath(),
      logLevel: "silent",
      plugins: [unplugin.vite()],
      build: { write: false, rolldownOptions },
    };
    const { output } = await (await import("vite")).build(config);
    return { code: output[0].code, warnings };
  },
  async esbuild(input) {
    const config = {
      entryPoints: [input],
      bundle: true,
      write: false,
      logLevel: "silent",
      plugins: [unplugin.esbuild()],
    };
    const { outputFiles, warnings } = await (await import("esbuild")).build(config);
    return { code: outputFiles[0].text, warnings: warnings.map(({ text }) => text) };
  },
  async webpack(entry) {
    const { default: webpack } = await import("webpack");
    const config = { entry, mode: "none", output: { path: resolvePath("out") }, plugins: [unplugin.webpack()] };
    const { errors, warnings, fileDependencies } = (await promisify(webpack)(config)).compilation;
    if (errors.length > 0) throw errors[0];
    const code = readFileSync(resolvePath("out/main.js"), "utf8");
    return { code, warnings: warnings.map(({ message }) => message), watched: [...fileDependencies] };
  },
};

const runNode = (args, input?) => spawnSync(process.execPath, args, { input, encoding: "utf8" });
const warning = /good é\.cl:4:2: warning: mind this/;
const error = /bad\.h:2:22: error: use of undeclared identifier 'yy'/;

function expectModule(json) {
  const module = JSON.parse(json);
  expect(module).toMatchObject({ source, name: "good é.cl" });
  expect(Object.entries(module.files)).toEqual([["__proto__", "#define N 1"]]);
}

describe.each(Object.entries(bundlers))("%s", (_, bundle) => {
  test("bundles the text as it is, and reports warnings", async () => {
    const { code, warnings, watched } = await bundle(resolvePath("good.js"));
    expectModule(runNode([], code).stdout);
    expect(warnings).toEqual([expect.stringMatching(warning)]);
    if (watched)
      expect(watched).toEqual(expect.arrayContaining([resolvePath("__proto__"), resolvePath("ndrange.json")]));
  });

  test("fails with the location of an error", async () => {
    await expect(bundle(resolvePath("bad.js"))).rejects.toThrow(error);
    await expect(bundle(resolvePath("lost.cl"))).rejects.toThrow("lost.cl:1:10: error: 'lost.h' file not found");
    await expect(bundle(resolvePath("project/k.cl"))).rejects.toThrow('ndrange.json:2:3: unknown key "defnes"');
  });
});

test("Vite's server follows a header, and keeps the declarations current", async () => {
  const { createServer } = await import("vite");
  const plugins = [unplugin.vite({ types: true })];
  const server = await createServer({
    root: resolvePath(),
    logLevel: "silent",
    plugins,
    server: { middlewareMode: true, ws: false },
  });
  try {
    const loadHeader = async () => (await server.ssrLoadModule("/live.cl")).default.files["live.h"];
    expect(await loadHeader()).toBe("#define T int");
    expect(existsSync(resolvePath("live.d.cl.ts"))).toBe(true);
    await vi.waitFor(
      async () => {
        writeFileSync(resolvePath("live.h"), "#define T long");
        expect(await loadHeader()).toBe("#define T long");
      },
      { timeout: 20_000, interval: 200 },
    );
    await vi.waitFor(() => expect(readFileSync(resolvePath("live.d.cl.ts"), "utf8")).toContain("x: bigint"));
  } finally {
    await server.close();
  }
});

test("Node imports a kernel with no bundler", () => {
  const register = pathToFileURL(join(import.meta.dirname, "../src/register.ts")).href;
  const { stdout, stderr } = runNode(["--conditions=ndrange-source", "--import", register, resolvePath("good.js")]);
  expect(stderr).toMatch(warning);
  expectModule(stdout);
});
