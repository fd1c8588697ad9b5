import {
  type Context,
  createContext,
  type DeviceBuffer,
  type ErrorCode,
  type Queue,
  type RectOptions,
} from "@ndrange/core";
import type { Case } from "../../case.ts";
import { expectEqual, expectError } from "../../support/expect.ts";
import { createRange } from "../../support/lists.ts";
import { releaseAndReturn } from "../../support/release.ts";

/** `a`, `b` and `host` each have 64 bytes. */
interface Fixture {
  readonly context: Context;
  readonly queue: Queue;
  readonly a: DeviceBuffer;
  readonly b: DeviceBuffer;
  readonly host: Uint8Array;
}

type Action = (fixture: Fixture) => unknown;
type Rule = readonly [name: string, code: ErrorCode, action: Action];

const word = new Uint8Array(4);
/** Casts a value that the type checker would reject. */
const bypassTypeCheck = (value: unknown): never => value as never;

function createCreationRules(): Rule[] {
  return [
    ["createBuffer of no bytes", "INVALID_BUFFER_SIZE", (fixture) => fixture.context.createBuffer({ size: 0 })],
    [
      "createBuffer with an unknown access",
      "INVALID_VALUE",
      (fixture) => fixture.context.createBuffer({ size: 4, access: bypassTypeCheck("none") }),
    ],
    [
      "createBuffer with null data",
      "INVALID_VALUE",
      (fixture) => fixture.context.createBuffer({ data: bypassTypeCheck(null) }),
    ],
    ["subBuffer of no bytes", "INVALID_BUFFER_SIZE", (fixture) => fixture.a.subBuffer({ size: 0 })],
    ["subBuffer past the end", "INVALID_SIZE", (fixture) => fixture.a.subBuffer({ offset: 60, size: 5 })],
    ["subBuffer of a sub-buffer", "INVALID_MEM_OBJECT", (fixture) => fixture.a.subBuffer({}).subBuffer({})],
  ];
}

function createLinearRules(): Rule[] {
  return [
    ["fill with an empty pattern", "INVALID_SIZE", (fixture) => fixture.queue.fill(fixture.a, new Uint8Array())],
    ["fill of no bytes", "INVALID_SIZE", (fixture) => fixture.queue.fill(fixture.a, word, { size: 0 })],
    [
      "fill with a pattern above the size",
      "INVALID_SIZE",
      (fixture) => fixture.queue.fill(fixture.a, word, { size: 2 }),
    ],
    [
      "fill with a pattern of 3 bytes",
      "INVALID_SIZE",
      (fixture) => fixture.queue.fill(fixture.a, new Uint8Array(3), { size: 6 }),
    ],
    ["fill of part of a pattern", "INVALID_SIZE", (fixture) => fixture.queue.fill(fixture.a, word, { size: 6 })],
    ["fill between patterns", "INVALID_SIZE", (fixture) => fixture.queue.fill(fixture.a, word, { offset: 2, size: 4 })],
    ["fill past the end", "INVALID_SIZE", (fixture) => fixture.queue.fill(fixture.a, word, { offset: 60, size: 8 })],
    [
      "read past the end",
      "INVALID_SIZE",
      (fixture) => fixture.queue.read(fixture.a, Uint8Array, { offset: 1, size: 64 }),
    ],
    ["write past the end", "INVALID_SIZE", (fixture) => fixture.queue.write(fixture.a, fixture.host, { offset: 1 })],
    ["write of null", "INVALID_VALUE", (fixture) => fixture.queue.write(fixture.a, bypassTypeCheck(null))],
    [
      "copy past the source",
      "INVALID_SIZE",
      (fixture) => fixture.queue.copy(fixture.a, fixture.b, { sourceOffset: 1, size: 64 }),
    ],
    [
      "copy past the destination",
      "INVALID_SIZE",
      (fixture) => fixture.queue.copy(fixture.a, fixture.b, { destinationOffset: 1 }),
    ],
    [
      "copy onto itself",
      "MEM_COPY_OVERLAP",
      (fixture) => fixture.queue.copy(fixture.a, fixture.a, { destinationOffset: 7, size: 8 }),
    ],
    [
      "copy onto a sibling",
      "MEM_COPY_OVERLAP",
      (fixture) => fixture.queue.copy(fixture.a.subBuffer({ size: 9 }), fixture.a.subBuffer({ offset: 8 })),
    ],
    ["map of no bytes", "INVALID_SIZE", (fixture) => fixture.queue.map(fixture.a, Uint8Array, { size: 0 })],
    [
      "map past the end",
      "INVALID_SIZE",
      (fixture) => fixture.queue.map(fixture.a, Uint8Array, { offset: 1, size: 64 }),
    ],
    ["map of part of an element", "INVALID_SIZE", (fixture) => fixture.queue.map(fixture.a, Int32Array, { size: 6 })],
    [
      "map with an unknown mode",
      "INVALID_VALUE",
      (fixture) => fixture.queue.map(fixture.a, Uint8Array, { mode: bypassTypeCheck("rw") }),
    ],
    ["unmap of something else", "INVALID_VALUE", (fixture) => fixture.queue.unmap(bypassTypeCheck(fixture.host))],
    [
      "fillRect of part of a pattern",
      "INVALID_SIZE",
      (fixture) => fixture.queue.fillRect(fixture.a, word, { region: [6, 2] }),
    ],
  ];
}

function createRectRules(): Rule[] {
  const calls: Record<string, (fixture: Fixture, options: RectOptions) => unknown> = {
    readRect: (fixture, options) => fixture.queue.readRect(fixture.a, fixture.host, options),
    writeRect: (fixture, options) => fixture.queue.writeRect(fixture.a, fixture.host, options),
    copyRect: (fixture, options) => fixture.queue.copyRect(fixture.a, fixture.b, options),
    fillRect: (fixture, options) => fixture.queue.fillRect(fixture.a, word, options),
  };
  const layouts = {
    "rowPitch below the width": { rowPitch: 4 },
    "slicePitch below its rows": { rowPitch: 12, slicePitch: 12 },
    "slicePitch between rows": { slicePitch: 20 },
    "end past the memory through its pitches": { rowPitch: 20 },
    "end past the memory through its origin": { origin: [4, 0, 2] },
    "negative origin": { origin: [-4] },
  };
  return Object.entries(calls).flatMap(([call, action]) => {
    const createRule = (name: string, options: RectOptions): Rule => [
      `${call} with ${name}`,
      "INVALID_SIZE",
      (fixture) => action(fixture, options),
    ];
    const sides = call === "fillRect" ? ["destination"] : ["source", "destination"];
    return [
      ...createRange(3, (axis) => createRule(`an empty axis ${axis}`, { region: [4, 1, 1].with(axis, 0) })),
      ...sides.flatMap((side) =>
        Object.entries(layouts).map(([name, layout]) =>
          createRule(`the ${side}'s ${name}`, { region: [8, 2, 2], [side]: layout }),
        ),
      ),
    ];
  });
}

/** The validation that every command applies to its queue, buffer and wait list. */
function createObjectRules(): Rule[] {
  const region = [4];
  const calls: Record<string, (fixture: Fixture, options?: object) => unknown> = {
    read: (fixture, options) => fixture.queue.read(fixture.a, Uint8Array, options),
    write: (fixture, options) => fixture.queue.write(fixture.a, word, options),
    fill: (fixture, options) => fixture.queue.fill(fixture.a, word, options),
    copy: (fixture, options) => fixture.queue.copy(fixture.a, fixture.b, options),
    map: (fixture, options) => fixture.queue.map(fixture.a, Uint8Array, options),
    readRect: (fixture, options) => fixture.queue.readRect(fixture.a, fixture.host, { region, ...options }),
    writeRect: (fixture, options) => fixture.queue.writeRect(fixture.a, word, { region, ...options }),
    fillRect: (fixture, options) => fixture.queue.fillRect(fixture.a, word, { region, ...options }),
    copyRect: (fixture, options) => fixture.queue.copyRect(fixture.b, fixture.a, { region, ...options }),
  };
  const createRuleForAllCommands = (
    name: string,
    code: ErrorCode,
    createOverrides: (fixture: Fixture) => Partial<Fixture> | Promise<Partial<Fixture>>,
    options?: object,
  ): Rule => [
    `commands with ${name}`,
    code,
    async (fixture) => {
      const invalidFixture = { ...fixture, ...(await createOverrides(fixture)) };
      const errors = [];
      try {
        for (const call of Object.values(calls))
          errors.push(await expectError(() => call(invalidFixture, options), code));
      } finally {
        if (invalidFixture.a && invalidFixture.a.context !== fixture.context) invalidFixture.a.context.release();
      }
      throw errors[0];
    },
  ];
  return [
    createRuleForAllCommands("no buffer", "INVALID_MEM_OBJECT", () => ({ a: bypassTypeCheck(null) })),
    createRuleForAllCommands("a released buffer", "INVALID_MEM_OBJECT", (fixture) => ({
      a: releaseAndReturn(fixture.a.subBuffer({})),
    })),
    createRuleForAllCommands("a released queue", "INVALID_COMMAND_QUEUE", (fixture) => ({
      queue: releaseAndReturn(fixture.context.createQueue()),
    })),
    createRuleForAllCommands("another context's buffer", "INVALID_CONTEXT", async ({ context: { device } }) => ({
      a: (await createContext({ device })).createBuffer({ size: 64 }),
    })),
    createRuleForAllCommands("null in the wait list", "INVALID_EVENT_WAIT_LIST", () => ({}), { waitFor: [null] }),
    createRuleForAllCommands("an unknown option", "INVALID_VALUE", () => ({}), { ofset: 4 }),
  ];
}

/** Each case checks that the call is rejected and modifies no memory. */
export function createRuleCases(): Case[] {
  return [...createCreationRules(), ...createLinearRules(), ...createRectRules(), ...createObjectRules()].map(
    ([name, code, action]) => ({
      area: "buffers",
      name: `refuses ${name}`,
      async run({ context }): Promise<void> {
        const { queue } = context;
        const createContents = (first: number): Uint8Array => Uint8Array.from(createRange(64, (i) => first + i));
        const [a, b] = [
          context.createBuffer({ data: createContents(1) }),
          context.createBuffer({ data: createContents(2) }),
        ];
        const host = createContents(3);
        await expectError(() => action({ context, queue, a, b, host }), code);
        expectEqual(await queue.read(a, Uint8Array), createContents(1), "a");
        expectEqual(await queue.read(b, Uint8Array), createContents(2), "b");
        expectEqual(host, createContents(3), "host");
      },
    }),
  );
}
