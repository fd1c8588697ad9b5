import type {
  Address,
  Axis,
  Binding,
  Constant,
  Literal,
  MemoryObject,
  Type,
  Undefined,
  Value,
  WorkItemId,
} from "./nodes.ts";

export const axes: readonly Axis[] = [0, 1, 2];

/** A constant of `type`, wrapped or rounded to it. */
export function createConstant(type: Type, literal: Literal): Constant {
  return { kind: "constant", type, value: normalizeLiteral(type, literal) };
}

function normalizeLiteral(type: Type, literal: Literal): Literal {
  switch (type) {
    case "bool":
      return Boolean(literal);
    case "i32":
      return typeof literal === "bigint" ? Number(BigInt.asIntN(32, literal)) : Number(literal) | 0;
    case "i64":
      return BigInt.asIntN(64, BigInt(literal));
    case "f32":
      return Math.fround(Number(literal));
    case "f64":
      return Number(literal);
    case "ptr":
      throw new Error("There are no pointer constants; use inttoptr");
  }
}

export const i32 = (value: number): Constant => createConstant("i32", value);
export const bool = (value: boolean): Constant => createConstant("bool", value);
export const createUndefined = (type: Type): Undefined => ({ kind: "undefined", type });
export const createBinding = (type: Type): Binding => ({ kind: "binding", type });
export const createAddress = (object: MemoryObject): Address => ({ kind: "address", type: "ptr", object });

export function createWorkItemId(scope: WorkItemId["scope"], axis: Axis): WorkItemId {
  return { kind: "id", type: "i32", scope, axis };
}

/** The signed value of an `i32` constant. */
export function getInt32Constant(value: Value): number | undefined {
  return value.kind === "constant" && value.type === "i32" ? (value.value as number) : undefined;
}

export function getTypeSize(type: Type): 4 | 8 {
  return type === "i64" || type === "f64" ? 8 : 4;
}
