import { expect, test } from "vitest";
import { CodeBuffer } from "../../src/native/machine/code-buffer.ts";

const patchDistance = (view, offset, target) => view.setInt32(offset, target - offset, true);

test("the first pass's distances bound those of the second, across padding", () => {
  function encode(buffer) {
    const label = buffer.createLabel();
    const bound = buffer.getDistanceBound(label);
    buffer.emitBytes(new Uint8Array(bound === Infinity ? 16 : 2));
    buffer.emitBytes(new Uint8Array(buffer.getPaddingSize(16)));
    buffer.bindLabel(label);
    return { bound, distance: label.offset };
  }
  const firstPass = new CodeBuffer();
  expect(encode(firstPass).bound).toBe(Infinity);
  expect(encode(new CodeBuffer(firstPass))).toEqual({ bound: 31, distance: 16 });
});

test("pool entries are shared and aligned, and a 64-byte read of the last stays in the code", () => {
  const buffer = new CodeBuffer(new CodeBuffer());
  const entries = [4, 32, 4, 16].map((size) => new Uint8Array(size).fill(size));
  for (const bytes of entries) {
    buffer.addFixup(buffer.getPoolLabel(bytes), patchDistance);
    buffer.emitInt32(0);
  }
  const code = buffer.finish();
  const offsets = entries.map((_, index) => 4 * index + new DataView(code.buffer).getInt32(4 * index, true));
  expect(offsets).toEqual([112, 64, 112, 96]);
  expect(offsets.map((offset, index) => code.slice(offset, offset + entries[index].length))).toEqual(entries);
  expect(code.length).toBeGreaterThanOrEqual(112 + 64);
});

test("a reference to an unbound label is an error", () => {
  const buffer = new CodeBuffer();
  buffer.addFixup(buffer.createLabel(), patchDistance);
  expect(() => buffer.finish()).toThrow("the label used at offset 0 is not bound");
});
