import { type CType, formatTypeName } from "../../checker/types.ts";
import type { Value } from "../../ir/nodes.ts";
import type { Span } from "../../source/source-file.ts";
import { emitCall } from "../calls.ts";
import { LoweringError } from "../error.ts";
import { getWidenedType, isHalf, narrowToHalf, widenHalf } from "../half.ts";
import type { Scope } from "../scope.ts";

export interface Argument {
  readonly type: CType;
  readonly lanes: readonly Value[];
}

/** A call of a built-in, with its arguments evaluated. */
export interface BuiltinCall {
  readonly scope: Scope;
  readonly name: string;
  readonly arguments: readonly Argument[];
  readonly type: CType;
  readonly span: Span;
}

/** `argument`, with `float` lanes in place of `half` ones. */
export function widenArgument({ builder }: Scope, { type, lanes }: Argument): Argument {
  return { type: getWidenedType(type), lanes: lanes.map((lane) => widenHalf(builder, lane, type)) };
}

/**
 * Returns undefined if the library has no overload with exactly these argument types. Without one for `half`, it calls
 * the one for `float` and rounds the result.
 */
export function tryCallLibrary(call: BuiltinCall): readonly Value[] | undefined {
  const { scope, name, arguments: args } = call;
  const result = tryCallOverload(call);
  if (result || !args.some(({ type }) => isHalf(type))) return result;
  const widenedTypes = args.map(({ type }) => getWidenedType(type));
  if (!scope.program.library.findOverload(name, widenedTypes)) return undefined;
  const lanes = tryCallOverload({ ...call, arguments: args.map((argument) => widenArgument(scope, argument)) });
  return lanes?.map((lane) => narrowToHalf(scope.builder, lane, call.type));
}

function tryCallOverload({ scope, name, arguments: args, span }: BuiltinCall): readonly Value[] | undefined {
  const { library, builtins } = scope.program;
  const types = args.map(({ type }) => type);
  const symbol = library.findOverload(name, types);
  const callee = symbol && builtins.getLoweredFunction(symbol);
  const operands = args.flatMap(({ lanes }) => lanes);
  return callee && emitCall(scope, callee, operands, span);
}

/** Returns undefined unless the target leaves this scalar built-in to its driver. */
function tryCallDriver({ scope, name, arguments: args, type }: BuiltinCall): readonly Value[] | undefined {
  const { library, isLibrary } = scope.program;
  if (type.kind !== "scalar") return undefined;
  const callee = library.target.driverFunctions?.[type.name]?.find((driverFunction) => driverFunction === name);
  // The library's algorithms depend on the accuracy of its own functions, and its relaxed ones are the faster.
  if (!callee || (type.isFloat && (isLibrary || library.hasRelaxedMath))) return undefined;
  return [scope.builder.op(`driver_${callee}`, ...args.flatMap(({ lanes }) => lanes))];
}

export function callLibrary(call: BuiltinCall): readonly Value[] {
  const result = tryCallDriver(call) ?? tryCallLibrary(call);
  if (result) return result;
  const types = call.arguments.map(({ type }) => formatTypeName(type)).join(", ");
  throw new LoweringError(call.span, `the built-in function '${call.name}(${types})' is not implemented`);
}
