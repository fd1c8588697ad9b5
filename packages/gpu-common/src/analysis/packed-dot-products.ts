/**
 * Instruction selection for quantized arithmetic: four products of the corresponding bytes of two words, in one sum,
 * become one packed dot product. The driver removes the operations that it replaces.
 */
import { at } from "@ndrange/compiler";
import { getInt32Constant, type Opcode, type Operation, type Value } from "@ndrange/compiler/ir";

/** Byte `index` of `word`, extended to 32 bits. */
interface ByteOperand {
  readonly word: Value;
  readonly index: number;
  readonly isSigned: boolean;
}

interface ByteProduct {
  readonly term: Value;
  readonly left: ByteOperand;
  readonly right: ByteOperand;
}

/** The dot product of the bytes of two words, plus `otherTerms`. `left` is signed only if `right` is. */
export interface PackedDotProduct {
  readonly left: Omit<ByteOperand, "index">;
  readonly right: Omit<ByteOperand, "index">;
  readonly otherTerms: readonly Value[];
}

const byteIndices = [0, 1, 2, 3];
/** Keeps selection linear in the length of a sum. */
const maximumTermCount = 16;

export class PackedDotProductSelector {
  /** The sums that were already emitted with a dot product. Later sums treat each as one term. */
  private readonly selected = new Set<Value>();

  /** Matches a sum that contains a dot product. The caller must then emit `operation` in that form. */
  selectSum(operation: Operation): PackedDotProduct | undefined {
    if (operation.opcode !== "add") return undefined;
    const terms = this.collectTerms(operation);
    const products = terms.length < byteIndices.length ? undefined : findDotProduct(terms);
    if (!products) return undefined;
    this.selected.add(operation);
    for (const { term } of products) terms.splice(terms.indexOf(term), 1);
    const { left, right } = at(products, 0);
    return left.isSigned ? { left: right, right: left, otherTerms: terms } : { left, right, otherTerms: terms };
  }

  private collectTerms(sum: Operation): Value[] {
    const terms = [...sum.operands];
    for (let index = 0; index < terms.length && terms.length < maximumTermCount;) {
      const term = at(terms, index);
      if (isOperation(term, "add") && !this.selected.has(term)) terms.splice(index, 1, ...term.operands);
      else index++;
    }
    return terms;
  }
}

function isOperation(value: Value, opcode: Opcode): value is Operation {
  return value.kind === "operation" && value.opcode === opcode;
}

function findDotProduct(terms: readonly Value[]): ByteProduct[] | undefined {
  const products = terms.flatMap((term) => matchByteProduct(term) ?? []);
  const isSameVector = (a: ByteOperand, b: ByteOperand): boolean => a.word === b.word && a.isSigned === b.isSigned;
  for (const { left, right } of products) {
    const hasSameFactors = (other: ByteProduct): boolean =>
      (isSameVector(left, other.left) && isSameVector(right, other.right)) ||
      (isSameVector(left, other.right) && isSameVector(right, other.left));
    const lanes = byteIndices.flatMap(
      (index) => products.find((other) => other.left.index === index && hasSameFactors(other)) ?? [],
    );
    if (lanes.length === byteIndices.length) return lanes;
  }
  return undefined;
}

function matchByteProduct(term: Value): ByteProduct | undefined {
  if (!isOperation(term, "mul")) return undefined;
  const [left, right] = term.operands.map(matchByte);
  return left && right && left.index === right.index ? { term, left, right } : undefined;
}

function matchByte(value: Value): ByteOperand | undefined {
  if (isOperation(value, "sext8")) return { ...matchLowByte(at(value.operands, 0)), isSigned: true };
  const masked = matchConstantOperation(value, "and", 0xff);
  if (masked) return { ...matchLowByte(masked), isSigned: false };
  const signedTop = matchConstantOperation(value, "sshr", 24);
  const word = signedTop ?? matchConstantOperation(value, "ushr", 24);
  return word && { word, index: 3, isSigned: signedTop !== undefined };
}

/** The origin of the low byte of `value`. */
function matchLowByte(value: Value): Omit<ByteOperand, "isSigned"> {
  const unmasked = matchConstantOperation(value, "and", 0xff) ?? value;
  for (const index of byteIndices.slice(1)) {
    const word =
      matchConstantOperation(unmasked, "ushr", 8 * index) ?? matchConstantOperation(unmasked, "sshr", 8 * index);
    if (word) return { word, index };
  }
  return { word: unmasked, index: 0 };
}

/** The first operand of `value`, if it applies `opcode` with `constant` as the second. */
function matchConstantOperation(value: Value, opcode: Opcode, constant: number): Value | undefined {
  return isOperation(value, opcode) && getInt32Constant(at(value.operands, 1)) === constant
    ? value.operands[0]
    : undefined;
}
