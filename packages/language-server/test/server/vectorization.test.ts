import { expect, test } from "vitest";
import { pollUntil, startEditor } from "./editor.ts";

const source = `#include "scale.h"
kernel void pick(global const int *from, global const float *in, global float *out) {
  int i = get_global_id(0);
  float v = in[from[i]];
  if (v > 0) out[i] = SCALE * v;
}
`;

test("the hover names gathers and masks, on the kernel and where they are", async () => {
  const editor = await startEditor({ files: { "a.cl": source, "scale.h": "#define SCALE 2" } });
  await editor.open("a.cl");
  const getHover = async (text) =>
    (await editor.sendRequest("hover", "a.cl", { position: editor.findPosition("a.cl", text, 1) }))?.contents.value;
  await pollUntil(() => getHover("pick")).toContain(
    [
      "On `cpu` it runs 16 neighbours along axis 0 in the lanes of vectors.",
      "",
      "- line 4: the load of 'in' is a gather: neighbours' addresses are not adjacent",
      "- line 5: the branch runs under a mask where neighbours disagree",
    ].join("\n"),
  );
  expect(await getHover("in[from")).toMatch(/const float \*in.*On `cpu`, the load of 'in' is a gather/s);
  expect(await getHover("from[i")).not.toContain("gather");
  expect(await getHover("if (v")).toBe("On `cpu`, the branch runs under a mask where neighbours disagree.");
});
