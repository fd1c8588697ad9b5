/** Describes a program's `printf` calls from the typed tree, so that every thread that builds it numbers them alike. */
import { at } from "../arrays.ts";
import { getLiteralText, isString } from "../checker/builtins/printf.ts";
import type { Expression } from "../checker/typed-tree.ts";
import type { PrintOperand, PrintSite } from "../printf/buffer.ts";
import { getArgumentConsumers, parseFormat } from "../printf/format.ts";
import { getWidenedType } from "./half.ts";
import { getLaneCount, getLaneScalar } from "./scalars.ts";

export class PrintSiteTable {
  readonly sites: PrintSite[] = [];
  private readonly indices = new Map<readonly Expression[], number>();

  /** Adds the call with the arguments `expressions`, unless it is present. Returns its index in `sites`. */
  addCall(expressions: readonly Expression[]): number {
    return this.indices.getOrInsertComputed(expressions, () => this.sites.push(describeOperands(expressions)) - 1);
  }
}

function describeOperands(expressions: readonly Expression[]): PrintSite {
  const format = getLiteralText(at(expressions, 0));
  const consumers = format === undefined ? undefined : getArgumentConsumers(parseFormat(format));
  const expectsText = (index: number): boolean => {
    if (index === 0 || !consumers) return true;
    const consumer = consumers[index - 1];
    return consumer !== "*" && consumer?.category === "string";
  };
  return expressions.map((expression, index): PrintOperand => {
    const type = getWidenedType(expression.type);
    if (!isString(type) || !expectsText(index))
      return { kind: "number", scalar: getLaneScalar(type).name, width: getLaneCount(type) };
    const text = getLiteralText(expression);
    return text === undefined ? { kind: "string" } : { kind: "literal", text };
  });
}
