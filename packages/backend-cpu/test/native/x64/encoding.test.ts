import { EncodingKind, MemorySizeExt, Mnemonic, OpKind, Register } from "iced-x86";
import { expect, test } from "vitest";
import { CodeBuffer } from "../../../src/native/machine/code-buffer.ts";
import {
  encodeJump,
  encodePadding,
  encodePhysical,
  getBroadcastSize,
} from "../../../src/native/x64/encoding/encode.ts";
import { conditionCodes } from "../../../src/native/x64/encoding/general-table.ts";
import { getOperandSize } from "../../../src/native/x64/encoding/notation.ts";
import { encodings } from "../../../src/native/x64/encoding/table.ts";
import { allowedFeatures, disassemble, getFeatures } from "./disassemble.ts";

/** The mnemonics of VEX forms, where they differ from the EVEX ones. */
const vexMnemonics = [
  [/^(vp(?:andn?|x?or))[dq]$/, "$1"],
  [/^vrndscale/, "vround"],
  [/i32x4$/, "i128"],
];

function getExpectedMnemonic({ name }, isEvex) {
  const mnemonic = name.match(/^[a-z0-9]+/)[0].replace(/^(mov[sz]x)\d+$/, "$1");
  return isEvex ? mnemonic : vexMnemonics.reduce((text, [from, to]) => text.replace(from, to), mnemonic);
}

const isGeneral = (operandClass) => "GBWDL".includes(operandClass);

function getRegisterName(operandClass, size, index) {
  const byteCount = getOperandSize(operandClass, size);
  if (operandClass === "K") return `K${index}`;
  if (!isGeneral(operandClass)) return `${byteCount === 64 ? "Z" : byteCount === 32 ? "Y" : "X"}MM${index}`;
  // Numbers 4 to 7 are the low bytes, which the disassembler lists after the high ones.
  if (byteCount === 1) return Register[Register.AL + index + (index >= 4 ? 4 : 0)];
  return Register[{ 2: Register.AX, 4: Register.EAX, 8: Register.RAX }[byteCount] + index];
}

/** Each special case of ModRM and SIB, and displacements around the limits of the 8-bit and compressed forms. */
const addresses = [
  ...[0, 4, 5, 12, 13].map((base) => ({ base })),
  { base: 7, index: 12, displacement: 64 },
  { base: 13, index: 1, scale: 4 },
  { base: 8, index: 15, scale: 8, displacement: -128 },
  { index: 9, scale: 2, displacement: 12 },
  ...[1, 4, 127, 128, 508, 512, 8128, 8192, -8192, 2 ** 31 - 1].map((displacement) => ({ base: 3, displacement })),
  { isPooled: true },
];
const immediates = { 1: 0x25, 4: 0x1234_5678, 8: 0x1122_3344_5566_7788n };

function* listForms(encoding) {
  const { scheme, operands, sizes, canBroadcast } = encoding;
  const hasField = (...fields) => operands.some(({ field }) => fields.includes(field));
  const hasEvex = scheme === "EVEX" || scheme === "AVX";
  for (const size of sizes) {
    if (!hasField("memory", "vsib")) for (let seed = 0; seed < 32; seed += 3) yield { size, seed };
    if (!hasField("rm", "memory", "vsib")) continue;
    for (const [position, address] of addresses.entries()) {
      if (hasField("vsib") && address.base === undefined) continue;
      yield { size, seed: position, address };
      if (hasEvex) yield { size, seed: 16 + position, address };
      if (canBroadcast) yield { size, seed: position, address: { ...address, isBroadcast: true } };
    }
  }
}

/** Encodes one form, and returns the code and the description that `describeInstruction` must give for it. */
function encodeForm(encoding, { size, seed, address }, modifiers) {
  const buffer = new CodeBuffer();
  const vectorCount = encoding.scheme === "VEX" ? 16 : 32;
  const operands = encoding.operands.map((spec, position) => {
    if (spec.field === "immediate") return { argument: immediates[spec.size], text: `${immediates[spec.size]}` };
    const { field, operandClass, memorySize } = spec;
    const register = (seed + 5 * position) % (operandClass === "K" ? 8 : isGeneral(operandClass) ? 16 : vectorCount);
    const registerName = getRegisterName(operandClass, size, register);
    if (!address || !["rm", "memory", "vsib"].includes(field)) return { argument: register, text: registerName };
    const { base, scale = 1, displacement = 0, isPooled, isBroadcast } = address;
    const index = field === "vsib" ? register : address.index;
    const getName = (number) => (number === undefined ? "None" : getRegisterName("L", 8, number));
    const byteCount = isBroadcast ? getBroadcastSize(encoding) : (memorySize ?? getOperandSize(operandClass, size));
    const terms = `${getName(base)} ${field === "vsib" ? registerName : getName(index)} ${scale} ${displacement}`;
    const argument = isPooled ? { label: buffer.getPoolLabel(new Uint8Array(4)), isBroadcast } : { ...address, index };
    // The pool starts at the first multiple of 64.
    return { argument, text: `${byteCount}${isBroadcast ? "b" : ""}[${isPooled ? "RIP None 1 63" : terms}]` };
  });
  const args = operands.map(({ argument }) => argument);
  encodePhysical(buffer, encoding, size, args, modifiers);
  const length = buffer.offset;
  const poolOffset = length + buffer.getPaddingSize(64);
  const texts = operands.map(({ text }) => text.replace("RIP None 1 63", `RIP None 1 ${poolOffset}`));
  return { code: buffer.finish().subarray(0, length), texts };
}

function describeOperand(instruction, position) {
  const kind = instruction.opKind(position);
  if (kind === OpKind.Register) return Register[instruction.opRegister(position)];
  if (kind !== OpKind.Memory) return `${instruction.immediate(position)}`;
  const { memoryBase, memoryIndex, memoryIndexScale, memoryDisplacement, memorySize, isBroadcast } = instruction;
  const terms = [Register[memoryBase], Register[memoryIndex], memoryIndexScale, BigInt.asIntN(64, memoryDisplacement)];
  return `${MemorySizeExt.size(memorySize)}${isBroadcast ? "b" : ""}[${terms.join(" ")}]`;
}

function describeInstruction(instruction) {
  const { opCode } = instruction;
  const description = {
    mnemonic: Mnemonic[instruction.mnemonic].toLowerCase(),
    operands: Array.from({ length: instruction.opCount }, (_, position) => describeOperand(instruction, position)),
    modifiers: `${Register[instruction.opMask]} ${instruction.zeroingMasking} ${instruction.hasLockPrefix}`,
    isEvex: instruction.encoding === EncodingKind.EVEX,
    features: getFeatures(instruction),
    canMask: opCode.canUseOpMaskRegister,
    canZero: opCode.canUseZeroingMasking,
    canLock: opCode.canUseLockPrefix,
  };
  opCode.free();
  return description;
}

test("every form of every table entry disassembles to its mnemonic and operands", () => {
  const mismatches = [];
  function checkForm(encoding, form, modifiers) {
    const { mask, isZeroing = false, isLocked = false } = modifiers;
    const { code, texts } = encodeForm(encoding, form, modifiers);
    const [decoded, ...extra] = disassemble(code, describeInstruction);
    const expectedModifiers = `${mask ? `K${mask}` : "None"} ${isZeroing} ${isLocked}`;
    const expected = `${getExpectedMnemonic(encoding, decoded.isEvex)} ${texts} ${expectedModifiers}`;
    const actual = `${decoded.mnemonic} ${decoded.operands} ${decoded.modifiers}`;
    const isAllowed = decoded.features.every((feature) => allowedFeatures.avx512.includes(feature));
    if (actual !== expected || extra.length > 0 || !isAllowed)
      mismatches.push(`${encoding.name}: ${actual} (${decoded.features}), expected ${expected}`);
    return decoded;
  }
  for (const encoding of encodings.values()) {
    const [first] = encoding.operands;
    const needsMask = encoding.scheme === "EVEX" && encoding.operands.some(({ field }) => field === "vsib");
    for (const form of listForms(encoding)) {
      const mask = 1 + (form.seed % 7);
      const { canMask, canZero, canLock } = checkForm(encoding, form, needsMask ? { mask } : {});
      const writesMemory = form.address !== undefined && ["rm", "memory"].includes(first.field);
      if (canMask) checkForm(encoding, form, { mask, isZeroing: canZero && !writesMemory && form.seed % 2 === 0 });
      if (canLock && writesMemory) checkForm(encoding, form, { isLocked: true });
    }
  }
  expect([...Map.groupBy(mismatches, (text) => text.split(":")[0]).values()].map(([text]) => text)).toEqual([]);
});

test.each([-200, -126, -125, -1, 0, 120, 121, 200])("jumps reach a label %i bytes away", (gap) => {
  for (const condition of [undefined, ...conditionCodes]) {
    function encodePass(buffer) {
      const label = buffer.createLabel();
      if (gap >= 0) encodeJump(buffer, label, condition);
      else buffer.bindLabel(label);
      encodePadding(buffer, Math.abs(gap));
      if (gap >= 0) buffer.bindLabel(label);
      else encodeJump(buffer, label, condition);
      return buffer;
    }
    const code = encodePass(new CodeBuffer(encodePass(new CodeBuffer()))).finish();
    const jumps = disassemble(code, (instruction) =>
      instruction.mnemonic === Mnemonic.Nop
        ? []
        : [Mnemonic[instruction.mnemonic], Number(instruction.nearBranchTarget)],
    );
    expect(jumps.flat()).toEqual([`J${condition ?? "mp"}`, gap >= 0 ? code.length : 0]);
    if (Math.abs(gap) <= 120) expect(code.length).toBe(Math.abs(gap) + 2);
  }
});
