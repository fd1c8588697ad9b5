import { applyEdits, EditStore } from "@ndrange/launch/controller";
import { expect, test } from "vitest";
import { RunStorage } from "../src/runs/storage.ts";

const createEntry = (kernel, args, basis) => ({
  edits: {
    launch: { version: 1, source: "a.cl", kernel, global: [8], args },
    signature: Object.keys(args).map((name) => ({ name, typeName: "int" })),
  },
  basis,
});

test("edits in the first stored format are migrated whole, for every kernel of a file", () => {
  const entries = new Map([
    ["edits:/a.cl#first", createEntry("first", { n: 4, x: { generate: "iota" }, y: null }, "digest")],
    ["edits:/a.cl#second", createEntry("second", { n: 5 })],
    ["edits:/a.cl#b/a.cl#first", createEntry("first", { n: 6 })],
  ]);
  const [first, second, other] = [...entries.values()].map(({ edits }) => edits.launch);
  const update = (key, value) => (value === undefined ? entries.delete(key) : entries.set(key, value));
  const store = new EditStore(
    new RunStorage({ keys: () => [...entries.keys()], get: (key) => entries.get(key), update }),
  );
  const getSubject = (kernel, path = "/a.cl") => ({ path, kernel, kernelNames: ["first", "second"] });
  const loadLaunch = (subject, basis) =>
    applyEdits({ version: 1, source: "a.cl", kernel: subject.kernel }, store.loadEdits(subject, basis));

  expect(loadLaunch(getSubject("first"), "digest")).toEqual(first);
  expect(store.loadEdits(getSubject("first"), "another digest")).toBeUndefined();
  store.deleteEdits(getSubject("first"));
  expect(store.loadEdits(getSubject("first"), "digest")).toBeUndefined();
  expect(loadLaunch(getSubject("second"))).toEqual(second);
  expect(loadLaunch(getSubject("first", "/a.cl#b/a.cl"))).toEqual(other);
});
