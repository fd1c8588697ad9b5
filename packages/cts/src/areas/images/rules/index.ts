/** One case per validation rule of the image API. Each also checks that the rejected call modified no memory. */
import { type Context, createContext } from "@ndrange/core";
import type { Case } from "../../../case.ts";
import { expectEqual, expectError } from "../../../support/expect.ts";
import { createRange } from "../../../support/lists.ts";
import { createImageCase, rgba8 } from "../samples.ts";
import { createArgumentRules } from "./arguments.ts";
import { createCommandRules, createCommonRules } from "./commands.ts";
import { createCreationRules } from "./creation.ts";
import { arrayImageOptions, type ImageFixture, imageByteSize, type Rule } from "./fixture.ts";

const source = `kernel void k(read_only image2d_array_t from, write_only image2d_array_t to, sampler_t how) {
  write_imagef(to, (int4)0, read_imagef(from, how, (int4)1));
}`;

export function createRuleCases(): Case[] {
  const rules = [...createCreationRules(), ...createCommonRules(), ...createCommandRules(), ...createArgumentRules()];
  return rules.map((rule) => createImageCase(`refuses ${rule[0]}`, ({ context }) => checkRule(context, rule)));
}

async function checkRule(context: Context, [, code, message, action]: Rule): Promise<void> {
  const { queue } = context;
  const createContents = (first: number): Uint8Array => Uint8Array.from(createRange(imageByteSize), (i) => first + i);
  let foreignContext: Context | undefined;
  const fixture: ImageFixture = {
    context,
    queue,
    image: context.createImage({ ...arrayImageOptions, data: createContents(1) }),
    secondImage: context.createImage({ ...arrayImageOptions, data: createContents(2) }),
    buffer: context.createBuffer({ data: createContents(3) }),
    data: createContents(4),
    createForeignContext: async () => (foreignContext = await createContext({ device: context.device })),
    createImage: (changes) => context.createImage({ width: 4, format: rgba8, ...changes }),
    launch: async (...args) =>
      queue.launch((await context.buildProgram(source)).kernel("k"), { global: [1], args: args as never }),
  };
  await expectError(() => action(fixture), code, message).finally(() => foreignContext?.release());
  const actual = await Promise.all([
    queue.readImage(fixture.image, Uint8Array),
    queue.readImage(fixture.secondImage, Uint8Array),
    queue.read(fixture.buffer, Uint8Array),
  ]);
  for (const [index, bytes] of actual.entries()) expectEqual(bytes, createContents(index + 1), "what the call left");
}
