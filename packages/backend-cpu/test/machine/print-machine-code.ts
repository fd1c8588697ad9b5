import { observePasses, runPasses } from "@ndrange/compiler/passes";
import { nativePasses } from "../../src/native/generate.ts";

/** The machine IR before and after register allocation. */
export function printMachineCode(legal, backend) {
  const texts = [];
  const stopObserving = observePasses(({ print }) => texts.push(print()));
  try {
    runPasses(nativePasses, legal, backend);
  } finally {
    stopObserving();
  }
  return { selected: texts.at(-2), allocated: texts.at(-1) };
}
