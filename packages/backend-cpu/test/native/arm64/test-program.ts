/** Builds a vector IR function together with the results that it must compute. */
import { existsSync } from "node:fs";
import { describeWithTool } from "@ndrange/testing";
import { emulatorPath } from "@ndrange/testing/arm64";
import { expect } from "vitest";
import { legalize } from "../../../src/legalize/index.ts";
import { neonBackend } from "../../../src/native/arm64/index.ts";
import { generateNativeCode } from "../../../src/native/generate.ts";
import { createBinding, VectorBuilder } from "../../../src/vector-ir/builder.ts";
import { encodeConstant, normalizeLane } from "../../../src/vector-ir/constants.ts";
import { removeDeadValues } from "../../../src/vector-ir/dead-code.ts";
import { getByteSize, getElementSize, i32Type } from "../../../src/vector-ir/types.ts";
import { verifyVectorFunction } from "../../../src/vector-ir/verify.ts";
import { emulateCall, memorySize } from "./emulate.ts";

export function describeOnEmulator(title, suite) {
  const problem = "QEMU was not found. Run node tooling/testing/src/arm64/install.ts.";
  describeWithTool(title, existsSync(emulatorPath), problem, suite);
}

const dataAddress = 0x1_0000;
export const scratchAddress = 0x9000;
const arrayTypes = {
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
  f32: Float32Array,
  f64: Float64Array,
};

export class TestProgram {
  builder = new VectorBuilder();
  parameters = Array.from({ length: 5 }, () => createBinding(i32Type));
  memory = new Uint8Array(memorySize);
  expectations = [];
  #size = 0;

  /** Memory with `lanes` in it. The alignment and the form of the address vary, to reach each addressing mode. */
  allocate(type, lanes, alignment = getElementSize(type)) {
    const { builder } = this;
    const offset = Math.ceil(this.#size / alignment) * alignment;
    this.#size = offset + getByteSize(type) + 1;
    const values = lanes.map((lane) => normalizeLane(type, lane));
    this.memory.set(encodeConstant({ type, values }), dataAddress + offset);
    const displacement = [0, offset % 256, offset % 4096, offset % 0x8000][offset % 7] ?? offset % 64;
    const base =
      offset % 7 === 6
        ? builder.getInt32(dataAddress + offset - displacement)
        : builder.apply("add", this.parameters[0], offset - displacement);
    return { offset, address: { base, displacement, stride: getElementSize(type) } };
  }

  load(type, lanes) {
    const { address } = this.allocate(type, lanes);
    return this.builder.append({ kind: "load", type, address, bytes: getElementSize(type) });
  }

  /** Expects `lanes` in memory at `offset` after the run. */
  expectMemory(name, type, offset, lanes) {
    this.expectations.push({ name, type, offset, lanes: lanes.map((lane) => normalizeLane(type, lane)) });
  }

  expectValue(name, value, lanes) {
    const { type } = value;
    const { offset, address } = this.allocate(type, new Array(type.lanes).fill(0x55));
    this.builder.append({ kind: "store", value, address, bytes: getElementSize(type) });
    this.expectMemory(name, type, offset, lanes);
  }
}

/** Runs the function that `emitBody` builds, and checks its expectations. */
export function runProgram(emitBody, backend = neonBackend) {
  const program = new TestProgram();
  const body = program.builder.buildRegion(() => {
    emitBody(program);
    return [];
  });
  const input = { name: "test", parameters: program.parameters, body, failures: [] };
  verifyVectorFunction(input);
  const legal = removeDeadValues(legalize(input, backend.target));
  verifyVectorFunction(legal, backend.target);
  const { code } = generateNativeCode(legal, backend);
  const { status, memory } = emulateCall(code, program.memory, [dataAddress, 0, scratchAddress, 0, 1]);
  const mismatches = program.expectations.flatMap(({ name, type, offset, lanes }) => {
    const bytes = Uint8Array.from(memory.subarray(dataAddress + offset, dataAddress + offset + getByteSize(type)));
    const actual = [...new arrayTypes[type.element](bytes.buffer)];
    return actual.every((lane, index) => Object.is(lane, lanes[index]))
      ? []
      : [`${name}: ${actual}, expected ${lanes}`];
  });
  expect(mismatches.slice(0, 5)).toEqual([]);
  return { status, memory, code };
}

/** A seeded source of test data. */
export function createRandomSource(seed) {
  let state = seed;
  const getIndex = (length) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * length);
  };
  const choose = (choices) => choices[getIndex(choices.length)];
  const getInteger = () => {
    const bit = 1n << BigInt(choose([0, 3, 7, 8, 12, 15, 16, 24, 31, 32, 40, 63]));
    const noise = (BigInt(getIndex(2 ** 32)) << 32n) | BigInt(getIndex(2 ** 32));
    return choose([0n, -1n, BigInt(getIndex(70)), bit, bit - 1n, -bit, ~bit, 255n * bit, noise, noise, noise % bit]);
  };
  const getFloat = () =>
    choose([
      0,
      -0,
      Number.NaN,
      Infinity,
      -Infinity,
      2 ** -140,
      3e9,
      -1e19,
      0.1,
      ...new Array(9).fill((getIndex(256) - 128) / 8),
    ]);
  const getLane = (type) => normalizeLane(type, type.element[0] === "f" ? getFloat() : getInteger());
  return { getIndex, choose, getLane, getLanes: (type) => Array.from({ length: type.lanes }, () => getLane(type)) };
}
