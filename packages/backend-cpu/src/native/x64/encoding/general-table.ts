/** Instructions on general registers, and on mask registers. */
import { type Encoding, parseEncoding } from "./notation.ts";

/** In the order of their 4-bit codes, so that flipping bit 0 of a code negates it. */
// biome-ignore format: a table
export const conditionCodes = ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"] as const;
export type ConditionCode = (typeof conditionCodes)[number];

export const negateCondition = (condition: ConditionCode): ConditionCode =>
  conditionCodes[conditionCodes.indexOf(condition) ^ 1] as ConditionCode;

const formatByte = (value: number): string => value.toString(16);

export function createGeneralEncodings(): Encoding[] {
  const legacy = (name: string, opcode: string, operands: string, sizes?: number[]): Encoding =>
    parseEncoding(name, `LEGACY.${opcode}`, operands, { sizes });
  const bitManipulation = (name: string, opcode: string, operands: string): Encoding =>
    parseEncoding(name, `VEX.${opcode}`, operands);
  return [
    ...Object.entries({ add: 0, or: 1, and: 4, sub: 5, xor: 6, cmp: 7 }).flatMap(([name, digit]) => [
      legacy(name, `NP.00.WG ${formatByte(8 * digit + 3)}`, "reg:G rm:G"),
      legacy(`${name}Store`, `NP.00.WG ${formatByte(8 * digit + 1)}`, "memory:G reg:G"),
      legacy(`${name}Imm8`, `NP.00.WG 83/${digit}`, "rm:G imm8"),
      legacy(`${name}Imm32`, `NP.00.WG 81/${digit}`, "rm:G imm32"),
    ]),
    ...Object.entries({ not: 2, neg: 3, div: 6, idiv: 7 }).map(([name, digit]) =>
      legacy(name, `NP.00.WG F7/${digit}`, "rm:G"),
    ),
    ...Object.entries({ shl: 4, shr: 5, sar: 7 }).map(([name, digit]) =>
      legacy(name, `NP.00.WG C1/${digit}`, "rm:G imm8"),
    ),
    ...conditionCodes.flatMap((condition, code) => [
      legacy(`cmov${condition}`, `NP.0F.WG ${formatByte(0x40 + code)}`, "reg:G rm:G"),
      legacy(`set${condition}`, `NP.0F.W0 ${formatByte(0x90 + code)}/0`, "rm:B"),
    ]),
    legacy("test", "NP.00.WG 85", "rm:G reg:G"),
    legacy("testImm32", "NP.00.WG F7/0", "rm:G imm32"),
    legacy("imul", "NP.0F.WG AF", "reg:G rm:G"),
    legacy("imulImm8", "NP.00.WG 6B", "reg:G rm:G imm8"),
    legacy("imulImm32", "NP.00.WG 69", "reg:G rm:G imm32"),
    legacy("lea", "NP.00.WG 8D", "reg:G memory:G/0"),
    legacy("mov", "NP.00.WG 8B", "reg:G rm:G"),
    legacy("movStore", "NP.00.WG 89", "memory:G reg:G"),
    legacy("movStore8", "NP.00.W0 88", "memory:B reg:B"),
    legacy("movStore16", "66.00.W0 89", "memory:W reg:W"),
    legacy("movImm32", "NP.00.WG C7/0", "rm:G imm32"),
    legacy("movUnsigned32", "NP.00.W0 B8", "opcode:D imm32"),
    legacy("movImm64", "NP.00.W1 B8", "opcode:L imm64"),
    legacy("movzx8", "NP.0F.W0 B6", "reg:D rm:B"),
    legacy("movzx16", "NP.0F.W0 B7", "reg:D rm:W"),
    legacy("movsx8", "NP.0F.W0 BE", "reg:D rm:B"),
    legacy("movsx16", "NP.0F.W0 BF", "reg:D rm:W"),
    legacy("movsxd", "NP.00.W1 63", "reg:L rm:D"),
    legacy("lzcnt", "F3.0F.WG BD", "reg:G rm:G"),
    legacy("tzcnt", "F3.0F.WG BC", "reg:G rm:G"),
    legacy("popcnt", "F3.0F.WG B8", "reg:G rm:G"),
    legacy("xadd", "NP.0F.WG C1", "memory:G reg:G"),
    legacy("xchg", "NP.00.WG 87", "memory:G reg:G"),
    legacy("cmpxchg", "NP.0F.WG B1", "memory:G reg:G"),
    legacy("prefetcht0", "NP.0F.W0 18/1", "memory:B"),
    legacy("cdq", "NP.00.W0 99", ""),
    legacy("cqo", "NP.00.W1 99", ""),
    legacy("push", "NP.00.W0 50", "opcode:L"),
    legacy("pop", "NP.00.W0 58", "opcode:L"),
    legacy("ret", "NP.00.W0 C3", ""),
    bitManipulation("andn", "NP.0F38.WG F2", "reg:G vvvv:G rm:G"),
    bitManipulation("shlx", "66.0F38.WG F7", "reg:G rm:G vvvv:G"),
    bitManipulation("sarx", "F3.0F38.WG F7", "reg:G rm:G vvvv:G"),
    bitManipulation("shrx", "F2.0F38.WG F7", "reg:G rm:G vvvv:G"),
    bitManipulation("rorx", "F2.0F3A.WG F0", "reg:G rm:G imm8"),
  ];
}

export function createMaskEncodings(): Encoding[] {
  // Three-register forms have VEX.L set, which is a vector length of 32 in this notation.
  const define = (name: string, opcode: string, operands: string): Encoding =>
    parseEncoding(name, `VEX.${opcode}`, operands, { sizes: [operands.includes("vvvv") ? 32 : 16] });
  const binary = "reg:K vvvv:K rmRegister:K";
  const unary = "reg:K rmRegister:K";
  const widths = [
    { suffix: "b", size: 1, form: "66.0F.W0", transfer: "66.0F.W0", shift: "66.0F3A.W0 30" },
    { suffix: "w", size: 2, form: "NP.0F.W0", transfer: "NP.0F.W0", shift: "66.0F3A.W1 30" },
    { suffix: "d", size: 4, form: "66.0F.W1", transfer: "F2.0F.W0", shift: "66.0F3A.W0 31" },
    { suffix: "q", size: 8, form: "NP.0F.W1", transfer: "F2.0F.W1", shift: "66.0F3A.W1 31" },
  ];
  return [
    ...widths.flatMap(({ suffix, size, form, transfer, shift }) => [
      ...Object.entries({ kand: "41", kandn: "42", kor: "45", kxnor: "46", kxor: "47" }).map(([name, byte]) =>
        define(`${name}${suffix}`, `${form} ${byte}`, binary),
      ),
      ...Object.entries({ knot: "44", kortest: "98", ktest: "99" }).map(([name, byte]) =>
        define(`${name}${suffix}`, `${form} ${byte}`, unary),
      ),
      define(`kmov${suffix}`, `${form} 90`, `reg:K rm:K/${size}`),
      define(`kmov${suffix}Store`, `${form} 91`, `memory:K/${size} reg:K`),
      define(`kmov${suffix}FromGeneral`, `${transfer} 92`, `reg:K rmRegister:${size === 8 ? "L" : "D"}`),
      define(`kmov${suffix}ToGeneral`, `${transfer} 93`, `reg:${size === 8 ? "L" : "D"} rmRegister:K`),
      define(`kshiftr${suffix}`, shift, `${unary} imm8`),
    ]),
    define("kshiftlb", "66.0F3A.W0 32", `${unary} imm8`),
    define("kunpckbw", "66.0F.W0 4B", binary),
    define("kunpckwd", "NP.0F.W0 4B", binary),
    define("kunpckdq", "NP.0F.W1 4B", binary),
  ];
}
