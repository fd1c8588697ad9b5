import { expect, test } from "vitest";
import { CodeBuffer } from "../../../src/native/machine/code-buffer.ts";
import { createEncoder } from "../../../src/native/x64/encoder.ts";
import { createStep } from "../../../src/native/x64/opcode.ts";
import { parseTuning } from "../../../src/native/x64/tuning.ts";
import { disassemble } from "./disassemble.ts";

test.each([
  ["Skylake", "GenuineIntel", "avx2 avx512f", false, true],
  ["Ice Lake", "GenuineIntel", "avx2 avx512f gfni", false, false],
  ["Alder Lake", "GenuineIntel", "avx2 gfni serialize", true, false],
  ["Zen 3", "AuthenticAMD", "avx2", false, false],
])("the tuning of %s", (_, vendor, flags, hasFastGather, hasJumpErratum) => {
  expect(parseTuning(`vendor_id\t: ${vendor}\nflags\t\t: ${flags}\n`)).toEqual({ hasFastGather, hasJumpErratum });
});

test("with the jump erratum, a comparison and its jump stay before the end of their 32 bytes", () => {
  const encoder = createEncoder({ hasAvx512: false, hasFastGather: false, hasJumpErratum: true });
  const opcode = { operands: [], steps: [createStep("cmpImm32", 8, 0, 1000)], condition: "l" };
  for (let gap = 0; gap < 160; gap++) {
    function encodePass(buffer) {
      const label = buffer.createLabel();
      buffer.bindLabel(label);
      encoder.encodePadding(buffer, gap);
      encoder.encodeBranch(buffer, opcode, [], true, label);
      return buffer;
    }
    const code = encodePass(new CodeBuffer(encodePass(new CodeBuffer()))).finish();
    const [comparison, jump] = disassemble(code, ({ ip, nearBranchTarget }) => ({ ip, nearBranchTarget })).slice(-2);
    expect([Number(comparison.ip) >> 5, jump.nearBranchTarget]).toEqual([code.length >> 5, 0n]);
  }
});
