import type { BufferAccess, Context, DeviceBuffer, HostAccess } from "@ndrange/core";
import type { Case } from "../case.ts";
import { expectEqual, expectError } from "../support/expect.ts";

const area = "mem_host_flags";
const accesses: readonly BufferAccess[] = ["read-write", "read-only", "write-only"];
const hostAccesses: readonly HostAccess[] = [...accesses, "none"];

export function createHostFlagCases(): Case[] {
  return [
    ...hostAccesses.flatMap((hostAccess): Case[] => [
      {
        area,
        name: `buffer with hostAccess ${hostAccess}`,
        run: ({ context }) => checkCalls(context, context.createBuffer({ size: 4, hostAccess }), hostAccess),
      },
      {
        area,
        name: `sub-buffer inherits hostAccess ${hostAccess}`,
        run: ({ context }) =>
          checkCalls(context, context.createBuffer({ size: 8, hostAccess }).subBuffer({ offset: 4 }), hostAccess),
      },
    ]),
    {
      area,
      name: "sub-buffer may only narrow access",
      run: ({ context }) => checkNarrowing(context, "access", accesses),
    },
    {
      area,
      name: "sub-buffer may only narrow hostAccess",
      run: ({ context }) => checkNarrowing(context, "hostAccess", hostAccesses),
    },
  ];
}

async function checkCalls(context: Context, buffer: DeviceBuffer, flag: HostAccess): Promise<void> {
  const { queue } = context;
  const region = [4];
  const calls = {
    "read-only": [
      () => queue.read(buffer, Int32Array),
      () => queue.readRect(buffer, new Int32Array(1), { region }),
      async () => queue.unmap(await queue.map(buffer, Int32Array)),
    ],
    "write-only": [
      () => queue.write(buffer, new Int32Array(1)),
      () => queue.writeRect(buffer, new Int32Array(1), { region }),
      async () => queue.unmap(await queue.map(buffer, Int32Array, { mode: "write" })),
      async () => queue.unmap(await queue.map(buffer, Int32Array, { mode: "write-invalidate" })),
    ],
  };
  for (const [requiredAccess, actions] of Object.entries(calls)) {
    const isAllowed = flag === "read-write" || flag === requiredAccess;
    for (const action of actions) await (isAllowed ? action() : expectError(action, "INVALID_OPERATION", /hostAccess/));
  }

  // Fills, kernels and copies ignore the flag.
  const program = await context.buildProgram("kernel void next(global int *x) { ++*x; }");
  const result = context.createBuffer({ size: 4 });
  queue.fill(buffer, Int32Array.of(41));
  queue.launch(program.kernel("next"), { global: [1], args: [buffer] });
  queue.copy(buffer, result);
  expectEqual(await queue.read(result, Int32Array), [42]);
}

async function checkNarrowing(
  context: Context,
  name: "access" | "hostAccess",
  flags: readonly HostAccess[],
): Promise<void> {
  await expectError(() => context.createBuffer({ size: 4, [name]: "read" }), "INVALID_VALUE");
  for (const parentFlag of flags) {
    const parent = context.createBuffer({ size: 4, [name]: parentFlag });
    expectEqual([parent.subBuffer({})[name]], [parentFlag]);
    for (const flag of flags) {
      const create = (): DeviceBuffer => parent.subBuffer({ [name]: flag });
      if (parentFlag === "read-write" || flag === parentFlag || flag === "none") expectEqual([create()[name]], [flag]);
      else await expectError(create, "INVALID_VALUE");
    }
  }
}
