import { crc32 } from "node:zlib";
import { encode } from "fast-png";
import { describe, expect, test } from "vitest";
import { encodeFile } from "../src/data/files.ts";
import { decodeNpy } from "../src/data/npy.ts";
import { decodePng } from "../src/data/png.ts";
import { columnsOf, createScalarLayout } from "../src/elements.ts";
import { getScalars, loadContents, runKernel } from "./support.ts";

const toBytes = (array) => new Uint8Array(array.buffer);

function createNpyFile(descr, shape, array, { version = 1, fortran = "False" } = {}) {
  const header = Buffer.from(`{'descr': ${descr}, 'fortran_order': ${fortran}, 'shape': ${shape}, }\n`);
  const length = version === 1 ? Uint16Array.of(header.length) : Uint32Array.of(header.length);
  return Buffer.concat([
    Buffer.from("\x93NUMPY", "latin1"),
    Uint8Array.of(version, 0),
    toBytes(length),
    header,
    toBytes(array),
  ]);
}
const createPngFile = (width, channels, data) =>
  encode({ width, height: data.length / width / channels, channels, data, depth: 8 * data.BYTES_PER_ELEMENT });
const loadFile = (type, file, bytes, overrides) => loadContents(type, { file, ...overrides }, { [file]: bytes });
const encodeMemory = (name, memory) => encodeFile(name, { layout: memory.element, format: memory.format }, memory);

describe("inline values", () => {
  test.each([
    ["Item", [{ tag: -1, id: "-9223372036854775808", at: [1, "NaN"] }], [-1, -(2n ** 63n), 1, Number.NaN]],
    ["Item", [[1, 2, [3, 4]]], [1, 2n, 3, 4]],
    ["int2", { fill: [1, 2], length: 3 }, [1, 2, 1, 2, 1, 2]],
    ["float3", { fill: 5, length: 1 }, [5, 5, 5]],
    ["void", [1, "0xff"], [1, 255]],
  ])("%s %j", async (type, argument, expected) => expect(await loadContents(type, argument)).toEqual(expected));

  test.each([
    ["uchar", [1, 256], "args.a.values[1]: 256 does not fit in uchar"],
    ["int", [1.5], "1.5 does not fit in int"],
    ["half", [1e6], "1000000 does not fit in half"],
    ["float", ["1,5"], '"1,5" does not fit in float'],
    ["float", [null], "null does not fit in float"],
    ["float", [], "the list must hold numbers"],
    [
      "float2",
      [
        [1, 2, 3],
        [4, 5, 6],
      ],
      "2 for each float2",
    ],
    ["int", [[1, 2], [3]], "values[1]: it must be a list of 2"],
    ["Item", [{ tag: 1, id: 2 }], "values[0].at is missing"],
    ["int", { values: [1], length: 2 }, "it is 2, but the list holds 1"],
    ["int", { values: [1], file: "x" }, 'file must be left out where there is "values"'],
    ["int", { generate: "zeros", seed: 1 }, 'seed must be left out where there is "zeros"'],
    ["int", { lenght: 1 }, 'unknown key "lenght" in args.a; did you mean "length"?'],
    ["uint", { min: -1 }, "-1 does not fit in uint"],
    ["int", { min: 200 }, "min is 200, which is above max, 99"],
    ["int", { length: 2 ** 40 }, "the device's limit is"],
    ["int", { onChip: "require" }, "on-chip"],
    ["int", "zeros", "a buffer takes a list"],
  ])("%s %j is rejected", (type, argument, message) => expect(loadContents(type, argument)).rejects.toThrow(message));
});

describe(".npy", () => {
  const six = Int16Array.of(1, 2, 3, 4, 5, 6);
  test.each([
    ["short", createNpyFile("'<i2'", "(6,)", six, { version: 3 }), [1, 2, 3, 4, 5, 6]],
    [
      "float3",
      createNpyFile(
        "'>i2'",
        "(2L, 3L)",
        six.map((each) => each << 8),
      ),
      [1, 2, 3, 4, 5, 6],
    ],
    ["uchar", createNpyFile("'<i2'", "(2, 3)", six, { version: 2, fortran: "True" }), [1, 3, 5, 2, 4, 6]],
    ["float3", createNpyFile("'<f4'", "(1, 4)", Float32Array.of(1, 2, 3, 0)), [1, 2, 3]],
    ["float4", createNpyFile("'<c8'", "(2,)", Float32Array.of(1, 2, 3, 4)), [1, 2, 3, 4]],
    ["float", createNpyFile("'<f8'", "(2,)", Float64Array.of(0.5, Number.NaN)), [0.5, Number.NaN]],
    ["ulong", createNpyFile("'<i8'", "()", BigInt64Array.of(2n ** 62n + 1n)), [2n ** 62n + 1n]],
    ["short2", createNpyFile("[(('x', 's0'), '<i2'), ('', '|V2'), ('s1', '<i2')]", "(2,)", six), [1, 3, 4, 6]],
  ])("converts to %s (%#)", async (type, file, expected) =>
    expect(await loadFile(type, "a.NPY", file)).toEqual(expected),
  );

  test.each([
    [
      "float",
      createNpyFile("'<f8'", "(2,)", Float64Array.of(0.5, 0.1)),
      "a.npy: its float64 value 0.1 at [1] does not fit",
    ],
    ["double", createNpyFile("'<i8'", "(1,)", BigInt64Array.of(2n ** 53n + 1n)), "int64 value 9007199254740993"],
    ["long", createNpyFile("'<f8'", "(1,)", Float64Array.of(2 ** 63)), "does not fit exactly in long"],
    ["ushort", createNpyFile("'<i2'", "(1,)", Int16Array.of(-1)), "int16 value -1"],
    ["int", createNpyFile("'<U3'", "(1,)", six), 'its dtype is "<U3"'],
    ["short2", createNpyFile("'<i2'", "(2, 3)", six), "its last axis must hold whole elements of short2"],
    ["Item", createNpyFile("[('tag', '<i2')]", "(6,)", six), "but Item has the field id"],
    ["short", createNpyFile("'<i2'", "(99999999999,)", six), "but it holds 12"],
    ["short", createNpyFile("'<i2'", "(6", six), "its header is damaged"],
    ["short", createNpyFile("'<i2'", "(6,)", six, { version: 4 }), "version 4"],
  ])("is rejected for %s (%#)", (type, file, message) =>
    expect(loadFile(type, "a.npy", file)).rejects.toThrow(message),
  );

  test.each([
    ["float3", [[[1, 2, 3]], [[4, 5, 6]]], [2]],
    ["Item", [{ tag: 1, id: "9223372036854775807", at: [3, 4] }], [1]],
    [
      "half",
      [
        [1, 2, 3],
        [4, 5, 6],
      ],
      [2, 3],
    ],
  ])("saves %s and reads it back", async (type, a, axes) => {
    const result = await runKernel(`global ${type} *a`, "", { args: { a } });
    const file = await encodeMemory("a.npy", result.memory[0]);
    expect(decodeNpy(file).axes.slice(0, axes.length)).toEqual(axes);
    expect(await loadFile(type, "a.npy", file)).toEqual(getScalars(result));
  });

  test("its shape determines the launch size, an image's format and the row count of a 1D launch", async () => {
    const files = { "a.npy": createNpyFile("'<f4'", "(2, 3)", Float32Array.of(1, 2, 3, 4, 5, 6)) };
    const args = { a: { file: "a.npy" } };
    const image = await runKernel("read_only image2d_t a", "read_imagef(a, (int2)(x, y));", { args, files });
    expect(image.launch.args.a.format).toEqual({ order: "R", type: "FLOAT" });
    const body = "for (int i = 0; i < cols; i++) sums[x] += a[x * cols + i];";
    const rows = await runKernel("global float *a, global float *sums, int cols, int n", `sums[x] = 0; ${body}`, {
      args,
      files,
    });
    expect([rows.launch.args.n, getScalars(rows, "sums")]).toEqual([2, [6, 15]]);
  });
});

describe("PNG", () => {
  const rgb = createPngFile(2, 3, Uint8Array.of(255, 0, 51, 102, 102, 102));
  const png16Bit = createPngFile(2, 1, Uint16Array.of(65535, 257 * 51));
  test.each([
    ["uchar4", rgb, {}, [255, 0, 51, 255, 102, 102, 102, 255]],
    ["float4", rgb, {}, [1, 0, 0.2, 1, 0.4, 0.4, 0.4, 1].map(Math.fround)],
    ["uchar", rgb, { channels: 1 }, [82, 102]],
    ["uchar", rgb, {}, [255, 0, 51, 102, 102, 102]],
    ["uchar4", createPngFile(1, 2, Uint8Array.of(7, 9)), {}, [7, 7, 7, 9]],
    ["ushort", png16Bit, {}, [65535, 13107]],
    ["uchar", png16Bit, {}, [255, 51]],
    ["float", png16Bit, {}, [1, Math.fround(0.2)]],
  ])("converts to %s (%#)", async (type, file, overrides, expected) =>
    expect(await loadFile(type, "a.png", file, overrides)).toEqual(expected),
  );

  test.each([
    ["uchar", rgb.subarray(0, 45), "a.png: it is damaged or cut short"],
    ["uchar", Buffer.alloc(64), "it is no PNG file"],
    ["Item", rgb, "a pixel is one to four numbers of one type"],
  ])("is rejected for %s (%#)", (type, file, message) =>
    expect(loadFile(type, "a.png", file)).rejects.toThrow(message),
  );

  test.each([
    ["uchar", "int i = y * width + x; out[i] = 255 - in[i];", 1, [173, 153]],
    ["uchar", "int i = y * width + x; vstore3(vload3(i, in).zyx, i, out);", 3, [51, 0, 255, 102, 102, 102]],
    ["float4", "if (x < width * height) out[x] = 2 * in[x];", 4, [255, 0, 102, 255, 204, 204, 204, 255]],
    ["ushort", "out[y * width + x] = 100 * in[y * width + x];", 1, [8200, 10200]],
  ])(
    "sizes and channels are inferred from a PNG for input and output: %s (%#)",
    async (type, body, channels, samples) => {
      const args = { in: { file: "in.png" }, out: { save: "out.png" } };
      const result = await runKernel(`global ${type} *in, global ${type} *out, int width, int height`, body, {
        args,
        files: { "in.png": rgb },
      });
      expect(result.launch.args).toMatchObject({ width: 2, height: 1, out: { shape: [2, 1] } });
      const image = decodePng(await encodeMemory("out.png", result.memory[1]));
      expect({ ...image, samples: [...image.samples] }).toEqual({ width: 2, height: 1, channels, samples });
    },
  );

  test("an image keeps its colours in any order", async () => {
    const args = { a: { file: "a.png" }, b: { format: { order: "ARGB", type: "UNORM_INT8" } } };
    const body = "write_imagef(b, (int2)(x, y), read_imagef(a, (int2)(x, y)));";
    const { memory } = await runKernel("read_only image2d_t a, write_only image2d_t b", body, {
      args,
      files: { "a.png": rgb },
    });
    expect([...decodePng(await encodeMemory("b.png", memory[1])).samples]).toEqual([
      255, 0, 51, 255, 102, 102, 102, 255,
    ]);
  });

  test("one RGB pixel with a tRNS chunk is transparent", async () => {
    const opaque = createPngFile(1, 3, Uint8Array.of(1, 2, 3));
    const chunk = Buffer.from("\0\0\0\x06tRNS\0\x01\0\x02\0\x03....", "latin1");
    chunk.writeUint32BE(crc32(chunk.subarray(4, 14)), 14);
    const file = Buffer.concat([opaque.subarray(0, 33), chunk, opaque.subarray(33)]);
    expect(await loadFile("uchar4", "a.png", file)).toEqual([1, 2, 3, 0]);
  });

  test("a buffer with no shape cannot be saved as one", () =>
    expect(loadContents("int", { values: [1], save: "a.png" })).rejects.toThrow("an image needs a shape"));
});

describe("JPEG", () => {
  async function createJpegFile(type, fill) {
    const { memory } = await runKernel(`global ${type} *a`, "", { args: { a: { fill, shape: [32, 16] } } });
    return encodeMemory("a.jpg", memory[0]);
  }
  const loadJpeg = (file) =>
    runKernel("global uchar *a", "", { args: { a: { file: "a.JPEG" } }, files: { "a.JPEG": file } });

  test.each([
    ["uchar4", [200, 100, 50, 0], [200, 100, 50]],
    ["float", 0.4, [102]],
  ])("%s is saved, and reads back with its shape and channels", async (type, fill, pixel) => {
    const result = await loadJpeg(await createJpegFile(type, fill));
    expect([result.memory[0].shape, result.launch.args.a.channels]).toEqual([[32, 16], pixel.length]);
    expect(getScalars(result).slice(-pixel.length)).toEqual(pixel.map((value) => expect.closeTo(value, -0.7)));
  });

  test("the EXIF orientation is applied", async () => {
    const file = await createJpegFile("uchar", 7);
    const exif = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");
    const { memory } = await loadJpeg(Buffer.concat([file.subarray(0, 2), exif, file.subarray(2)]));
    expect(memory[0].shape).toEqual([16, 32]);
  });

  test("a damaged file is rejected", async () => {
    const file = await createJpegFile("uchar3", [1, 99, 200]);
    await expect(loadJpeg(file.subarray(0, -6))).rejects.toThrow("it is damaged or cut short");
    await expect(loadJpeg(file.subarray(0, 200))).rejects.toThrow("it cannot be decoded");
    await expect(loadJpeg(Buffer.from("text"))).rejects.toThrow("it is no JPEG file");
    expect(process.exitCode).toBeUndefined();
  });
});

test("a column reads every half in bulk", () => {
  const { buffer } = Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits);
  const values = new Float64Array(2 ** 16);
  columnsOf(new Uint8Array(buffer), createScalarLayout("half"))[0].read(values, 0, values.length);
  expect(new Float16Array(buffer).findIndex((half, bits) => !Object.is(half, values[bits]))).toBe(-1);
});

test("raw bytes must be whole elements, and not another format", async () => {
  await expect(loadFile("int", "a.bin", Buffer.alloc(6))).rejects.toThrow(
    "it has 6 bytes, but must have 4 for each int",
  );
  await expect(loadFile("uchar", "a.txt", Buffer.from("hi"))).rejects.toThrow("a.txt: .txt is not supported");
  await expect(loadContents("uchar", { values: [1], save: "a.gif" })).rejects.toThrow(".gif is not supported");
  expect(await loadFile("uchar", "a.RAW", Buffer.from("hi"))).toEqual([104, 105]);
  expect(await loadContents("uchar", { file: "raw:a.csv" }, { "a.csv": Buffer.from("1,") })).toEqual([49, 44]);
});

test("a .npy file under another name is not taken for raw numbers", async () => {
  const files = { "a.bin": Buffer.from("\x93NUMPY\x01\x00", "latin1") };
  await expect(loadContents("float", { file: "a.bin" }, files)).rejects.toThrow("its name must end in .npy");
  expect(await loadContents("uchar", { file: "a.bin" }, files)).toHaveLength(8);
});
