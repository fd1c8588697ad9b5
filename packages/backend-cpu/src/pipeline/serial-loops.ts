/**
 * Runs each compare-and-swap loop for one lane at a time, as scalar code. In lock step, lanes that update one word would
 * make each other retry, which takes quadratic time.
 */
import {
  type Access,
  bool,
  contains,
  createWorkItemId,
  findFreeValues,
  type Instruction,
  i32,
  type Leaf,
  type Loop,
  type Procedure,
  type Value,
  type Variable,
} from "@ndrange/compiler/ir";
import { analyzeUniformity, getGangUniformityOptions, Rewriter, type VectorShapes } from "@ndrange/compiler/passes";
import { declareLaneBuffer, type LaneBuffer } from "./lane-buffer.ts";

/** In `procedure`, `local.x` must be the lane index. */
export function serializeRetryLoops(procedure: Procedure, lanes: number): Procedure {
  if (lanes === 1 || !contains(procedure.body.instructions, isRetryLoop)) return procedure;
  return new LoopSerializer(analyzeUniformity(procedure, getGangUniformityOptions(lanes)), lanes).run(procedure);
}

/** Whether `instruction` is an innermost loop whose exit depends on a compare-and-swap. */
function isRetryLoop(instruction: Instruction): boolean {
  if (instruction.kind !== "loop") return false;
  const { head, tail, condition } = instruction;
  const sources = new Set([condition]);
  for (const value of sources)
    if (value.kind === "operation") for (const operand of value.operands) sources.add(operand);
  return (
    [...sources].some((value) => value.kind === "atomic" && value.opcode === "compareExchange") &&
    !contains([...head.instructions, ...tail.instructions], ({ kind }) => /^(loop|barrier|subGroup)$/.test(kind))
  );
}

class LoopSerializer extends Rewriter {
  private readonly shapes: VectorShapes;
  private readonly lanes: number;
  /** Inside a serialized loop: the lane that runs it. */
  private currentLane: Value | undefined;

  constructor(shapes: VectorShapes, lanes: number) {
    super();
    this.lanes = lanes;
    this.shapes = shapes;
  }

  protected override rewriteLeaf(old: Leaf): Value {
    return old.kind === "id" ? (this.currentLane ?? old) : old;
  }

  protected override rewriteAccess(old: Access): Access {
    const access = super.rewriteAccess(old);
    return this.currentLane ? { ...access, isScalar: true } : access;
  }

  protected override rewriteLoop(old: Loop): void {
    if (!isRetryLoop(old)) {
      super.rewriteLoop(old);
      return;
    }
    const { builder } = this;
    const pendingLanes: Variable = { name: "pendingLanes", type: "i32" };
    const inputs = [...findFreeValues([old])].filter(
      (input) => input.kind !== "id" && this.shapes(input)?.stride !== 0,
    );
    const buffers = new Map(
      [...inputs, ...old.results].map((value) => [value, declareLaneBuffer(builder, value.type, this.lanes)]),
    );
    const getBuffer = (value: Value): LaneBuffer => buffers.get(value) as LaneBuffer;
    const ownLane = createWorkItemId("local", 0);
    for (const input of inputs) getBuffer(input).write(ownLane, this.value(input));
    builder.set(
      pendingLanes,
      builder.append({ kind: "subGroup", type: "i32", opcode: "ballot", operands: [bool(true)] }),
    );
    const emitNextLane = (): void => {
      const bits = builder.get(pendingLanes);
      const lane = builder.op("ctz", bits);
      const outerValues = inputs.map((input) => this.value(input));
      this.bind(
        inputs,
        inputs.map((input) => getBuffer(input).read(lane)),
      );
      this.currentLane = lane;
      super.rewriteLoop(old);
      this.currentLane = undefined;
      this.bind(inputs, outerValues);
      for (const result of old.results) getBuffer(result).write(lane, this.value(result));
      builder.set(pendingLanes, builder.op("and", bits, builder.op("add", bits, i32(-1))));
    };
    builder.buildLoop(() => builder.op("ne", builder.get(pendingLanes), i32(0)), emitNextLane);
    this.bind(
      old.results,
      old.results.map((result) => getBuffer(result).read(ownLane)),
    );
  }
}
