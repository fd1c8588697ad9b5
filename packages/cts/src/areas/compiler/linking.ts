/** Programs of several sources. */
import type { Case } from "../../case.ts";
import { expectEqual, expectError } from "../../support/expect.ts";
import { launch } from "../../support/kernel.ts";

const area = "compiler";

const header = `
  typedef struct Node { int value; constant struct Node *next; } Node;
  extern constant int table[];
  extern constant Node first;
  int sum(constant Node *node);
  int __attribute__((overloadable)) scale(int x);
  int __attribute__((overloadable)) scale(float x);
  inline int twice(int x) { return 2 * x; }
  kernel void reverse(global int *out);`;

const main = `#include "shared.h"
  static int own(void) { return 1; }
  __attribute__((weak)) int fallback(void) { return -1; }
  kernel void test(global int *out) {
    int values[] = {own(), sum(&first), table[1], scale(3), scale(3.0f), twice(FACTOR), fallback(), 0};
    out[get_global_id(0)] = values[get_global_id(0)];
    reverse(out);
  }`;

const library = `#include "shared.h"
  static int own(void) { return 100; }
  static constant Node second = {20, 0};
  constant Node first = {4, &second};
  constant int table[] = {5, 6};
  int sum(constant Node *node) { return node ? node->value + node->next->value + own() : 0; }
  int fallback(void) { return twice(4); }
  kernel void reverse(global int *out) {
    local int copy[8];
    copy[get_local_id(0)] = out[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = copy[7 - get_local_id(0)];
  }`;

const overloads = `
  int __attribute__((overloadable)) scale(int x) { return x * FACTOR; }
  int __attribute__((overloadable)) scale(float x) { return -x * FACTOR; }`;

const linkErrors: readonly (readonly [main: string, other: string, message: RegExp])[] = [
  [
    "int f() { return 1; }",
    "int f() { return 1; }",
    /b\.cl:1:5: error: 'f' is defined in two sources.*a\.cl:1:5: note/s,
  ],
  ["inline kernel void k() {}", "inline kernel void k() {}", /'k' is defined in two sources/],
  ["int f(float); kernel void k() { f(1); }", "int f(int x) { return x; }", /conflicting types for 'f'/],
  [
    "struct S { int a; }; void f(struct S *); kernel void k() { f(0); }",
    "struct S { long a; }; void f(struct S *s) {}",
    /conflicting types for 'f'/,
  ],
  ["extern constant int n[2]; int f() { return n[0]; }", "constant int n[] = {1};", /conflicting types for 'n'/],
  ["void f(); kernel void k() { f(); }", "static void f() {}", /'f' is called but never defined/],
  ["extern constant int n; int f() { return n; }", "static constant int n = 1;", /'n' is used but never defined/],
  ["void g(); void f() { g(); }", "void f(); void g() { f(); }", /recursion is not supported/],
  ["#define N 1", "constant int n = N;", /b\.cl:1:18: error: use of undeclared identifier 'N'/],
];

export function createLinkingCases(): Case[] {
  return [
    {
      area,
      name: "links functions, constants and kernels",
      async run({ context }): Promise<void> {
        const program = await context.buildProgram(main, {
          options: "-DFACTOR=7 -link library.cl -link program.cl",
          files: { "shared.h": header, "library.cl": library },
          link: [{ source: overloads, options: "-DFACTOR=10" }],
        });
        expectEqual(program.kernelNames, ["test", "reverse"], "kernelNames");
        const out = new Int32Array(8);
        await launch(program, { kernel: "test", global: [8], local: [8], args: [out] });
        expectEqual(out.reverse(), [1, 124, 6, 30, -30, 14, 8, 0]);
      },
    },
    {
      area,
      name: "reports link errors",
      async run({ context }): Promise<void> {
        for (const [source, other, message] of linkErrors) {
          const options = { name: "a.cl", link: [{ name: "b.cl", source: other }] };
          await expectError(() => context.buildProgram(source, options), "BUILD_PROGRAM_FAILURE", message);
        }
        const buildMissing = (): Promise<unknown> => context.buildProgram("", { options: "-link none.cl" });
        await expectError(buildMissing, "BUILD_PROGRAM_FAILURE", /'none\.cl' file not found/);
        await expectError(() => context.buildProgram("", { link: [1 as never] }), "INVALID_VALUE", /link\[0\]/);
        const link = [{ source: "", options: "-none" }];
        await expectError(() => context.buildProgram("", { link }), "INVALID_BUILD_OPTIONS", /-none/);
      },
    },
  ];
}
