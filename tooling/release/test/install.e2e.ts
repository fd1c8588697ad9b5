import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeOnGpu } from "@ndrange/testing";
import { afterAll, describe, expect, test, vi } from "vitest";
import { lintTarball, packWorkspace } from "../scripts/pack.ts";
import { findPublishedPackages, readPackage, root } from "../scripts/workspace.ts";
import { CommandDebugClient } from "./debug-client.ts";
import { getWorkspaceToolPath, installFromGit, installStrictly, installTarballs, runCommand } from "./installations.ts";
import { openInServer } from "./language-client.ts";

const scratch = mkdtempSync(join(tmpdir(), "ndrange install "));
const result = "3, 6, 9, 12";
const packages = findPublishedPackages().map(({ manifest }) => manifest);
const backends = ["cpu", "check", "webgpu"];

const getProjectName = (name) => `only-${name.replace("@ndrange/", "")}`;
const strictProjects = Object.fromEntries([
  ...packages.map(({ name }) => [getProjectName(name), { [name]: "*" }]),
  ...backends.map((name) => [`core-${name}`, { "@ndrange/core": "*", [`@ndrange/backend-${name}`]: "*" }]),
]);
strictProjects["only-cts"].vitest = `link:${realpathSync(join(root, "node_modules/vitest"))}`;

// They all start at once, since they mostly wait for downloads.
const tarballs = packWorkspace(root, join(scratch, "packed"));
const fromGit = installFromGit(join(scratch, "git"));
const fromTarballs = tarballs.then((all) => installTarballs(join(scratch, "tarballs"), all));
const strict = tarballs.then((all) => installStrictly(join(scratch, "strict"), all, strictProjects));
const settled = Promise.allSettled([fromGit, fromTarballs, strict]);

afterAll(async () => {
  await settled;
  rmSync(scratch, { recursive: true });
});

/** Declares the test for each device. */
function testOnEachDevice(title, body) {
  test.each(["cpu", "check"])(`${title} on %s`, body);
  describeOnGpu("with a GPU", () => test(`${title} on webgpu`, () => body("webgpu")));
}

/** Runs Node in one project of the strict installation. */
const runStrictly = async (project, ...args) => runCommand(join(await strict, project), "node", ...args);

describe.concurrent.each(packages)("$name by itself", ({ name, exports = {} }) => {
  const getInstalledPath = async () => realpathSync(join(await strict, getProjectName(name), "node_modules", name));

  test("passes publint", async () => {
    expect(await lintTarball((await tarballs).find(({ manifest }) => manifest.name === name))).toEqual([]);
  });

  test("has its README, its licence and any notices that the README names", async () => {
    const directory = await getInstalledPath();
    const readPackageFile = (path) => readFileSync(join(directory, path), "utf8");
    expect(readPackageFile("LICENSE")).toBe(readFileSync(join(root, "LICENSE"), "utf8"));
    for (const [notices] of readPackageFile("README.md").matchAll(/\w+\/licences\.txt/g))
      expect(readPackageFile(notices)).toMatch("Copyright");
  });

  test("loads with only its declared dependencies", async () => {
    const { bin } = readPackage(await getInstalledPath()).manifest;
    if (bin) {
      const command = join(await getInstalledPath(), bin.ndrange);
      expect(await runStrictly(getProjectName(name), command, "run", ...launchFlags)).toContain(result);
    }
    const specifiers = Object.keys(exports).map((subpath) => name + subpath.slice(1));
    const script = `for (const each of process.argv.slice(1)) await import(each, each.endsWith(".json") ? { with: { type: "json" } } : {});`;
    await runStrictly(getProjectName(name), "--input-type=module", "-e", script, ...specifiers);
  });
});

describe.concurrent("@ndrange/core with one backend", () => {
  testOnEachDevice("runs a kernel", async (device) => {
    expect(await runStrictly(`core-${device}`, "with-core.js", device)).toBe(result);
    const other = device === "cpu" ? "check" : "cpu";
    await expect(runStrictly(`core-${device}`, "with-core.js", other)).rejects.toThrow("ERR_MODULE_NOT_FOUND");
  });
});

const launchFlags = ["gather.cl", "-d", "cpu", "-g", "4", "-a", "x=[0,1,2,3]", "-a", "table=[1,2,3,4]"];

describe.concurrent.each([
  ["the tarballs", fromTarballs],
  ["the git URL", fromGit],
])("installed from %s", (_, installation) => {
  const command = async () => {
    const directory = join(await installation, "node_modules/ndrange");
    return join(directory, readPackage(directory).manifest.bin.ndrange);
  };
  const runCli = async (...args) => runCommand(await installation, "node", await command(), ...args);

  const runInInstallation = async (...args) => runCommand(await installation, ...args);

  test("the API runs a kernel", async () => {
    expect(await runInInstallation("node", "with-ndrange.js", "cpu")).toBe(result);
  });

  test("an algorithm runs", async () => {
    expect(await runInInstallation("node", "algorithms.js")).toBe(result);
  });

  describe.runIf(process.platform === "linux")("native code", () => {
    test("runs through the API", async () => {
      expect(await runInInstallation("node", "native.js")).toMatch(/^0, 3, 6, 9 on (avx2|avx512|neon)$/);
    });

    test("runs through the command", async () => {
      const [, instructionSet] = (await runCli("devices")).match(/instruction set +(\w+)/);
      expect(instructionSet).not.toBe("wasm");
      expect(await runCli("run", ...launchFlags, "--instruction-set", instructionSet)).toContain(result);
    });
  });

  describeOnGpu("with a GPU", () => {
    test("the API runs a kernel through Dawn", async () => {
      expect(await runInInstallation("node", "with-ndrange.js", "webgpu")).toBe(result);
    });
  });

  test("npx ndrange runs a kernel", async () => {
    expect(await runInInstallation("npx", "--offline", "--", "ndrange", "run", ...launchFlags)).toContain(result);
  });

  test.each([
    ["devices", [], /cpu.*check/s],
    ["check", ["gather.cl", "--explain"], /'table' is a gather/],
    ["tune", [...launchFlags, "--local", "2,4", "--repeat", "1", "--json"], /"status": "timed"/],
    ["cts", ["-d", "cpu", "--filter", "^basic/goto"], /pass/],
  ])("ndrange %s works", async (name, args, output) => {
    expect(await runCli(name, ...args)).toMatch(output);
  });

  test("the language server's worker explains a kernel", async ({ onTestFinished }) => {
    const text = readFileSync(join(await installation, "gather.cl"), "utf8");
    const getHover = await openInServer(await command(), text, onTestFinished);
    // A hover request times out quickly, so poll until the worker has a result.
    await vi.waitFor(async () => expect(await getHover({ line: 0, character: 14 })).toMatch("is a gather"), 60_000);
  });

  test("ndrange dap stops in a kernel, and evaluates an expression", async ({ onTestFinished }) => {
    const client = new CommandDebugClient(await command(), onTestFinished);
    const program = join(await installation, "gather.cl");
    await Promise.all([
      client.configurationSequence(),
      client.launch({ program, workItem: 3, stopOnEntry: true }),
      client.waitForEvent("stopped"),
    ]);
    expect((await client.evaluateRequest({ expression: "get_global_id(0) * 2" })).body.result).toBe("6");
  });

  test("a consumer type-checks against the package's declarations and those of ndrange types", async () => {
    await runCli("types", "gather.cl");
    expect(await runCommand(await installation, getWorkspaceToolPath("tsc"))).toBe("");
  });
});
