/** The code through which a `DebugMachine` observes calls and statements. */
import type { DebugFunction } from "@ndrange/compiler/debug";
import type { Call } from "@ndrange/compiler/ir";
import { yieldReasons } from "../machine/work-item.ts";
import type { FunctionWriter } from "./function-writer.ts";

/** The frame reads the function's variables through a closure, so they behave as in any other run. */
export function emitFrame(writer: FunctionWriter, debugFunction: DebugFunction): void {
  const index = writer.tables.debugFunctions.push(debugFunction) - 1;
  const cases = debugFunction.lanes.map((variable, lane) => {
    const { bits, taint, extent } = writer.getVariableParts(variable);
    return `case ${lane}: return { bits: ${bits}, taint: ${taint}, extent: ${extent} };`;
  });
  writer.emit(
    `const frame = machine.enterFunction(item, ${index}, (lane) => { switch (lane) { ${cases.join(" ")} } });`,
  );
}

/** Returns false if `callee` is not a statement marker. */
export function emitMarker(writer: FunctionWriter, { callee }: Call): boolean {
  const debugFunction = writer.debugFunction;
  const statement = writer.tables.debugInfo?.statements.get(callee);
  if (!debugFunction || !statement) return false;
  const index = writer.tables.debugStatements.push({ statement, debugFunction }) - 1;
  writer.mayYield = true;
  writer.emit(`if (machine.enterStatement(item, frame, ${index})) yield ${yieldReasons.paused};`);
  return true;
}
