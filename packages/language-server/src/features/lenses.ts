import type { CodeLens, Command } from "vscode-languageserver";
import { summarizeLocalMemory } from "../analysis/describe-memory.ts";
import { kernelCommands } from "../protocol.ts";
import type { Analysis } from "../server/analysis.ts";
import { toLspRange } from "../server/locations.ts";

const runTitles = [
  ["Run", kernelCommands.run],
  ["Run on...", kernelCommands.runOn],
  ["Debug", kernelCommands.debug],
  ["Check", kernelCommands.check],
  ["Compare devices", kernelCommands.compare],
] as const;

export function createCodeLenses({ uri, file, kernels }: Analysis, runsKernels: boolean): CodeLens[] {
  // An included file does not build by itself.
  const runs = runsKernels && !file.includedFrom ? runTitles : [];
  return kernels.flatMap(({ name, span, memory, isOutdated }) => {
    const { start } = toLspRange(span);
    const commands: Command[] = runs.map(([title, command]) => ({ title, command, arguments: [uri, name] }));
    // With no command, a lens is a plain label.
    if (memory)
      commands.push({ title: summarizeLocalMemory(memory) + (isOutdated ? ", before the error" : ""), command: "" });
    return commands.map((command) => ({ range: { start, end: start }, command }));
  });
}
