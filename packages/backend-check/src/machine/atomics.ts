import type { AtomicOpcode } from "@ndrange/compiler/ir";

/** The value that an atomic stores. All values are signed, and the result may need wrapping. */
export function computeAtomicResult(opcode: AtomicOpcode, old: bigint, a: bigint, b: bigint): bigint {
  const isBelow = BigInt.asUintN(64, a) < BigInt.asUintN(64, old);
  switch (opcode) {
    case "load":
      return old;
    case "exchange":
      return a;
    case "compareExchange":
      return old === a ? b : old;
    case "add":
      return old + a;
    case "sub":
      return old - a;
    case "and":
      return old & a;
    case "or":
      return old | a;
    case "xor":
      return old ^ a;
    case "smin":
      return a < old ? a : old;
    case "smax":
      return a < old ? old : a;
    case "umin":
      return isBelow ? a : old;
    case "umax":
      return isBelow ? old : a;
  }
}

const flagOpcodes: ReadonlySet<AtomicOpcode> = new Set(["load", "exchange", "compareExchange", "and", "or"]);

/** Whether the atomic is of a kind used to read locks and flags. A counter increment is not. */
export function readsFlag(opcode: AtomicOpcode, operand: number | bigint): boolean {
  return !operand || flagOpcodes.has(opcode);
}
