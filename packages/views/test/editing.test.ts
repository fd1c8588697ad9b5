// Each edit goes through a real run, so the form and the launch format stay consistent.
import { applyEdits } from "@ndrange/launch/controller";
import { RunSession } from "@ndrange/launch/session";
import { afterAll, expect, test } from "vitest";
import { createDraft, setFieldText, updateDraft } from "../src/editing/draft.ts";
import { createForm } from "../src/editing/form.ts";
import { getSlice } from "../src/slices/index.ts";
import { createHost } from "./host.ts";

const source = `
  typedef struct { int steps; struct { float2 at; ulong id; } inner; } Settings;
  kernel void scale(global float *y, global const float *x, float a, int n) {
    int i = get_global_id(0);
    if (i < n) y[i] = a * x[i];
  }
  kernel void kinds(global ulong *out, Settings settings, int4 lanes, local int *scratch, int constructor) {
    scratch[0] = lanes.w;
    out[0] = settings.inner.id; out[1] = settings.steps; out[2] = scratch[0]; out[3] = constructor;
  }
  kernel void sample(global float4 *out, read_only image2d_t image, sampler_t sampler) {
    out[0] = read_imagef(image, sampler, (float2)(1.0f, 0.5f));
  }`;

const session = new RunSession();
afterAll(() => session.release());

/** Simulates the view without a page. */
async function openPanel(kernel, settings = {}) {
  const launch = { version: 1, source: "k.cl", kernel, ...settings };
  let currentSource = source;
  let draft = null;
  const { controller, run } = createHost(session, (state) => {
    draft = updateDraft(draft ?? createDraft(state), state);
  });

  const getFields = () => [...createForm(draft).sizes, ...createForm(draft).args].flatMap((row) => row.fields);
  const panel = {
    form: () => createForm(draft),
    getLaunch: () => applyEdits(draft.specified, createForm(draft).changes),
    texts: () => Object.fromEntries(getFields().map(({ id, text }) => [id, draft.texts.get(id) ?? text])),
    getSpecifiedIds: () => getFields().flatMap(({ id, isInferred }) => (isInferred ? [] : id)),
    values: () =>
      getSlice(session.getMemory({ run: 0, memory: 0 }), { kind: "rows", start: 0, count: 4 }).rows.join(" "),
    edit(texts) {
      for (const [id, text] of Object.entries(texts)) draft = setFieldText(draft, id, text);
    },
    editSource(searchText, text) {
      currentSource = currentSource.replace(searchText, text);
      controller.setOutdated(true);
    },
    async run(texts = {}) {
      panel.edit(texts);
      const { changes, errors } = createForm(draft);
      expect([...errors]).toEqual([]);
      draft = { ...draft, submitted: draft.texts };
      await run(currentSource, launch, changes);
      return controller.state.status;
    },
  };
  await run(source, launch);
  return panel;
}

test("a new global size infers again what was not edited", async () => {
  const panel = await openPanel("scale");
  expect(panel.getSpecifiedIds()).toEqual([]);
  await panel.run({ a: "3", x: "iota" });
  await panel.run({ "global-size": "5000" });
  expect(panel.texts()).toMatchObject({ n: "5000", "x-length": "5000", "y-length": "5000", a: "3", x: "iota" });
  expect(panel.getSpecifiedIds()).toEqual(["global-size", "x", "a"]);
  expect(panel.values()).toBe("0 3 6 9");
});

test("an emptied field is inferred again", async () => {
  const panel = await openPanel("scale", {
    global: [8],
    local: [2],
    args: { n: 2, x: { generate: "iota", length: 99 } },
  });
  await panel.run({ n: "", "x-length": " ", "local-size": "" });
  expect(panel.texts()).toMatchObject({ n: "8", "x-length": "8", "local-size": "" });
});

test("edits persist after a failed run", async () => {
  const panel = await openPanel("scale");
  expect(await panel.run({ "global-size": "10", "local-size": "4", a: "7" })).not.toBe("done");
  expect(panel.texts()).toMatchObject({ "global-size": "10", "local-size": "4", a: "7" });
  expect(await panel.run({ "local-size": "5" })).toBe("done");
  expect(panel.getLaunch()).toMatchObject({ global: [10], local: [5], args: { a: 7 } });
});

test("text entered during a run is kept", async () => {
  const panel = await openPanel("scale");
  const running = panel.run({ a: "1" });
  panel.edit({ a: "12" });
  await running;
  expect(panel.getLaunch().args.a).toBe(12);
});

test("an invalid launch can be corrected in the form", async () => {
  const panel = await openPanel("scale", { args: { x: [1, 2], a: 2, renamed: 1 } });
  expect(panel.texts()).toMatchObject({ a: "2", n: "", renamed: "1" });
  await panel.run({ renamed: "" });
  expect(panel.values()).toBe("2 4");
});

test("a value for a parameter's new type is accepted before the kernel runs again", async () => {
  const panel = await openPanel("kinds", { global: [1] });
  panel.edit({ constructor: "1.5" });
  expect([...panel.form().errors.values()]).toEqual(["1.5 is not a whole number."]);
  panel.editSource("int constructor", "float constructor");
  await panel.run();
  expect(panel.getLaunch().args).toEqual({ constructor: 1.5 });
});

test("a new struct member gets a field, and the other members keep their values", async () => {
  const panel = await openPanel("kinds", { global: [1] });
  await panel.run({ "settings.steps": "5" });
  panel.editSource("int steps;", "int steps; float gain;");
  expect(await panel.run()).toBe("done");
  expect(panel.texts()).toMatchObject({ "settings.steps": "5", "settings.gain": "0.5" });
  expect(panel.getSpecifiedIds()).toEqual(["global-size", "settings.steps"]);
  await panel.run({ "settings.steps": "" });
  expect(panel.getLaunch().args).toEqual({});
});

test("contents change their source, and keep their other settings", async () => {
  const x = { generate: "random", min: 1, max: 2, shape: [2, 2], access: "read-only" };
  const panel = await openPanel("scale", { args: { a: 1, x } });
  await panel.run({ x: "fill", "x-fill": "-inf", "x-shape": "2" });
  expect(panel.values()).toBe("-Infinity -Infinity");
  await panel.run({ x: "values", "x-values": "[1.5f 2 nan]", "x-shape": "" });
  expect(panel.values()).toBe("1.5 2 NaN");
  expect(panel.getLaunch().args.x).toEqual({ values: [1.5, 2, "NaN"], access: "read-only" });
});

test("structs, vectors, local sizes and 64-bit integers reach the kernel", async () => {
  const panel = await openPanel("kinds", { global: [1] });
  await panel.run({ "settings.inner.id": "0xFFFFFFFFFFFFFFFF", lanes: "1 2 3 4", scratch: "64", constructor: "9" });
  await panel.run({ "settings.steps": "5" });
  expect(panel.values()).toBe("18446744073709551615 5 4 9");
  expect(panel.getLaunch().args.scratch).toEqual({ localBytes: 64 });
});

test("images and samplers reach the kernel", async () => {
  const panel = await openPanel("sample", { global: [1] });
  await panel.run({
    image: "values",
    "image-values": "0 0 0 0 2 4 6 8",
    "image-shape": "2x1",
    "sampler-filter": "linear",
  });
  expect(panel.values()).toBe("1,2,3,4");
});

test("each invalid field has its own error", async () => {
  const panel = await openPanel("scale");
  panel.edit({ "global-size": "8 8", "local-size": "4" });
  expect([...panel.form().errors]).toEqual([["local-size", "Give 2 sizes, like the global size, or none."]]);
  panel.edit({ "local-size": undefined, n: "2147483648", x: "values", "y-length": "0" });
  expect([...panel.form().errors.keys()]).toEqual(["y-length", "x-values", "n"]);
});

test("the saved launch includes inferred values, unless an edit invalidates them", async () => {
  const panel = await openPanel("scale", { global: [8] });
  expect(panel.form().saved.args).toMatchObject({ n: 8, y: { length: 8 } });
  panel.edit({ "global-size": "16" });
  expect(panel.form().saved).toEqual({ version: 1, source: "k.cl", kernel: "scale", global: [16] });
});
