import { encodeFormat, encodeSampler, geometryOffsets, imageOffsets } from "@ndrange/compiler";
import { expect, test } from "vitest";
import { compileKernel } from "../../compiler/test/lower/support.ts";
import { compileStatements } from "../../compiler/test/passes/support.ts";
import { VariantCache } from "../src/variants/variant-cache.ts";

const kernel = compileStatements("for (int j = 0; j < n; j++) p[j + get_local_id(0)] = x;");
const [nOffset, xOffset] = kernel.parameters.slice(2).map(({ offset }) => offset);

/** Returns a function from a launch to the facts that its variant was built for. */
function createVariantLookup() {
  const cache = new VariantCache(kernel);
  return ({ n = 1, x = 0, width = 64, specialize = true }) => {
    const argumentBuffer = new Int32Array(kernel.argumentBufferSize / 4);
    argumentBuffer.set([width, 1, 1], geometryOffsets.localSize / 4);
    argumentBuffer[nOffset / 4] = n;
    argumentBuffer[xOffset / 4] = x;
    return cache.get({ argumentBuffer, specialize, build: (facts) => facts });
  };
}

test("a loop's bound is folded, and plain data is not", () => {
  const getVariant = createVariantLookup();
  const first = getVariant({ n: 5, x: 1 });
  expect(first.specializationConstants.get(nOffset)).toBe(5);
  expect(getVariant({ n: 5, x: 2 })).toBe(first);
  expect(getVariant({ n: 6 }).specializationConstants.get(nOffset)).toBe(6);
});

test("a small launch folds its group size but no argument", () => {
  const { groupSize, specializationConstants } = createVariantLookup()({ width: 8, specialize: false });
  expect(groupSize).toEqual([8, 1, 1]);
  expect(specializationConstants.has(nOffset)).toBe(false);
});

test("a scalar that keeps changing is no longer folded", () => {
  const getVariant = createVariantLookup();
  const variants = Array.from({ length: 100 }, (_, n) => getVariant({ n }));
  expect(new Set(variants).size).toBe(4);
  expect(variants.at(-1).specializationConstants.has(nOffset)).toBe(false);
});

test("a scalar that becomes stable is folded again, with exponential backoff", () => {
  const getVariant = createVariantLookup();
  for (let n = 0; n < 10; n++) getVariant({ n });
  const countLaunchesUntilFolded = (n) =>
    Array.from({ length: 20 }, () => getVariant({ n }).specializationConstants.get(nOffset)).indexOf(n);
  expect([50, 60, 50, 70].map(countLaunchesUntilFolded)).toEqual([3, 7, 0, 15]);
});

test("only the 32 most recently used variants are kept", () => {
  const getVariant = createVariantLookup();
  const [first, second] = Array.from({ length: 32 }, (_, i) => getVariant({ width: i + 1 }));
  expect(getVariant({ width: 1 })).toBe(first);
  getVariant({ width: 33 });
  expect(getVariant({ width: 1 })).toBe(first);
  expect(getVariant({ width: 2 })).not.toBe(second);
});

test("formats and samplers are folded however small the launch, and however often they change", () => {
  const copy = compileKernel(`kernel void k(image2d_t from, sampler_t sampler, write_only image2d_t to) {
    write_imagef(to, (int2)0, read_imagef(from, sampler, (float2)0));
  }`);
  const [from, sampler, to] = copy.parameters;
  const cache = new VariantCache(copy);
  const getVariant = (words, specialize) => {
    const argumentBuffer = new Int32Array(copy.argumentBufferSize / 4);
    argumentBuffer.set([1, 1, 1], geometryOffsets.localSize / 4);
    for (const [offset, word] of words) argumentBuffer[offset / 4] = word;
    return cache.get({ argumentBuffer, specialize, build: (facts) => facts });
  };
  for (const order of ["R", "A", "RG", "RA", "RGBA", "LUMINANCE"]) {
    const format = encodeFormat({ order, type: "FLOAT" });
    const words = [
      [from.offset + imageOffsets.format, format],
      [sampler.offset, encodeSampler(false, "clamp", "nearest")],
      [to.offset + imageOffsets.format, format],
    ];
    for (const specialize of [false, true]) {
      expect([...getVariant(words, specialize).specializationConstants]).toEqual(expect.arrayContaining(words));
    }
  }
  const unset = getVariant([], false).specializationConstants.get(to.offset + imageOffsets.format);
  expect(unset).toBe(encodeFormat({ order: "RGBA", type: "FLOAT" }));
});
