import { expect, test } from "vitest";
import { fullRange, startEditor } from "./editor.ts";

const prelude = "#define SIZE 4\n#define SAME(x) x\ntypedef struct { int count; } S;\n";
const wrapInKernel = (body) => `${prelude}kernel void k(global S *p, S s, int width) {\n  ${body}\n}\n`;

/** `«wrong|right»` marks what the fix changes. */
const typos = [
  wrapInKernel("p->count = «widht|width»;"),
  wrapInKernel("p->«cont|count» = 1;"),
  wrapInKernel("p->count = «get_globl_id|get_global_id»(0);"),
  wrapInKernel("p->count = «SIZ3|SIZE»;"),
  wrapInKernel("barrier(«CLK_LOCAL_MEM_FENC|CLK_LOCAL_MEM_FENCE»);"),
  wrapInKernel("«flaot|float» x;"),
  wrapInKernel("«retrun|return»;"),
  wrapInKernel("if (width) return«|;»\n  p->count = 1;"),
  wrapInKernel("«fro|for» (int i = 0; i < width; i++) p[i].count = i;"),
  wrapInKernel("p«.|->»count = 1;"),
  wrapInKernel("s«->|.»count = 1;"),
  wrapInKernel("p->count = 1«|;»"),
  wrapInKernel("p->count = SIZE«|;» // after the macro"),
  wrapInKernel("p->count = SAME(SIZE)«|;»"),
  wrapInKernel("p->count = SAME(1)«|;»"),
  wrapInKernel("p->count = min(width, 1«|)»;"),
  wrapInKernel("p->count = «abs|fabs»(-300.5f);"),
  wrapInKernel("p->count = clamp(0.6f, «0, 1|0.0f, 1.0f»);"),
  wrapInKernel("p->count = DBL_MAX > «widht|width»;"),
  "«kernal|kernel» void k(void) {}",
  "kernel void k(«__globl|__global» float4 *p) {}",
  "kernel void k(«|global »const float *p) {}",
  "struct S { int a; }«|;»\nkernel void k(void) {}",
  "struct S { int a«|;» };",
  "struct S { int a; };\nkernel void k(«S|struct S» s) {}",
];

test("each typo has one quick fix, which removes the error", async () => {
  const editor = await startEditor({ options: { target: "webgpu" } });
  await editor.open("a.cl", "");
  for (const typo of typos) {
    const diagnostics = await editor.change("a.cl", [{ text: typo.replace(/«(.*)\|.*»/, "$1") }]);
    const actions = await editor.sendRequest("codeAction", "a.cl", {
      range: diagnostics[0].range,
      context: { diagnostics },
    });
    expect(actions, typo).toHaveLength(1);
    const [{ range, newText }] = actions[0].edit.changes[editor.getUri("a.cl")];
    expect(await editor.change("a.cl", [{ range, text: newText }]), typo).toEqual([]);
    expect(editor.getText("a.cl")).toBe(typo.replace(/«.*\|(.*)»/, "$1"));
  }
});

test("a fix for an included error edits the header", async () => {
  const editor = await startEditor({ files: { "a.h": "int f(int width) { return widt; }" } });
  await editor.open("a.cl", '#include "a.h"');
  const [action] = await editor.sendRequest("codeAction", "a.cl", { range: fullRange, context: { diagnostics: [] } });
  expect(action.title).toBe("Change 'widt' to 'width'");
  expect(Object.keys(action.edit.changes)).toEqual([editor.getUri("a.h")]);
});
