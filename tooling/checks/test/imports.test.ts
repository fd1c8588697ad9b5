import { globSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { parseSync } from "oxc-parser";
import { describe, expect, test } from "vitest";

const root = resolve(import.meta.dirname, "../../..");
const readManifest = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));

/** A package may import only from the levels before its own. */
const levels = [
  /^packages\/compiler$/,
  /^packages\/core$/,
  /^packages\/gpu-common$/,
  /^packages\/(algorithms|backend-.+|extensions)$/,
  /^packages\/ndrange$/,
  /^packages\/(launch|cts)$/,
  /^packages\/(debug-adapter|language-server|views)$/,
  /^packages\/unplugin$/,
  /^apps\//,
  /^(tooling\/|examples$)/,
];

const packages = globSync(["{packages,apps,tooling}/*/package.json", "examples/package.json"], { cwd: root }).map(
  (path) => {
    const directory = dirname(path).replaceAll("\\", "/");
    const manifest = readManifest(path);
    return { directory, manifest, level: levels.findIndex((pattern) => pattern.test(directory)) };
  },
);
const levelByName = new Map(packages.map(({ manifest, level }) => [manifest.name, level]));

/** Some are listed in package.json, and the rest in pnpm-workspace.yaml. */
const rootTools = globSync(["*", "@*/*"], { cwd: join(root, "node_modules") }).map((path) =>
  path.replaceAll("\\", "/"),
);

function findImports(file) {
  const text = readFileSync(file, "utf8");
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  const statics = [...staticImports, ...staticExports.flatMap(({ entries }) => entries)];
  const isTypeOnly = ({ isType, entries }) => isType ?? (entries.length > 0 && entries.every(isTypeOnly));
  const dynamics = dynamicImports.map(({ moduleRequest: { start, end } }) => text.slice(start, end));
  return [
    ...statics
      .filter(({ moduleRequest }) => moduleRequest)
      .map((entry) => ({ specifier: entry.moduleRequest.value, isEager: !isTypeOnly(entry) })),
    ...dynamics
      .filter((argument) => argument.startsWith('"'))
      .map((literal) => ({ specifier: JSON.parse(literal), isEager: false })),
  ].map((entry) => ({ file: relative(root, file), ...entry }));
}

/** These stages recurse over the grammar, so the files of one stage may import each other. */
const getRecursiveStage = (file) => /^packages.compiler.src.(parser|checker|lower)\b/.exec(file)?.[1];

/** Returns the run-time imports that lie on a cycle, except those within one recursive stage. */
function findCyclicImports(imports) {
  const edges = imports
    .filter(({ specifier, isEager }) => isEager && specifier.startsWith("."))
    .map(({ file, specifier }) => ({ file, imported: join(dirname(file), specifier) }));
  const edgesByFile = Map.groupBy(edges, ({ file }) => file);
  return edges.filter(({ file, imported }) => {
    const stage = getRecursiveStage(file);
    if (stage && stage === getRecursiveStage(imported)) return false;
    const reachable = new Set([imported]);
    for (const each of reachable) for (const edge of edgesByFile.get(each) ?? []) reachable.add(edge.imported);
    return reachable.has(file);
  });
}

const getPackageName = (specifier) => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

describe.each(packages)("$directory", ({ directory, manifest, level }) => {
  const dependencies = Object.keys({
    ...manifest.dependencies,
    ...manifest.optionalDependencies,
    ...manifest.peerDependencies,
  });
  const sources = globSync("**/*.ts", {
    cwd: join(root, directory),
    exclude: ["node_modules", "dist", "test", "scripts", "*.config.ts"],
  });
  const imports = sources.flatMap((path) => findImports(join(root, directory, path)));

  test("depends only on the levels before its own", () => {
    expect(level, "the package matches no entry of levels").not.toBe(-1);
    expect(dependencies.filter((name) => levelByName.get(name) >= level)).toEqual([]);
  });

  test("imports only its own files and what it depends on", () => {
    const tools = [...Object.keys(manifest.devDependencies ?? {}), ...rootTools];
    // The editor supplies its API to an extension.
    const supplied = manifest.engines?.vscode ? ["vscode"] : [];
    const declared = manifest.private ? [...dependencies, ...tools, ...supplied] : dependencies;
    const undeclaredImports = imports.filter(({ file, specifier }) => {
      if (specifier.startsWith(".")) return relative(directory, join(dirname(file), specifier)).startsWith("..");
      return !specifier.startsWith("#") && !isBuiltin(specifier) && !declared.includes(getPackageName(specifier));
    });
    expect(undeclaredImports).toEqual([]);
  });

  test("has no import cycles", () => {
    expect(findCyclicImports(imports)).toEqual([]);
  });
});
