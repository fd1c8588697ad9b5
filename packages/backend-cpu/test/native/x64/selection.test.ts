import { describe, expect, test } from "vitest";
import { legalize } from "../../../src/legalize/index.ts";
import { generateNativeCode } from "../../../src/native/generate.ts";
import { makeReservationReadable } from "../../../src/native/runtime/reservation.ts";
import { getLinker } from "../../../src/native/runtime/trampoline.ts";
import { createX64Backend } from "../../../src/native/x64/index.ts";
import { avx2Target, avx512Target } from "../../../src/native/x64/target.ts";
import { removeDeadValues } from "../../../src/vector-ir/dead-code.ts";
import { getElementSize } from "../../../src/vector-ir/types.ts";
import { verifyVectorFunction } from "../../../src/vector-ir/verify.ts";
import { emitModule } from "../../../src/wasm/emit.ts";
import { getEngineFeatures } from "../../../src/wasm/features.ts";
import { maximumPages } from "../../../src/wasm/module.ts";
import { createWasmTarget } from "../../../src/wasm/target.ts";
import { nativeInstructionSets } from "../../instruction-sets.ts";
import { createRandomSource } from "../arm64/test-program.ts";
import { allowedFeatures, disassemble, getFeatures } from "./disassemble.ts";
import { dataAddress, formatValue, RandomFunction } from "./random-expressions.ts";

const laneCounts = [1, 4, 8, 16, 32];
const constantsAddress = 0x3_0000;
const callArguments = [dataAddress, constantsAddress, 0x3_1000, 0, 1];
const memory = new WebAssembly.Memory({ initial: 16, maximum: maximumPages, shared: true });
const bytes = new Uint8Array(memory.buffer);
let memoryAddress = 0n;

function buildLegal(input, target) {
  const legal = removeDeadValues(legalize(input, target));
  verifyVectorFunction(legal, target);
  return legal;
}

/** Returns the memory that `run` leaves, from `dataAddress`. */
function captureMemory({ data, endOffset }, run) {
  bytes.fill(0x55, dataAddress).set(data, dataAddress);
  run();
  return bytes.slice(dataAddress, dataAddress + endOffset);
}

function runWebAssembly(input) {
  const features = getEngineFeatures();
  const { code, vectors } = emitModule(buildLegal(input, createWasmTarget(features)), features);
  bytes.set(vectors, constantsAddress - vectors.length);
  new WebAssembly.Instance(new WebAssembly.Module(code), { env: { memory } }).exports.run(...callArguments);
}

function runNativeCode(input, backend) {
  const { functions, callTrampoline } = getLinker();
  const { code } = generateNativeCode(buildLegal(input, backend.target), backend);
  memoryAddress ||= makeReservationReadable(functions, memory);
  const entry = functions.mapCode(code);
  expect(callTrampoline(memoryAddress, ...callArguments, entry)).toBe(0);
  functions.unmapCode(entry, code.length);
}

/** As text, so that all NaNs are equal. */
function formatOutput(output, { value: { type }, start, end }) {
  const ArrayType = { f32: Float32Array, f64: Float64Array, i64: BigInt64Array }[type.element];
  const lanes = new (ArrayType ?? (getElementSize(type) < 4 ? Int16Array : Int32Array))(
    output.slice(start, end).buffer,
  );
  return Array.from(lanes, (lane) => (Object.is(lane, -0) ? "-0" : lane)).join(" ");
}

describe.each([avx2Target, avx512Target])("$name", (target) => {
  const { name } = target;
  const backends = [true, false].map((isSet) =>
    createX64Backend(target, { hasFastGather: isSet, hasJumpErratum: !isSet }),
  );

  test.skipIf(!nativeInstructionSets.includes(name)).each(laneCounts)(
    "random expressions of %i lanes have the same values as in WebAssembly",
    (lanes) => {
      for (const [seed, backend] of backends.entries()) {
        const program = new RandomFunction(createRandomSource(1000 * seed + lanes), lanes, 200);
        const expected = captureMemory(program, () => runWebAssembly(program.function));
        const actual = captureMemory(program, () => runNativeCode(program.function, backend));
        for (const output of program.outputs) {
          const [actualText, expectedText] = [formatOutput(actual, output), formatOutput(expected, output)];
          if (actualText !== expectedText) expect(actualText, formatValue(output.value)).toBe(expectedText);
        }
      }
    },
  );

  test.each(laneCounts)("code for %i lanes needs only the instruction set's features", (lanes) => {
    const backend = backends[laneCounts.indexOf(lanes) % 2];
    let codeSize = 0;
    const measuringBackend = {
      ...backend,
      encodeEpilogue(buffer, ...rest) {
        backend.encodeEpilogue(buffer, ...rest);
        codeSize = buffer.offset;
      },
    };
    const input = new RandomFunction(createRandomSource(lanes), lanes, 150).function;
    const { code } = generateNativeCode(buildLegal(input, backend.target), measuringBackend);
    const features = new Set(disassemble(code.subarray(0, codeSize), getFeatures).flat());
    expect(features).toContain(name === "avx2" ? "AVX2" : "AVX512F");
    expect([...features.difference(new Set(allowedFeatures[name]))]).toEqual([]);
  });
});
