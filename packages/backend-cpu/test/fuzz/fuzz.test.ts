import { expect, test } from "vitest";
import { fuzz } from "./fuzz.ts";

// For a long run, set NDRANGE_FUZZ_CASES.
const count = Number(process.env.NDRANGE_FUZZ_CASES ?? 1500);

test("damaged source is refused, or gives valid code", { timeout: count * 40 }, () => {
  const { crashes, refused, lowered, generated, vectorized } = fuzz({ first: 0, count, generateEvery: 4 });
  expect(crashes).toEqual([]);
  expect(refused).toBeGreaterThan(count / 4);
  expect(lowered).toBeGreaterThan(count / 10);
  expect(generated).toBeGreaterThan(count / 100);
  expect(vectorized).toBeGreaterThan(generated / 2);
  expect(vectorized).toBeLessThan(generated);
});
