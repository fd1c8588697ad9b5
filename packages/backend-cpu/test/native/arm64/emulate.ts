/** Runs generated code in QEMU as a static executable, which starts far faster than an emulated Node.js. */
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { emulatorPath } from "@ndrange/testing/arm64";
import { expect } from "vitest";
import { assemble } from "../../../src/native/arm64/encode/assemble.ts";
import { encodeGeneralConstant } from "../../../src/native/arm64/encode/constants.ts";
import { CodeBuffer } from "../../../src/native/machine/code-buffer.ts";

const loadAddress = 0x40_0000;
const entryOffset = 128;
const memoryOffset = 0x1_0000;
export const memorySize = 0x10_0000;

/** Where the caller saves the status and the registers that the callee must preserve, within memory. */
const reportAddress = 0x4000;
const preservedRegisters = [
  ...Array.from({ length: 12 }, (_, index) => ["x", 18 + index]),
  ...Array.from({ length: 8 }, (_, index) => ["d", 8 + index]),
];
const getSentinel = (index) => 0x0123_4567_89ab_0000n + BigInt(index);

const [callX9, systemCall] = [0xd63f0120, 0xd4000001];
const systemCalls = { write: 64, exit: 93 };

/** Calls the code that follows memory, then writes memory to the standard output. */
function assembleCaller(parameters) {
  const buffer = new CodeBuffer();
  const setRegister = (register, value) =>
    encodeGeneralConstant(buffer, register, new Uint8Array(BigUint64Array.of(BigInt(value)).buffer));
  const callSystem = (number, ...values) => {
    for (const [register, value] of values.entries()) setRegister(register, value);
    setRegister(8, number);
    buffer.emitInt32(systemCall);
  };
  for (const [index, [shape, register]] of preservedRegisters.entries()) {
    setRegister(shape === "x" ? register : 9, getSentinel(index));
    if (shape === "d") assemble(buffer, "fmovFromGeneral", "d", register, 9);
  }
  const memoryAddress = loadAddress + memoryOffset;
  setRegister(0, memoryAddress);
  // The upper half of a 32-bit argument's register is unspecified.
  for (const [index, value] of parameters.entries()) setRegister(index + 1, (0xdeadn << 40n) | BigInt(value));
  setRegister(9, memoryAddress + memorySize);
  buffer.emitInt32(callX9);
  setRegister(9, memoryAddress + reportAddress);
  for (const [index, [shape, register]] of [["w", 0], ...preservedRegisters].entries())
    assemble(buffer, "str", shape, register, 9, 8 * index);
  callSystem(systemCalls.write, 1, memoryAddress, memorySize);
  callSystem(systemCalls.exit, 0);
  return buffer.finish();
}

/** An ELF file with one segment, which is the whole file. */
function createExecutable(code, memory, parameters) {
  const file = Buffer.alloc(memoryOffset + memorySize + code.length);
  const fields = [
    [4, 0x464c457f], // magic number
    [4, 0x010102], // 64 bits, little-endian, version 1
    [8, 0],
    [2, 2], // executable
    [2, 183], // AArch64
    [4, 1], // version
    [8, loadAddress + entryOffset],
    [8, 64], // offset of the program header
    [12, 0],
    [2, 64], // size of this header
    [2, 56], // size of a program header
    [8, 1], // one program header, no sections
    [4, 1], // loadable segment
    [4, 7], // readable, writable, executable
    [8, 0], // offset in the file
    [16, loadAddress],
    [8, file.length], // size in the file
    [8, file.length], // size in memory
    [8, memoryOffset], // alignment
  ];
  let offset = 0;
  for (const [size, value] of fields) {
    file.writeUintLE(value, offset, Math.min(size, 4));
    offset += size;
  }
  file.set(assembleCaller(parameters), entryOffset);
  file.set(memory, memoryOffset);
  file.set(code, memoryOffset + memorySize);
  return file;
}

/** Runs `code` on an ARMv8.0-A processor, and checks that it preserves the callee-saved registers. */
export function emulateCall(code, initialMemory, parameters) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "ndrange-arm64-"));
  const path = join(directory.path, "program");
  writeFileSync(path, createExecutable(code, initialMemory, parameters), { mode: 0o755 });
  const options = { cwd: directory.path, maxBuffer: 2 * memorySize, timeout: 30_000 };
  const memory = execFileSync(emulatorPath, ["-cpu", "cortex-a57", path], options);
  expect(preservedRegisters.map((_, index) => memory.readBigUint64LE(reportAddress + 8 * (index + 1)))).toEqual(
    preservedRegisters.map((_, index) => getSentinel(index)),
  );
  return { status: memory.readInt32LE(reportAddress), memory };
}
