import { spawnSync } from "node:child_process";
import { describeWithTool } from "@ndrange/testing";
import { expect, test } from "vitest";
import { encodeInstruction, formatInstruction } from "../../../src/native/arm64/encoding/encoding.ts";
import { fields } from "../../../src/native/arm64/encoding/fields.ts";
import { encodingTable, getEncoding } from "../../../src/native/arm64/encoding/table.ts";

const createRange = (start, end) => Array.from({ length: end - start }, (_, index) => start + index);

/** Every bitmask immediate of `width` bits: a rotated run of ones, repeated. */
function listBitmasks(width) {
  return [2, 4, 8, 16, 32, 64]
    .filter((size) => size <= width)
    .flatMap((size) =>
      createRange(size, size * size).map((index) => {
        const run = "1".repeat(Math.floor(index / size)).padStart(size, "0");
        const rotation = index % size;
        return BigInt(`0b${(run.slice(rotation) + run.slice(0, rotation)).repeat(width / size)}`);
      }),
    );
}

// Each field is offered values on both sides of its limits. The assembler rejects one that the field wrongly accepts.
const powers = createRange(7, 29).flatMap((exponent) =>
  [-16, -8, -4, -2, -1, 0, 1].map((step) => 2 ** exponent + step),
);
const magnitudes = [...createRange(0, 66), ...powers, 0x5555, 0xaaa000, 0xfff000];
const integers = [...magnitudes, ...magnitudes.slice(1).map((value) => -value)];
const floats = createRange(-16, 17).flatMap((step) => [step * 1.9375, step / 8, step / 128]);
const byteMasks = [0n, 0xffn, 0xfen, 0xff00ff0000ffff00n, 0x00ff00ffff0000ffn, 2n ** 64n - 1n];

function listValues(field, width) {
  const candidates =
    field === fields.bitmask
      ? [0n, 5n, 2n ** BigInt(width) - 1n, ...listBitmasks(width).filter((_, index) => index % 97 === 0)]
      : field === fields.byteMask
        ? byteMasks
        : field.isFloat
          ? floats
          : integers;
  return candidates.filter((value) => field.encode(value, width) !== undefined);
}

/** Varies one field at a time. The other registers differ, since some instructions are unpredictable otherwise. */
function listInstructions(encoding) {
  const choices = encoding.fields.map((field) => listValues(field, encoding.width));
  const defaults = choices.map((values, index) => values[(index + 3) % values.length]);
  const variants = choices.flatMap((values, index) =>
    values
      .filter((value) => !encoding.fields[index].register31 || [0, 1, 2, 8, 16, 21, 30, 31].includes(value))
      .map((value) => defaults.with(index, value)),
  );
  return [defaults, ...variants].map((values) => ({
    text: formatInstruction(encoding, values),
    word: encodeInstruction(encoding, values),
  }));
}

/** `llvm-mc` accepts only ARMv8.0-A instructions unless it is given more features. */
function expectAssemblerToAgree(instructions) {
  const { stdout, stderr } = spawnSync("llvm-mc", ["-triple=aarch64", "-show-encoding"], {
    input: instructions.map(({ text }) => text).join("\n"),
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  expect(stderr.slice(0, 2000)).toBe("");
  const words = [...stdout.matchAll(/encoding: \[(.*)\]/g)].map(([, bytes]) =>
    Buffer.from(bytes.split(",").map(Number)).readUint32LE(),
  );
  expect(words).toHaveLength(instructions.length);
  const mismatches = instructions.flatMap(({ text, word }, index) =>
    word === words[index] ? [] : [`${text}: ${word.toString(16)}, expected ${words[index].toString(16)}`],
  );
  expect(mismatches.slice(0, 20)).toEqual([]);
}

const hasAssembler = spawnSync("llvm-mc", ["--version"]).status === 0;

describeWithTool("A64 encodings", hasAssembler, "llvm-mc was not found. Install Debian's llvm package.", () => {
  test("every entry of the table agrees with llvm-mc", () => {
    const encodings = Object.values(encodingTable).flatMap((forms) => Object.values(forms));
    expectAssemblerToAgree(encodings.flatMap(listInstructions));
  });

  test.each(["w", "x"])("every bitmask immediate of a %s register agrees with llvm-mc", (shape) => {
    const encoding = getEncoding("andImmediate", shape);
    const bitmasks = listBitmasks(encoding.width);
    expect(bitmasks).toHaveLength(shape === "w" ? 1302 : 5334);
    expectAssemblerToAgree(
      bitmasks.map((mask) => ({
        text: formatInstruction(encoding, [1, 2, mask]),
        word: encodeInstruction(encoding, [1, 2, mask]),
      })),
    );
  });
});

test("a value that a field cannot hold is an error", () => {
  expect(() => encodeInstruction(getEncoding("ldr", "q"), [0, 1, 8])).toThrow("cannot encode 0, 1, 8");
});
