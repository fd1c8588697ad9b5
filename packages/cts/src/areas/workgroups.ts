import type { Context } from "@ndrange/core";
import type { Case } from "../case.ts";
import { expectEqual, expectTrue } from "../support/expect.ts";
import { type LaunchShape, mapWorkItems } from "../support/groups.ts";
import { launch } from "../support/kernel.ts";
import { getElement } from "../support/lists.ts";
import {
  castToType,
  clamp,
  double,
  float,
  getIntegerLimits,
  int,
  long,
  readValue,
  type ScalarType,
  uint,
  ulong,
  type Value,
} from "../support/types.ts";

const area = "workgroups";
const requires = ["__opencl_c_work_group_collective_functions"];
const options = "-cl-std=CL3.0";

/**
 * Includes non-uniform last groups in one and three dimensions, and groups as large as the device allows, up to 600.
 */
function getLaunchShapes({ device }: Context): LaunchShape[] {
  const largest = Math.min(device.limits.maxWorkGroupSize, 600);
  return [
    { global: [2 * largest + 19], local: [largest] },
    { global: [7, 5, 3], local: [4, 3, 2] },
    { global: [128], local: [64] },
  ];
}

const operations = ["add", "min", "max"] as const;
type Operation = (typeof operations)[number];

const combiners: Readonly<Record<Operation, (a: Value, b: Value) => Value>> = {
  add: (a, b) => (typeof a === "bigint" ? a + BigInt(b) : a + Number(b)),
  min: (a, b) => clamp(a, -Infinity, b),
  max: (a, b) => clamp(a, b, Infinity),
};

function getIdentity(operation: Operation, type: ScalarType): Value {
  const { min, max } = type.kind === "float" ? { min: -Infinity, max: Infinity } : getIntegerLimits(type);
  return castToType(type, { add: 0, min: max, max: min }[operation]);
}

function createScanCase(type: ScalarType, operation: Operation): Case {
  const { name, bits } = type;
  const source = `kernel void test(global ${name} *out) {
    size_t id = get_global_linear_id();
    ${name} x = (int)(id * 37 % 101) - 30;
    out[3 * id] = work_group_reduce_${operation}(x);
    out[3 * id + 1] = work_group_scan_inclusive_${operation}(x);
    out[3 * id + 2] = work_group_scan_exclusive_${operation}(x);
  }`;
  const fold = (ids: readonly number[]): Value =>
    castToType(
      type,
      ids
        .map((id) => castToType(type, ((id * 37) % 101) - 30))
        .reduce(combiners[operation], getIdentity(operation, type)),
    );
  return {
    area,
    name: `reduce and scan ${operation} ${name}`,
    requires: [...requires, ...(type.requires ?? [])],
    async run({ context, mode }): Promise<void> {
      const program = await context.buildProgram(source, { options });
      const shapes = getLaunchShapes(context);
      for (const shape of mode === "full" || (type === int && operation === "add") ? shapes : shapes.slice(1, 2)) {
        const expected = mapWorkItems(shape, (ids, i) => [ids, ids.slice(0, i + 1), ids.slice(0, i)].map(fold)).flat();
        const out = new DataView(new ArrayBuffer((expected.length * bits) / 8));
        await launch(program, { ...shape, args: [out] });
        expectEqual(
          expected.map((_, i) => readValue(out, (i * bits) / 8, type)),
          expected,
          `groups of ${shape.local}`,
        );
      }
    },
  };
}

const voteCase: Case = {
  area,
  name: "all, any and broadcast",
  requires,
  async run({ context }): Promise<void> {
    const source = `
      int last(int x) {
        return work_group_broadcast(x, get_local_size(0) - 1, get_local_size(1) - 1, get_local_size(2) - 1);
      }
      kernel void test(global int4 *out) {
        int id = get_global_linear_id();
        int rounds = 0;
        while (work_group_any(id % 50 == 0 && rounds < id % 3 + 1)) rounds++;
        out[id] = (int4)(work_group_all(id % 90) != 0, rounds, last(id), work_group_broadcast((long)id << 32, 0) >> 32);
      }`;
    const program = await context.buildProgram(source, { options });
    for (const shape of getLaunchShapes(context)) {
      const expected = mapWorkItems(shape, (ids) => [
        Number(ids.every((id) => id % 90)),
        Math.max(...ids.map((id) => (id % 50 === 0 ? (id % 3) + 1 : 0))),
        getElement(ids, ids.length - 1),
        getElement(ids, 0),
      ]).flat();
      const out = new Int32Array(expected.length);
      await launch(program, { ...shape, args: [out] });
      expectEqual(out, expected, `groups of ${shape.local}`);
    }
  },
};

const localMemoryCase: Case = {
  area,
  name: "their local memory is counted, and only where they are called",
  requires,
  async run({ context }): Promise<void> {
    const source = `
      int sum(int x) { return work_group_reduce_add(x); }
      kernel void with(global int *p) { *p = sum(1); }
      kernel void without(global int *p) { work_group_barrier(CLK_LOCAL_MEM_FENCE); *p = 1; }`;
    // A barrier in a partial last group may need a few bytes of local memory, so require uniform groups.
    const program = await context.buildProgram(source, { options: `${options} -cl-uniform-work-group-size` });
    const { localMemory } = program.kernel("with").workGroupInfo();
    expectTrue(
      localMemory.some(({ kind, size }) => kind === "overhead" && size > 0),
      "no overhead is counted",
    );
    expectEqual([program.kernel("without").workGroupInfo().localMemorySize], [0]);
  },
};

export function createWorkGroupCases(): Case[] {
  const types = [int, uint, long, ulong, float, double];
  return [
    ...types.flatMap((type) => operations.map((operation) => createScanCase(type, operation))),
    voteCase,
    localMemoryCase,
  ];
}
