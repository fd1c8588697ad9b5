import { createContext } from "ndrange";
import { afterEach, describe, expect, test, vi } from "vitest";
import { computeUlp, double, float, nextafter } from "../src/areas/math-brute-force/format.ts";
import { createFullProfile } from "../src/areas/math-brute-force/index.ts";
import { sweepFunction } from "../src/areas/math-brute-force/sweep.ts";
import { UlpErrorMeter } from "../src/areas/math-brute-force/ulp-error-meter.ts";

const findMathFunction = (name, format) => createFullProfile(format).find((mathFunction) => mathFunction.name === name);

function measureError(name, format, actual, x, { y = 1, flushes = false } = {}) {
  const mathFunction = findMathFunction(name, format);
  return new UlpErrorMeter(mathFunction, mathFunction, format, flushes).measureError(actual, x, y, 1);
}

describe("UlpErrorMeter", () => {
  test.each([float, double])("measures a $name in ULPs", (format) => {
    const rounded = format.round(Math.E);
    expect(measureError("exp", format, rounded, 1)).toBeLessThan(0.5);
    expect(measureError("exp", format, rounded + 5 * computeUlp(rounded, format), 1)).toBeCloseTo(5, 0);
  });

  test.each([
    ["sin", 0, -0],
    ["sinpi", 0, -3],
    ["cos", nextafter(1, 0, float), 0],
    ["log", float.minSubnormal, 1],
    ["exp", float.maxFinite, Number.POSITIVE_INFINITY],
    ["sqrt", Number.NaN, 4],
    ["ceil", 0, -0.5],
  ])("rejects %s returning %d at %d", (name, actual, x) => {
    expect(measureError(name, float, actual, x)).toBe(Number.POSITIVE_INFINITY);
  });

  test("allows flushing only for subnormals, and only on a device that reports it", () => {
    expect(measureError("exp2", float, 0, -130, { flushes: true })).toBe(0);
    expect(measureError("log", float, Number.NEGATIVE_INFINITY, 2 ** -130, { flushes: true })).toBe(0);
    expect(measureError("exp2", float, 0, -130)).toBeGreaterThan(1000);
    expect(measureError("fabs", float, 0, float.minNormal, { flushes: true })).toBeGreaterThan(0);
  });
});

test.each([
  ["sin", 1e22, -0.8522008497671888],
  ["tgamma", 0.5, 1.772453850905516],
  ["tgamma", 21, 2432902008176640000],
  ["erf", 1, 0.8427007929497149],
  ["erfc", 10, 2.088487583762545e-45],
])("both references compute %s(%d)", (name, x, expected) => {
  const { reference, preciseReference } = findMathFunction(name, double);
  expect(preciseReference(x, 1).roundTo(double)).toBe(expected);
  expect(reference(x, 1, 1, double) / expected).toBeCloseTo(1, 12);
});

describe("fma without the instruction", () => {
  afterEach(() => vi.restoreAllMocks());

  test.each([
    ["floats through doubles", float, ["cl_khr_fp64"]],
    ["floats in integers", float, []],
    ["doubles in integers", double, ["cl_khr_fp64"]],
  ])("is exact for %s", async (_, format, extensions) => {
    using context = await createContext({ device: "cpu" });
    const { target } = context.device.backend;
    vi.spyOn(target, "fusedMultiplyAdd", "get").mockReturnValue(false);
    vi.spyOn(target, "extensions", "get").mockReturnValue(extensions);
    const note = vi.fn();
    await sweepFunction({ context, mode: "quick", note }, findMathFunction("fma", format), format, [1]);
    expect(note).toHaveBeenCalledWith("worstError", 0);
  });
});
