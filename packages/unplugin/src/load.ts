import { resolve, sep } from "node:path";
import { type Diagnostic, getSpanLocation, renderDiagnostics } from "@ndrange/compiler";
import { JsonError } from "@ndrange/launch/project";
import type { UnpluginBuildContext, UnpluginContext, UnpluginMessage } from "unplugin";
import { updateDeclarations } from "./declarations/file.ts";
import { type KernelFile, readKernelFile } from "./kernel-file/read.ts";
import { generateModuleCode } from "./module-code.ts";
import type { Options } from "./options.ts";

export type Host = UnpluginContext & Pick<UnpluginBuildContext, "addWatchFile">;

/**
 * Returns the JavaScript module for a kernel file. In some hosts `error` returns instead of throwing, and files are
 * watched only if code is then returned.
 */
export function loadKernelFile(path: string, options: Options, host: Host): string {
  const missing: string[] = [];

  function reportFailure(message: UnpluginMessage): string {
    // Creating one of the missing files may fix the error.
    for (const each of missing) host.addWatchFile(each);
    host.error(message);
    return `throw new Error("A kernel file did not build.");\nexport default undefined;\n`;
  }

  let file: KernelFile;
  try {
    file = readKernelFile(path, options, (each, exists) => (exists ? host.addWatchFile(each) : missing.push(each)));
  } catch (error) {
    if (error instanceof JsonError) return reportFailure(createLocatedMessage(error.message, error));
    return reportFailure({ message: `${path}: ${(error as Error).message}` });
  }

  const { diagnostics, built } = file;
  if (!built) return reportFailure(toBundlerMessage(diagnostics));
  for (const diagnostic of diagnostics) host.warn(toBundlerMessage([diagnostic]));
  if (options.types && !resolve(path).split(sep).includes("node_modules")) {
    try {
      updateDeclarations(path, built);
    } catch (error) {
      host.warn((error as Error).message);
    }
  }
  return generateModuleCode(built.module);
}

function toBundlerMessage(diagnostics: readonly Diagnostic[]): UnpluginMessage {
  const message = renderDiagnostics(diagnostics).trimEnd();
  const first = diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0];
  return first ? createLocatedMessage(message, getSpanLocation(first.span)) : { message };
}

/** Bundlers count columns from 0. */
function createLocatedMessage(
  message: string,
  { file, line, column }: ReturnType<typeof getSpanLocation>,
): UnpluginMessage {
  return { message, loc: { file, line, column: column - 1 } };
}
