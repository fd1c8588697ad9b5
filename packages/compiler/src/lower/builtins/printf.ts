/** `printf` appends an entry to the buffer that printf/buffer.ts describes. */

import { at } from "../../arrays.ts";
import type { Expression } from "../../checker/typed-tree.ts";
import { scalars } from "../../checker/types.ts";
import type { Builder } from "../../ir/builder.ts";
import type { Value } from "../../ir/nodes.ts";
import { createConstant, i32 } from "../../ir/values.ts";
import { type PrintOperand, printBuffer, printEntryHeaderWords } from "../../printf/buffer.ts";
import { type Argument, type BuiltinCall, callLibrary, widenArgument } from "./call.ts";
import { emitGlobalLinearId } from "./work-item.ts";

/** The words of one operand in the entry. */
interface Field {
  readonly words: readonly Value[];
  /** The string whose bytes follow. `words` then holds only its length. */
  readonly string?: Argument;
}

export function lowerPrintf(call: BuiltinCall, expressions: readonly Expression[]): readonly Value[] {
  const { builder, program } = call.scope;
  const siteIndex = program.printSites.addCall(expressions);
  const operands = at(program.printSites.sites, siteIndex);
  const fields = operands.map((operand, index) => createField(call, at(call.arguments, index), operand));
  const sizes = fields.map(({ words, string }) =>
    string ? builder.op("ushr", builder.op("add", at(words, 0), i32(7)), i32(2)) : i32(words.length),
  );
  const total = sizes.reduce((sum, size) => builder.op("add", sum, size), i32(printEntryHeaderWords));
  const start = callHelper(call, "__print_reserve", createWordArgument(total));

  const storeWord = (index: Value, wordOffset: number, value: Value): void => {
    const address = builder.op("mul", builder.op("add", index, i32(wordOffset)), i32(4));
    builder.store({ object: printBuffer, address, space: "global", bytes: 4, align: 4 }, value);
  };
  const writeEntry = (): Value[] => {
    let next = builder.op("add", start, i32(printEntryHeaderWords));
    for (const [index, { words, string }] of fields.entries()) {
      for (const [wordOffset, value] of words.entries()) storeWord(next, wordOffset, value);
      if (string)
        callHelper(
          call,
          "__print_bytes",
          createWordArgument(builder.op("add", next, i32(1))),
          string,
          createWordArgument(at(words, 0)),
        );
      next = builder.op("add", next, at(sizes, index));
    }
    storeWord(start, 1, emitGlobalLinearId(builder));
    storeWord(start, 0, i32(siteIndex + 1));
    return [i32(0)];
  };
  return builder.buildIf(builder.op("ne", start, i32(0)), writeEntry, () => [i32(-1)], call.scope.locate(call.span));
}

function createField(call: BuiltinCall, argument: Argument, operand: PrintOperand): Field {
  if (operand.kind === "literal") return { words: [] };
  const { type, lanes } = widenArgument(call.scope, argument);
  if (operand.kind === "number" || type.kind !== "pointer")
    return { words: lanes.flatMap((lane) => splitIntoWords(call.scope.builder, lane)) };
  const string = { type: { ...type, pointee: scalars.uchar }, lanes };
  return { words: [callHelper(call, "__print_length", string)], string };
}

function splitIntoWords(builder: Builder, value: Value): Value[] {
  switch (value.type) {
    case "ptr":
      return [builder.op("ptrtoint", value)];
    case "f32":
      return [builder.buildOperation("bitcast", "i32", [value])];
    case "f64":
      return splitIntoWords(builder, builder.buildOperation("bitcast", "i64", [value]));
    case "i64":
      return [value, builder.op("ushr", value, createConstant("i64", 32))].map((half) => builder.op("trunc", half));
    default:
      return [value];
  }
}

function createWordArgument(value: Value): Argument {
  return { type: scalars.uint, lanes: [value] };
}

/** Returns the constant 0 for a `void` helper. */
function callHelper(call: BuiltinCall, name: string, ...args: Argument[]): Value {
  return callLibrary({ ...call, name, arguments: args })[0] ?? i32(0);
}
