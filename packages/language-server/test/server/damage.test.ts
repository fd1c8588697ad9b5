import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fullRange, startEditor } from "./editor.ts";

const source = `#define N 16
typedef struct { int id; float2 at; } Item;
int odd(Item *item) { if (item->id & 1) return 1; return 0; }
__attribute__((reqd_work_group_size(N, 1, 1)))
kernel void first(global float *p, local float *scratch) {
  local Item items[N][2];
  Item own = { get_local_id(0), (float2)(1, 2) };
  for (int s = N; s > 0; s >>= 1) { switch (s) { case 1: goto end; default: own.at.x += odd(&own) ? 1 : p[s]; } barrier(1); }
  end:;
}
#ifdef OTHER
#else
kernel void second(global int *p) { local int a[4]; if (p[0]) first(0, 0); }
#endif
`;

test("whatever is typed, the server answers, and recovers when it is undone", async () => {
  const editor = await startEditor({ options: { runsKernels: true, inactiveHints: true } });
  await editor.open("a.cl", source);
  const lenses = await editor.getLenses("a.cl");
  const typed = fc.constantFrom("", "{", "}", "(", ";", "*", "[", '"', "/*", "kernel ", "local ", "x", "\n#if 0\n");
  const edits = await fc.sample(fc.tuple(fc.nat(source.length), fc.nat(12), typed), { seed: 1, numRuns: 100 });
  for (const [offset, length, text] of edits) {
    const damaged = source.slice(0, offset) + text + source.slice(offset + length);
    const diagnostics = await editor.change("a.cl", [{ text: damaged }]);
    expect(JSON.stringify(diagnostics), damaged).not.toContain("not checked");
    expect(
      await editor.sendRequest("codeAction", "a.cl", { range: fullRange, context: { diagnostics } }),
    ).not.toBeNull();
    expect(await editor.sendRequest("inlayHint", "a.cl", { range: fullRange })).not.toBeNull();
  }
  await editor.change("a.cl", [{ text: source }]);
  const stripSizes = (titles) => titles.map((title) => title.replace(/local .*/, "local"));
  expect(stripSizes(await editor.getLenses("a.cl"))).toEqual(stripSizes(lenses));
});
