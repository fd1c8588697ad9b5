import type { KernelParameter } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { expectEqual, expectTrue } from "../../support/expect.ts";
import { getElement } from "../../support/lists.ts";

function formatQualifiers(parameter: KernelParameter): string {
  if (parameter.kind === "value") return `${parameter.space} ${parameter.layout.name}`;
  const { space, isConst, isVolatile, isRestrict, pointee } = parameter;
  return [space, isConst && "const", isVolatile && "volatile", pointee.name, isRestrict && "restrict"]
    .filter(Boolean)
    .join(" ");
}

export function createKernelQueryCases(): Case[] {
  return [
    {
      area: "api",
      name: "parameters have names, spaces, qualifiers and types",
      async run({ context }): Promise<void> {
        const program = await context.buildProgram(`kernel void k(global const float4 *restrict a,
          local volatile int *b, constant uchar *c, global short d[restrict], unsigned e) {}`);
        const { parameters } = program.kernel("k");
        expectEqual(
          parameters.map(({ name }) => name),
          "abcde",
        );
        const [a, b, , d, e] = parameters.map(formatQualifiers);
        expectEqual(
          [a, b, d, e],
          ["global const float4 restrict", "local volatile int", "global short restrict", "private uint"],
        );
        expectEqual(
          [getElement(parameters, 0).typeName, getElement(parameters, 2).space],
          ["global const float4 *", "constant"],
        );
      },
    },
    {
      area: "api",
      name: "a struct's reported layout is the kernel's",
      async run({ context }): Promise<void> {
        const program = await context.buildProgram(`typedef struct { char a; float3 b; short c[3]; long d; } S;
          kernel void k(S s, global int *out) {
            char *p = (char *)&s;
            vstore4((int4)((char *)&s.b - p, (char *)&s.c - p, (char *)&s.d - p, sizeof(S)), 0, out);
          }`);
        const kernel = program.kernel("k");
        const parameter = getElement(kernel.parameters, 0);
        expectTrue(parameter.kind === "value" && parameter.layout.kind === "struct", "s is not a struct");
        const { fields, size } = parameter.layout;
        const reported = [...fields.slice(1).map(({ offset }) => offset), size];
        expectEqual(reported, [16, 32, 40, 48]);
        const out = context.createBuffer({ size: 16 });
        context.queue.launch(kernel, { global: [1], args: [{ a: 0, b: [0, 0, 0], c: [0, 0, 0], d: 0n }, out] });
        expectEqual(await context.queue.read(out, Int32Array), reported);
      },
    },
    {
      area: "api",
      name: "attributes and group sizes are reported",
      async run({ context }): Promise<void> {
        const program = await context.buildProgram(`kernel void plain() {}
          __attribute__((reqd_work_group_size(4, 2, 1), work_group_size_hint(8, 1, 1), vec_type_hint(float4)))
          kernel void hinted() {}`);
        const [plain, hinted] = [program.kernel("plain"), program.kernel("hinted")];
        expectEqual(Object.values(plain.attributes), [undefined, undefined, undefined, undefined]);
        expectEqual(Object.values(hinted.attributes).map(String), ["4,2,1", "8,1,1", "float4", "undefined"]);
        const fixed = hinted.workGroupInfo();
        expectEqual([fixed.maxWorkGroupSize, fixed.preferredWorkGroupSize], [8, 8]);
        const { maxWorkGroupSize, preferredWorkGroupSize } = plain.workGroupInfo();
        expectEqual([maxWorkGroupSize], [context.device.limits.maxWorkGroupSize]);
        await context.queue
          .launch(plain, { global: [preferredWorkGroupSize], local: [preferredWorkGroupSize], args: [] })
          .wait();
      },
    },
    {
      area: "api",
      name: "private memory counts an indexed array",
      async run({ context }): Promise<void> {
        const program = await context.buildProgram(`kernel void none(global int *x) { int a = x[0]; x[1] = a; }
          kernel void some(global int *x) { int a[500]; for (int i = 0; i < x[0]; i++) a[x[i]] = i; x[1] = a[x[2]]; }`);
        expectEqual(
          program.kernelNames.map((name) => program.kernel(name).workGroupInfo().privateMemorySize),
          [0, 2000],
        );
      },
    },
  ];
}
