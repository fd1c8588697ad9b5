/** Instruction selection for x64: dispatches each operation by its opcode and register class. */
import { at } from "@ndrange/compiler";
import type { Operation } from "../../../vector-ir/nodes.ts";
import { isComparison, isConversion } from "../../../vector-ir/opcodes.ts";
import { isFloat, isMask, isScalar } from "../../../vector-ir/types.ts";
import type { InstructionSelector } from "../../machine/backend.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { collectOperands, type X64Opcode } from "../opcode.ts";
import type { Processor } from "../tuning.ts";
import { X64Builder } from "./builder.ts";
import { emitSetCondition, selectCondition, selectFlagTest, setsFlags } from "./conditions.ts";
import {
  selectBitcast,
  selectConcat,
  selectExtractLane,
  selectInsertLane,
  selectSlice,
  selectSplat,
} from "./cross-lane.ts";
import { selectLanewise } from "./lanewise.ts";
import { selectMaskOperation, selectMaskToBits, selectVectorComparison } from "./masks.ts";
import { selectAtomic, selectFence, selectLoad, selectPrefetch, selectStore } from "./memory.ts";
import { selectScalarConversion } from "./scalar-conversions.ts";
import { selectScalarInteger } from "./scalar-integers.ts";
import { selectPermute, selectShuffle } from "./shuffles.ts";
import { selectVectorConversion } from "./vector-conversions.ts";

export function createSelector(processor: Processor): InstructionSelector<X64Opcode> {
  return {
    selectOperation: (context, operation) => selectOperation(new X64Builder(context, processor), operation),
    selectLoad: (context, load) => selectLoad(new X64Builder(context, processor), load),
    selectStore: (context, store) => selectStore(new X64Builder(context, processor), store),
    selectAtomic: (context, atomic) => selectAtomic(new X64Builder(context, processor), atomic),
    selectFence: (context) => selectFence(new X64Builder(context, processor)),
    selectPrefetch: (context, address) => selectPrefetch(new X64Builder(context, processor), address),
    selectBranch(context, value) {
      const { steps, condition } = selectCondition(new X64Builder(context, processor), value);
      const operands = collectOperands(steps);
      return { opcode: { operands, steps, condition }, operands };
    },
  };
}

function selectOperation(builder: X64Builder, operation: Operation): VirtualRegister {
  const { opcode, type, operands } = operation;
  if (isScalar(type) && setsFlags(operation)) return emitSetCondition(builder, selectFlagTest(builder, operation));
  if (isComparison(opcode)) return selectVectorComparison(builder, operation);
  if (isMask(type)) return selectMaskOperation(builder, operation);
  switch (opcode) {
    case "bitcast":
      return selectBitcast(builder, operation);
    case "splat":
      return selectSplat(builder, operation);
    case "extractLane":
      return selectExtractLane(builder, operation);
    case "insertLane":
      return selectInsertLane(builder, operation);
    case "slice":
      return selectSlice(builder, operation);
    case "concat":
      return selectConcat(builder, operation);
    case "shuffle":
      return selectShuffle(builder, operation);
    case "permute":
      return selectPermute(builder, operation);
    case "maskToBits":
      return selectMaskToBits(builder, at(operands, 0));
    default:
      if (isConversion(opcode))
        return (isScalar(type) ? selectScalarConversion : selectVectorConversion)(builder, operation);
      return (isScalar(type) && !isFloat(type) ? selectScalarInteger : selectLanewise)(builder, operation);
  }
}
