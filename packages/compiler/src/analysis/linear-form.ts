import { at } from "../arrays.ts";
import type { Value } from "../ir/nodes.ts";
import { getInt32Constant } from "../ir/values.ts";

/** `constant` plus each term times its coefficient, modulo 2^32. */
export interface LinearForm {
  readonly terms: ReadonlyMap<Value, number>;
  readonly constant: number;
}

const expansionBudget = 32;

/** Expands the sums and constant factors of the `i32` value `root`. */
export function computeLinearForm(root: Value): LinearForm {
  const terms = new Map<Value, number>();
  let constant = 0;
  let budget = expansionBudget;

  const expand = (value: Value, scale: number): boolean => {
    if (value.kind !== "operation" || value.operands.length !== 2 || budget-- <= 0) return false;
    const [a, b] = [at(value.operands, 0), at(value.operands, 1)];
    const factor = getInt32Constant(b);
    if (value.opcode === "add" || value.opcode === "sub") {
      add(a, scale);
      add(b, value.opcode === "add" ? scale : -scale | 0);
    } else if (factor !== undefined && (value.opcode === "mul" || value.opcode === "shl")) {
      add(a, value.opcode === "mul" ? Math.imul(scale, factor) : scale << factor);
    } else {
      return false;
    }
    return true;
  };

  const add = (value: Value, scale: number): void => {
    const literal = getInt32Constant(value);
    if (literal !== undefined) {
      constant = (constant + Math.imul(literal, scale)) | 0;
    } else if (!expand(value, scale)) {
      const coefficient = ((terms.get(value) ?? 0) + scale) | 0;
      if (coefficient === 0) terms.delete(value);
      else terms.set(value, coefficient);
    }
  };

  add(root, 1);
  // Recombines `(index / width) * width + index % width` into `index`.
  for (const remainder of [...terms.keys()]) {
    if (remainder.kind !== "operation" || (remainder.opcode !== "srem" && remainder.opcode !== "urem")) continue;
    const [index, width] = [at(remainder.operands, 0), getInt32Constant(at(remainder.operands, 1))];
    const quotient = [...terms.keys()].find(
      (term) =>
        term.kind === "operation" &&
        term.opcode === `${remainder.opcode[0]}div` &&
        term.operands.every((operand, k) => operand === remainder.operands[k]),
    );
    // If `index` was itself a remainder, an earlier recombination may have changed or canceled this coefficient.
    const scale = terms.get(remainder) ?? 0;
    if (!quotient || !width || terms.get(quotient) !== Math.imul(scale, width)) continue;
    terms.delete(quotient);
    terms.delete(remainder);
    add(index, scale);
  }
  return { terms, constant };
}
