/** The code for calls, with the checks of the built-ins that need them. */
import { at } from "@ndrange/compiler";
import type { Call } from "@ndrange/compiler/ir";
import { emitCombination } from "./dependencies.ts";
import { effects, getEffects } from "./effects.ts";
import type { FunctionWriter } from "./function-writer.ts";
import { emitConvergenceCheck, emitPositionUpdates } from "./sub-groups.ts";
import { isOrderedFetch } from "./synchronization.ts";
import { convertPointerToInteger } from "./tainted-operations.ts";
import { untainted, type ValueParts } from "./values.ts";

export function emitCall(writer: FunctionWriter, call: Call): void {
  const { callee, results, location } = call;
  const { name, mayYield, defersTaint } = writer.tables.getCallee(callee);
  const site = writer.addSite(location, { isOrdered: isOrderedFetch(call) });
  if (writer.location) writer.emit(`item.callSite = ${site};`);
  const builtinName = callee.isLibrary && !writer.procedure.isLibrary ? callee.name : undefined;
  const isCopy = builtinName?.startsWith("async_work_group_");
  const operands = isCopy ? beginCopy(writer, call, site) : writer.getAllParts(call.operands);
  if (builtinName === "wait_group_events") beginWait(writer, call, site);
  if (getEffects(callee) & effects.retryLoop) writer.markStale(new Set());
  const path = mayYield && writer.location ? `Math.imul(path, 0x01000193) ^ ${site}` : "path";
  const callArguments = ["machine", "item", path, ...writer.values.listParts(operands)];
  const convergenceCheck = builtinName ? emitConvergenceCheck(writer.tables, builtinName, operands, site) : "";
  const { enter, exit } = emitPositionUpdates(writer.tables, call);
  writer.emit(`${convergenceCheck}${enter}${mayYield ? "yield* " : ""}${name}(${callArguments.join(", ")});${exit}`);
  if (isCopy) writer.emit("item.copyTime = 0;");
  writer.mayYield ||= mayYield || convergenceCheck !== "";
  writer.defersTaint ||= defersTaint && !writer.location;

  const collectsDeferredTaint = defersTaint && writer.location !== undefined;
  let index = 0;
  const readNextResult = (): string => `results[${index++}]`;
  for (const result of results) {
    const [bits, taint, extent] = [
      readNextResult(),
      readNextResult(),
      result.type === "ptr" ? readNextResult() : undefined,
    ];
    const returned = writer.tables.synchronization.tracksDependencies ? readNextResult() : undefined;
    // Branches in the library do not acquire, so a built-in's result depends on all its arguments.
    const isPure = builtinName !== undefined && !(getEffects(callee) & effects.atomic);
    const dependency = isPure ? emitCombination([returned, ...operands.map((each) => each.dependency)]) : returned;
    writer.define(result, {
      bits,
      taint: collectsDeferredTaint ? `item.deferredTaint || ${taint}` : taint,
      extent,
      dependency,
    });
  }
  if (collectsDeferredTaint && results.length === 0)
    writer.emitTaintCheck("item.deferredTaint", "a branch", site, false);
  if (collectsDeferredTaint) writer.emit("item.deferredTaint = 0;");
}

/** Returns the operands for the library's copy, which returns its last one: the event. */
function beginCopy(writer: FunctionWriter, { operands }: Call, site: string): ValueParts[] {
  const parts = writer.getAllParts(operands);
  const integers = parts.map((each) => (each.extent ? convertPointerToInteger(each) : each).bits);
  writer.emitTaintCheck(at(parts, parts.length - 1).taint, "the event of an asynchronous copy", site, false);
  const event = writer.emitTemporary("i32", {
    bits: `machine.copies.beginCopy(item, ${site}, [${integers}])`,
    taint: untainted,
  });
  return parts.with(-1, event);
}

function beginWait(writer: FunctionWriter, { operands }: Call, site: string): void {
  const [count, list] = [writer.values.getParts(at(operands, 0)), writer.values.getParts(at(operands, 1))];
  for (const { taint } of [count, list]) writer.emitTaintCheck(taint, "a wait", site, false);
  writer.emit(`machine.waitForEvents(item, ${site}, ${count.bits}, ${list.extent}, ${list.bits});`);
}
