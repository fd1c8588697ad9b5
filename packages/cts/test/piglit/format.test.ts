import { expect, test } from "vitest";
import { parseArgument } from "../../src/piglit/arguments.ts";
import { findMismatch } from "../../src/piglit/compare.ts";
import { parseReal } from "../../src/piglit/numbers.ts";
import { parseTestFile } from "../../src/piglit/test-file.ts";

const encodeArgument = (data) => parseArgument(`0 ${data}`, "in").bytes;
const parseHeader = (header) => parseTestFile("a.cl", `/*!\n${header}\n!*/`);

test("a test inherits from the config, across comments, continuations and CRLF", () => {
  const header = `[config] # first
    kernel_name: k
    dimensions: 2
    global_size: 4 6 0
    require_device_extensions: cl_a cl_b
    [test]
    name: one
    arg_in: 0 buffer uchar[3] 1 \\ # more follows
      0x10 010
    [test]
    local_size: NULL
    global_offset: 1 2 3`;
  const { tests, extensions } = parseHeader(header.replaceAll("\n", "\r\n"));
  expect(extensions).toEqual(["cl_a", "cl_b"]);
  expect(tests).toMatchObject([
    { name: "one", kernelName: "k", global: [4, 6], local: [1, 1], inputs: [{ bytes: Uint8Array.of(1, 16, 8) }] },
    { local: undefined, offset: [1, 2] },
  ]);
});

test("a .program_test may hold its program", () => {
  expect(parseTestFile("a.program_test", "[config]\n[program source]\n#define A \\\n1").source).toBe("#define A \\\n1");
});

test.each([
  ["char3 1 -1 3", Int8Array.of(1, -1, 3, 0)],
  ["buffer short2[2] repeat 1 2 3", Int16Array.of(1, 2, 3, 1)],
  ["ulong 18446744073709551615", BigInt64Array.of(-1n)],
  ["buffer float[3] nan -NAN -Infinity", Uint32Array.of(0x7fc00000, 0xffc00000, 0xff800000)],
  ["half2 1.5 -0.0", Uint16Array.of(0x3e00, 0x8000)],
])("encodes %s", (data, { buffer }) => {
  expect(encodeArgument(data)).toEqual(new Uint8Array(buffer));
});

test("reads hexadecimal floats", () => {
  expect(["-0x1.8p+1", "0x1.0p-1074", "0x10"].map(parseReal)).toEqual([-3, Number.MIN_VALUE, 16]);
});

test("reads images and samplers", () => {
  const imageProperties =
    "image_type 2d image_width 2 image_height 1 image_channel_order R image_channel_data_type FLOAT";
  expect(parseArgument(`1 image float 1 2 ${imageProperties} tolerance 2 ulp`, "out")).toMatchObject({
    width: 2,
    height: 1,
    format: { order: "R", type: "FLOAT" },
    bytes: encodeArgument("float2 1 2"),
    tolerance: { amount: 2, unit: "ulp" },
  });
  expect(parseArgument("2 sampler normalized_coords 1 addressing_mode REPEAT filter_mode linear", "in")).toEqual({
    index: 2,
    kind: "sampler",
    options: { normalizedCoords: true, addressing: "repeat", filter: "linear" },
  });
});

test.each([
  ["colour: red", "line 5: 'colour' is not a key of [test]"],
  ["arg_in: 0 buffer int[2] 1", "line 5: arg_in: expected 2 values of int, but found 1"],
  ["arg_in: 0 int 1.5", "'1.5' is not an integer"],
  ["arg_in: 0 int5 1", "'int5' is not a type"],
  ["arg_in: 0 buffer int[9999999999] repeat 1", "data must have 1 to"],
  ["arg_out: 0 int 1", "an output must be a buffer or an image"],
  ["arg_out: 0 buffer int[1] 1 tolerance 1 ulp", "needs a floating type"],
  ["arg_in: 0 buffer int[1] 1\narg_out: 0 buffer char[1] 1", "buffers of one size"],
  ["global_size: 4", "expected three sizes"],
])("refuses %s", (line, message) => {
  expect(() => parseHeader(`[config]\nkernel_name: k\n[test]\n${line}`)).toThrow(message);
});

test.each([
  ["float", "nan", "-nan", true],
  ["float", "nan tolerance 9", "1", false],
  ["float", "1 tolerance 9", "nan", false],
  ["float", "inf", "-inf", false],
  ["float", "0x1.fffffep127 tolerance 9 ulp", "inf", false],
  ["float", "1000 tolerance 0.001", "1", false],
  ["float", "1 tolerance 2 ulp", "0x1.000004p0", true],
  ["float", "1 tolerance 2 ulp", "0x1.000006p0", false],
  ["float", "0 tolerance 1 ulp", "0x1p-148", false],
  ["ulong", "0xffffffffffffffff", "0xfffffffffffffffe", false],
  ["char", "0 tolerance 1", "-1", true],
])("%s: expecting %s, %s agrees: %s", (type, expected, actual, agrees) => {
  const output = parseArgument(`0 buffer ${type}[1] ${expected}`, "out");
  expect(findMismatch(output, encodeArgument(`${type} ${actual}`)) === undefined).toBe(agrees);
});

test("an exclusion covers one row, and only while the wrong value is there", () => {
  const exclusion = { row: 1, rows: 2, written: Number.NaN, reason: "" };
  const compareFloats = (expected, actual) =>
    findMismatch(parseArgument(`0 buffer float[4] ${expected}`, "out"), encodeArgument(`float4 ${actual}`), exclusion);
  expect(compareFloats("1 1 nan nan", "1 1 4 4")).toBeUndefined();
  expect(compareFloats("1 nan nan nan", "1 2 4 4")).toContain("[1] is 2, not NaN");
  expect(compareFloats("1 1 3 3", "1 1 4 4")).toContain("2 of 4");
});
