/** Evaluates a sweep's size expressions. Division does not truncate, so that a remainder can be detected. */
import jsep from "jsep";
import { throwLaunchError } from "../error.ts";
import { type JsonPath, quoteJsonValue } from "../json/error.ts";
import type { Size } from "./sweep.ts";

/** A macro's value may be an expression over other macros. */
export type SymbolTable = ReadonlyMap<string, string | number>;

const operators = new Map<string, (a: number, b: number) => number>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["%", (a, b) => a % b],
  ["<<", (a, b) => a * 2 ** b],
  [">>", (a, b) => Math.floor(a / 2 ** b)],
]);
const functions = new Map<string, (...values: number[]) => number>([
  ["ceil", Math.ceil],
  ["floor", Math.floor],
  ["min", Math.min],
  ["max", Math.max],
]);
const functionNames = [...functions.keys()].join(", ");
const grammar = `a size is made of numbers, names, ${[...operators.keys()].join(" ")} and ${functionNames}`;

const maxSizeLength = 200;
/** Bounds the expansion of mutually recursive macros. */
const maxLookupCount = 100;

/** Throws `LaunchError` for text that is not such arithmetic, or that has an unknown name. */
export function evaluateSize(size: Size, names: SymbolTable, path: JsonPath): number {
  let lookups = 0;

  function evaluateText(text: Size): number {
    if (typeof text === "number") return text;
    const throwEvaluationError = (cause = grammar): never =>
      throwLaunchError(path, `cannot work out ${quoteJsonValue(text)}; ${cause}`);

    function evaluateNode(expression: jsep.Expression): number {
      const node = expression as jsep.CoreExpression;
      if (node.type === "Literal" && typeof node.value === "number") return node.value;
      if (node.type === "Identifier") {
        if (++lookups > maxLookupCount) throwEvaluationError("its macros refer to each other");
        const known = [...names.keys()].join(", ") || "none";
        return evaluateText(
          names.get(node.name) ?? throwEvaluationError(`${node.name} is not one of the known names (${known})`),
        );
      }
      if (node.type === "BinaryExpression") {
        return (operators.get(node.operator) ?? throwEvaluationError())(
          evaluateNode(node.left),
          evaluateNode(node.right),
        );
      }
      if (node.type !== "CallExpression") return throwEvaluationError();
      return (functions.get(String(node.callee.name)) ?? throwEvaluationError())(...node.arguments.map(evaluateNode));
    }

    if (text.length > maxSizeLength) throwEvaluationError(`it is longer than ${maxSizeLength} characters`);
    return evaluateNode(tryParseExpression(text) ?? throwEvaluationError());
  }

  return evaluateText(size);
}

function tryParseExpression(text: string): jsep.Expression | undefined {
  try {
    return jsep(text);
  } catch {
    return undefined;
  }
}
