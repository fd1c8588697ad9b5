import { CpuidFeature, Decoder, DecoderOptions } from "iced-x86";

const baseFeatures = ["INTEL8086", "INTEL186", "INTEL386", "INTEL486", "X64", "CMOV", "MULTIBYTENOP", "SSE"];
const avx2Features = [...baseFeatures, "AVX", "AVX2", "FMA", "F16C", "BMI1", "BMI2", "LZCNT", "POPCNT"];

/** The processor features that each backend may use, by the disassembler's names. */
export const allowedFeatures = {
  avx2: avx2Features,
  avx512: [...avx2Features, "AVX512F", "AVX512VL", "AVX512BW", "AVX512DQ", "AVX512CD"],
};

/** Calls `inspect` with each instruction of `code`, and returns the results. */
export function disassemble(code, inspect) {
  const decoder = new Decoder(64, code, DecoderOptions.None);
  const results = [];
  while (decoder.canDecode) {
    const instruction = decoder.decode();
    results.push(inspect(instruction));
    instruction.free();
  }
  decoder.free();
  return results;
}

export const getFeatures = (instruction) => Array.from(instruction.cpuidFeatures(), (feature) => CpuidFeature[feature]);
