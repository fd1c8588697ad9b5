/** The work-item functions. Nearly every kernel calls one, so they are built as IR, without loading the library. */
import { argumentBufferObject, geometryOffsets } from "../../argument-buffer.ts";
import { Builder } from "../../ir/builder.ts";
import type { Axis, Procedure, Value, WorkItemId } from "../../ir/nodes.ts";
import { axes, createBinding, createWorkItemId, getInt32Constant, i32 } from "../../ir/values.ts";
import type { BuiltinCall } from "./call.ts";

type AxisQuery = (builder: Builder, axis: Axis) => Value;
/** `index` is the function's argument, if it has one. */
type BodyEmitter = (builder: Builder, index: Value) => Value;

const bodyEmitters: Readonly<Record<string, BodyEmitter>> = {
  get_work_dim: (builder) => loadGeometry(builder, "dimensions"),
  get_global_id: selectByAxis(0, emitGlobalId),
  get_local_id: selectByAxis(0, (_, axis) => createWorkItemId("local", axis)),
  get_group_id: selectByAxis(0, (_, axis) => createWorkItemId("group", axis)),
  get_global_offset: selectByAxis(0, (builder, axis) => loadGeometry(builder, "globalOffset", axis)),
  get_global_size: selectByAxis(1, emitGlobalSize),
  get_local_size: selectByAxis(1, emitLocalSize),
  get_enqueued_local_size: selectByAxis(1, (builder, axis) => loadGeometry(builder, "localSize", axis)),
  get_num_groups: selectByAxis(1, (builder, axis) => loadGeometry(builder, "groupCount", axis)),
  get_global_linear_id: emitGlobalLinearId,
  get_local_linear_id: (builder) => emitLinearId(builder, "local", emitLocalSize),
};

/** By name and constant argument. */
const procedures = new Map<string, Procedure>();

export function isWorkItemFunction(name: string): boolean {
  return Object.hasOwn(bodyEmitters, name);
}

/** Emits a call, not the body, because argument inference and the debugger look for these functions in the IR. */
export function lowerWorkItemCall({ scope, name, arguments: args, span }: BuiltinCall): readonly Value[] {
  const operands = args.flatMap(({ lanes }) => lanes);
  const axis = operands.map(findConstantAxis)[0];
  const callee = procedures.getOrInsertComputed(`${name} ${axis}`, () => {
    const builder = new Builder();
    const parameters = operands.map(() => createBinding("i32"));
    const index = (axis === undefined && parameters[0]) || i32(axis ?? 0);
    const body = builder.buildRegion(() => [(bodyEmitters[name] as BodyEmitter)(builder, index)]);
    return { name, parameters, body, isLibrary: true };
  });
  return scope.builder.call(callee, operands, scope.locate(span));
}

function findConstantAxis(index: Value): Axis | undefined {
  return axes.find((axis) => axis === getInt32Constant(index));
}

/** `defaultValue` is the result for an argument above 2. */
function selectByAxis(defaultValue: number, query: AxisQuery): BodyEmitter {
  return (builder, index) => {
    const constantAxis = findConstantAxis(index);
    if (constantAxis !== undefined) return query(builder, constantAxis);
    const selectAxis = (otherwise: Value, axis: Axis): Value =>
      builder.op("select", builder.op("eq", index, i32(axis)), query(builder, axis), otherwise);
    return axes.reduceRight(selectAxis, i32(defaultValue));
  };
}

function loadGeometry(builder: Builder, field: keyof typeof geometryOffsets, axis: Axis = 0): Value {
  const address = i32(geometryOffsets[field] + 4 * axis);
  return builder.load("i32", { object: argumentBufferObject, address, space: "constant", bytes: 4, align: 4 });
}

function emitGlobalId(builder: Builder, axis: Axis): Value {
  return builder.op("add", createWorkItemId("global", axis), loadGeometry(builder, "globalOffset", axis));
}

function emitGlobalSize(builder: Builder, axis: Axis): Value {
  return loadGeometry(builder, "globalSize", axis);
}

/** Testing `hasRemainder` lets a specialized kernel fold the size to a constant. */
function emitLocalSize(builder: Builder, axis: Axis): Value {
  const enqueuedSize = loadGeometry(builder, "localSize", axis);
  const globalSize = emitGlobalSize(builder, axis);
  const remaining = builder.op("sub", globalSize, builder.op("mul", createWorkItemId("group", axis), enqueuedSize));
  const hasRemainder = builder.op("ne", loadGeometry(builder, "hasRemainder"), i32(0));
  return builder.op("select", hasRemainder, builder.op("umin", enqueuedSize, remaining), enqueuedSize);
}

export function emitGlobalLinearId(builder: Builder): Value {
  return emitLinearId(builder, "global", emitGlobalSize);
}

function emitLinearId(builder: Builder, scope: WorkItemId["scope"], emitSize: AxisQuery): Value {
  const appendAxis = (outerId: Value, axis: Axis): Value =>
    builder.op("add", builder.op("mul", outerId, emitSize(builder, axis)), createWorkItemId(scope, axis));
  return appendAxis(appendAxis(createWorkItemId(scope, 2), 1), 0);
}
