import { checkSavable, encodeFile, runWithFileContext } from "../data/files.ts";
import type { MemoryResult } from "../results.ts";

/** Returns the contents of a file for `memory`, in the format that the extension of `fileName` selects. */
export async function encodeMemory(memory: MemoryResult, fileName: string): Promise<Uint8Array> {
  const element = { layout: memory.element, format: memory.format };
  runWithFileContext(fileName, ["args", memory.name, "save"], () => checkSavable(fileName, element, memory.shape));
  return encodeFile(fileName, element, memory);
}
