import * as fc from "fast-check";
import { expect, test } from "vitest";
import { structOf, structsOf } from "../src/index.ts";
import { captureError, openMock } from "./mock.ts";

const source = `
typedef struct particle { char tag; float3 position; ulong id; short pair[2]; struct { bool on; } state; } Particle;
typedef struct { uchar kind; union { int whole; struct { short low, high; }; }; struct { int __proto__; }; } Shape;
typedef struct { global int *address; } Link;
struct incomplete;
kernel void k(global Particle *particles, Shape shape, int n) {}`;
const { program, kernel } = await openMock({ source });
const { Particle, Shape, Link } = structsOf(program);
const particle = { tag: -1, position: [1, 2, 3], id: 2n ** 40n, pair: [4, -5], state: { on: true } };

test("structs are found by typedef name, tag and parameter", () => {
  expect(Object.keys(structsOf(program)).sort()).toEqual(["Link", "Particle", "Shape", "particle"]);
  expect(structOf(kernel, "particles").layout).toBe(Particle.layout);
  expect(structOf(kernel, "shape").size).toBe(12);
});

test("field offsets follow C's layout", () => {
  const bytes = Particle.pack([particle, particle]);
  expect(bytes.length).toBe(96);
  const second = bytes.buffer.slice(48);
  expect([...new Uint8Array(second, 0, 16)]).toEqual([255, ...Array(15).fill(0)]);
  expect([...new Float32Array(second, 16, 4)]).toEqual([1, 2, 3, 0]);
  expect([...new Int16Array(second, 32)]).toEqual([0, 0, 256, 0, 4, -5, 1, 0]);
});

test("unpack undoes pack, at any alignment", async () => {
  const short = fc.integer({ min: -32768, max: 32767 });
  const particles = fc.record({
    tag: fc.integer({ min: -128, max: 127 }),
    position: fc.tuple(fc.float(), fc.float(), fc.float()),
    id: fc.bigInt(0n, 2n ** 64n - 1n),
    pair: fc.tuple(short, short),
    state: fc.record({ on: fc.boolean() }),
  });
  const checkRoundTrip = (list) =>
    void expect(Particle.unpack(Uint8Array.of(9, ...Particle.pack(list)).subarray(1))).toEqual(list);
  await fc.assert(fc.property(fc.array(particles), checkRoundTrip), { seed: 1, numRuns: 50 });
});

test("the fields of anonymous members are the struct's own, and a union is decoded as all of its fields", () => {
  const [shape] = Shape.unpack(Shape.pack([{ kind: 1, low: 2, high: 1, ["__proto__"]: 7 }]));
  expect(Object.entries(shape).flat()).toEqual(["kind", 1, "whole", 65538, "low", 2, "high", 1, "__proto__", 7]);
  expect(Link.unpack(Uint32Array.of(1, 2))).toEqual([1, 2].map((low) => ({ address: Uint8Array.of(low, 0, 0, 0) })));
});

test.each([
  [
    () => Particle.pack([particle, { ...particle, pair: [0, 0.5] }]),
    "INVALID_VALUE pack Particle: list[1].pair[1] is 0.5",
  ],
  [() => Particle.pack([{ ...particle, state: {} }]), "list[0].state.on is undefined, but must be a boolean"],
  [() => Particle.pack([{ ...particle, mass: 1 }]), "list[0].mass is 1, but must be left out"],
  [() => Particle.pack(particle), "list is an object, but must be an array"],
  [
    () => Shape.pack([{ kind: 0, whole: 1, low: 1 }]),
    "list[0] is an object, but must be an object with one of the fields",
  ],
  [() => Particle.unpack(new Uint8Array(50)), "INVALID_SIZE unpack Particle: data has 50 bytes"],
  [() => Particle.unpack([1]), "data is [1], but must be a typed array"],
  [() => structOf(kernel, "n"), 'k has no struct parameter "n"; it has particles, shape'],
  [() => structsOf(source), "must be a program or an imported .cl file"],
])("invalid call %#", async (action, message) => expect(await captureError(action)).toContain(message));

test("a half is a number, which rounds to nearest and must be in range", async () => {
  const { program } = await openMock({
    source: "typedef struct { half h[2]; } Pair; kernel void k(global Pair *p) {}",
  });
  const { Pair } = structsOf(program);
  const bytes = Pair.pack([{ h: [-2, 0.1] }]);
  expect([...new Uint16Array(bytes.buffer)]).toEqual([0xc000, 0x2e66]);
  expect(Pair.unpack(bytes)).toEqual([{ h: [-2, Math.f16round(0.1)] }]);
  expect(() => Pair.pack([{ h: [0, 65520] }])).toThrow("within a half's range");
});
