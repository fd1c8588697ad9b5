/** Builds a package for Node as a script in a string, because only a script can be given V8's code cache. */
import { hash } from "node:crypto";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Rolldown, type UserConfig } from "tsdown";
import { nodeBundle, startUpPath } from "./tsdown.config.ts";

const loaderPath = join(import.meta.dirname, "../packages/core/src/building/cached-script.ts");
/** A generated module exports only JSON values, which parse several times faster as JSON than as part of the script. */
const dataModulePattern = /\.generated\.ts$/;

/** Its one chunk must not import another module dynamically, and must not reassign an export. */
export const cachedScript: UserConfig = {
  ...startUpPath,
  ...nodeBundle,
  dts: false,
  // Node applies no source map to a script.
  sourcemap: false,
  plugins: [
    {
      name: "cached-script",
      resolveId(specifier, importer) {
        if (!dataModulePattern.test(specifier)) return undefined;
        return { id: join(dirname(importer as string), specifier), external: "absolute" };
      },
      async generateBundle(_, bundle) {
        for (const chunk of Object.values(bundle)) {
          if (chunk.type !== "chunk") continue;
          if (chunk.dynamicImports.some((name) => name !== chunk.fileName))
            this.error(`${chunk.fileName} has a dynamic import`);
          const parts = await splitModule(chunk.code, this.parse(chunk.code));
          const json = JSON.stringify([formatScript(parts), ...parts.data.values()]);
          // JSON parses several times faster than a string literal, and bundlers follow its import.
          const fileName = chunk.fileName.replace(/\.js$/, ".script.json");
          this.emitFile({ type: "asset", fileName, source: json });
          chunk.code = formatWrapper(parts, basename(fileName), hash("sha256", json), await bundleLoader());
        }
      },
    },
  ],
};

interface ModuleParts {
  readonly importDeclarations: string[];
  readonly importedNames: string[];
  /** The values imported from data modules, by their local names. */
  readonly data: Map<string, unknown>;
  /** From each exported name to its local name. */
  readonly exports: Map<string, string>;
  readonly statements: string[];
}

async function splitModule(code: string, program: ReturnType<Rolldown.PluginContext["parse"]>): Promise<ModuleParts> {
  const parts: ModuleParts = {
    importDeclarations: [],
    importedNames: [],
    data: new Map(),
    exports: new Map(),
    statements: [],
  };
  const getText = ({ start, end }: { start: number; end: number }): string => code.slice(start, end);
  for (const node of program.body) {
    if (node.type === "ImportDeclaration" && dataModulePattern.test(node.source.value)) {
      const values: Record<string, unknown> = await import(pathToFileURL(node.source.value).href);
      for (const specifier of node.specifiers) {
        if (specifier.type === "ImportSpecifier")
          parts.data.set(specifier.local.name, values[getText(specifier.imported)]);
      }
    } else if (node.type === "ImportDeclaration") {
      parts.importDeclarations.push(getText(node));
      parts.importedNames.push(...node.specifiers.map(({ local }) => local.name));
    } else if (node.type === "ExportNamedDeclaration") {
      for (const { exported, local } of node.specifiers) parts.exports.set(getText(exported), getText(local));
    } else {
      parts.statements.push(getText(node));
    }
  }
  return parts;
}

/** A function from `import.meta`, the data and the imports to an array of the exports. */
function formatScript({ importedNames, data, exports, statements }: ModuleParts): string {
  const body = statements.join("\n").replaceAll("import.meta", "importMeta");
  const parameterNames = ["importMeta", ...data.keys(), ...importedNames];
  return `(function(${parameterNames}){"use strict";\n${body}\nreturn[${[...exports.values()]}]})`;
}

function formatWrapper(parts: ModuleParts, scriptName: string, sourceHash: string, loader: string): string {
  const variables = [...parts.exports.keys()].map((name) => `$${name}`);
  return [
    ...parts.importDeclarations,
    `import scriptJson from "./${scriptName}" with { type: "json" };`,
    loader,
    "const [scriptSource, ...scriptData] = scriptJson;",
    `const initializeScript = scriptLoader.runCachedScript(scriptSource, "${sourceHash}", import.meta.url);`,
    `const scriptExports = initializeScript(${["import.meta", "...scriptData", ...parts.importedNames]});`,
    // Array destructuring would compile to several times as much bytecode.
    `const ${variables.map((variable, index) => `${variable} = scriptExports[${index}]`)};`,
    `export { ${variables.map((variable) => `${variable} as ${variable.slice(1)}`)} };\n`,
  ].join("\n");
}

async function bundleLoader(): Promise<string> {
  const { output } = await Rolldown.build({
    input: loaderPath,
    platform: "node",
    write: false,
    output: { format: "iife", name: "scriptLoader", comments: false, minify: true },
  });
  return output[0].code;
}
