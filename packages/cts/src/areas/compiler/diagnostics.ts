import type { Context } from "@ndrange/core";
import { type Case, Skip } from "../../case.ts";
import { expectError, expectTrue } from "../../support/expect.ts";

const area = "compiler";

/** Puts `statements` on line 3. */
const createKernelSource = (statements: string): string =>
  `\nkernel void k(global int *p, constant int *c) {\n${statements}\n}`;

const invalidStatements: Readonly<Record<string, string>> = {
  "an undeclared name": "p[0] = missing;",
  "a missing semicolon": "p[0] = 1 p[1] = 2;",
  "a store to constant memory": "c[0] = 1;",
  "a pointer to another address space": "local int *q = p;",
  "an initialised local variable": "local int n = 1;",
  "vectors of different types": "float4 v = (int4)(1);",
  "a lane that is not there": "int2 v = 0; p[0] = v.z;",
  "a lane assigned twice": "int2 v; v.xx = (int2)(1, 2);",
  "as_type of another size": "p[0] = as_int((short)1);",
  "a built-in with the wrong arguments": "p[0] = clz((float2)1).x;",
  "an array of variable length": "int a[p[0]];",
  "a bit-field": "struct { int a : 3; } s;",
  "a function pointer": "void (*f)(void);",
  recursion: "k(p, c);",
  "a missing label": "goto nowhere;",
  "a repeated case": "switch (p[0]) { case 1: case 1:; }",
  "a missing header": '#include "none-such.h"',
  "#error": "#error stop",
};

function expectErrorAtLine(context: Context, source: string, message = ""): Promise<unknown> {
  const build = (): Promise<unknown> => context.buildProgram(source, { name: "bad.cl" });
  return expectError(build, "BUILD_PROGRAM_FAILURE", new RegExp(`bad\\.cl:3:\\d+: (fatal )?error: .*${message}`));
}

export function createDiagnosticCases(): Case[] {
  const rejectionCases = Object.entries(invalidStatements).map(
    ([name, statements]): Case => ({
      area,
      name: `refuses ${name}`,
      run: async ({ context }) => void (await expectErrorAtLine(context, createKernelSource(statements))),
    }),
  );
  return [
    ...rejectionCases,
    createMissingExtensionCase("cl_khr_int64_base_atomics", "atom_add((global long *)p, 1L);"),
    warningOptionsCase,
  ];
}

function createMissingExtensionCase(extension: string, statements: string): Case {
  return {
    area,
    name: `names a device that has ${extension}`,
    async run({ context }): Promise<void> {
      if (context.device.extensions.includes(extension)) throw new Skip(`this device has ${extension}`);
      await expectErrorAtLine(context, createKernelSource(statements), `${extension}.*\\bcpu\\b`);
    },
  };
}

const warningOptionsCase: Case = {
  area,
  name: "-w and -Werror",
  async run({ context }): Promise<void> {
    const source = createKernelSource("#warning careful");
    const { buildLog } = await context.buildProgram(source);
    expectTrue(/:3:\d+: warning: .*careful/.test(buildLog), `the log lacks the warning: ${buildLog}`);
    const quiet = await context.buildProgram(source, { options: "-w" });
    expectTrue(quiet.buildLog === "", `-w left a log: ${quiet.buildLog}`);
    await expectError(() => context.buildProgram(source, { options: "-Werror" }), "BUILD_PROGRAM_FAILURE", /careful/);
    await context.buildProgram(createKernelSource("p[0] = c[0];"), { options: "-Werror" });
  },
};
