import type { Case } from "../case.ts";
import { expectEqual, expectError } from "../support/expect.ts";
import { type LaunchShape, mapWorkItems, toCoordinates } from "../support/groups.ts";
import { runKernel } from "../support/kernel.ts";
import { getElement } from "../support/lists.ts";

const area = "non_uniform_work_group";
const options = "-cl-std=CL3.0";

const shapes: readonly LaunchShape[] = [
  { global: [70], local: [32] },
  { global: [5], local: [16] },
  { global: [13, 6], local: [8, 4] },
  { global: [8, 4, 5], local: [4, 3, 2] },
];

const idsSource = `kernel void test(global int *out) {
  out += get_global_linear_id() * (1 + 3 * get_work_dim());
  *out++ = get_local_linear_id();
  for (uint axis = 0; axis < get_work_dim(); axis++) {
    *out++ = get_local_size(axis);
    *out++ = get_enqueued_local_size(axis);
    *out++ = get_num_groups(axis);
  }
}`;

function computeExpectedIds({ global, local }: LaunchShape, members: readonly number[], localId: number): number[] {
  const axes = toCoordinates(getElement(members, 0), global).flatMap((start, axis) => {
    const [size, full] = [getElement(global, axis), getElement(local, axis)];
    return [Math.min(full, size - start), full, Math.ceil(size / full)];
  });
  return [localId, ...axes];
}

/** Rotates ids around the group, a number of times that depends on its size, then copies them out. */
const barrierSource = `kernel void test(global int *out) {
  local int ring[32], copied[32];
  int id = get_local_linear_id(), size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  int held = get_global_linear_id();
  for (int round = 0; round <= size % 4; round++) {
    ring[id] = held;
    barrier(CLK_LOCAL_MEM_FENCE);
    held = ring[(id + 1) % size];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  event_t event = async_work_group_copy(copied, out, 32, 0);
  wait_group_events(1, &event);
  out[32 + get_global_linear_id()] = held + copied[31 - id];
}`;

function createShapeCases(shape: LaunchShape): Case[] {
  const title = `${shape.global.join("x")} in groups of ${shape.local.join("x")}`;
  const checkIds: Case["run"] = async ({ context }) => {
    const expected = mapWorkItems(shape, (members, localId) => computeExpectedIds(shape, members, localId)).flat();
    const out = new Int32Array(expected.length);
    await runKernel(context, idsSource, { ...shape, offset: shape.global.map(() => 3), options, args: [out] });
    expectEqual(out, expected);
  };
  const checkBarriers: Case["run"] = async ({ context }) => {
    const expected = mapWorkItems(
      shape,
      (members, id) => 1000 + getElement(members, (id + 1 + (members.length % 4)) % members.length),
    );
    const out = new Int32Array(32 + expected.length).fill(1000);
    await runKernel(context, barrierSource, { ...shape, options, args: [out] });
    expectEqual(out.subarray(32), expected);
  };
  return [
    { area, name: `ids and sizes, ${title}`, run: checkIds },
    { area, name: `barriers and copies, ${title}`, run: checkBarriers },
  ];
}

const rejectionCase: Case = {
  area,
  name: "refused where groups must be uniform",
  async run({ context }): Promise<void> {
    for (const strict of ["-cl-std=CL1.2", `${options} -cl-uniform-work-group-size`]) {
      const run = { global: [5], local: [4], args: [], options: strict };
      await expectError(() => runKernel(context, "kernel void test() {}", run), "INVALID_WORK_GROUP_SIZE");
    }
  },
};

export function createNonUniformWorkGroupCases(): Case[] {
  return [...shapes.flatMap(createShapeCases), rejectionCase];
}
