import { expect, test } from "vitest";
import { generateSample } from "../src/generator/sample.ts";
import { printProgram } from "../src/tree.ts";

test.each(['_Pragma("pack(push, 1)")', '_Pragma("pack(push, 2)")', "__attribute__((packed))", "aligned(1)))"])(
  "some of the first 200 kernels use %s",
  (spelling) => {
    const sources = Array.from({ length: 200 }, (_, seed) => printProgram(generateSample(seed).program));
    expect(sources.filter((source) => source.includes(spelling)).length).toBeGreaterThan(0);
  },
);
