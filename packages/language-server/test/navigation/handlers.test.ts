import { expect, test } from "vitest";
import { createThreadlessServer, formatRange, startEditor } from "../server/editor.ts";

const files = {
  "lib/é.h": "typedef struct { float mass; } body;\n// Twice the mass.\nfloat weigh(body b) { return 2 * b.mass; }\n",
  "a.cl": '#include "lib/é.h"\r\nkernel void k(global body *all) {\r\n  /* 😀 */ all->mass = weigh(all[0]);\r\n}\r\n',
};

async function startWithDocument(text = files["a.cl"]) {
  const editor = await startEditor({ files, serve: createThreadlessServer() });
  await editor.open("a.cl", text);
  const requestAt = (method, word, skip, params, name = "a.cl") =>
    editor.sendRequest(method, name, { position: editor.findPosition(name, word, skip), ...params });
  return { ...editor, requestAt };
}

test.each(["", "\ufeff"])("navigation works over the protocol, with the byte order mark %j", async (byteOrderMark) => {
  const { requestAt, sendRequest, getUri } = await startWithDocument(byteOrderMark + files["a.cl"]);
  const formatLocations = (found) =>
    found.map(({ uri, range }) => `${uri === getUri("a.cl") ? "a" : "h"} ${formatRange(range)}`);
  expect((await requestAt("hover", "weigh")).contents.value).toContain("Twice the mass.");
  expect(await requestAt("definition", "lib/")).toMatchObject([{ uri: getUri("lib/é.h") }]);
  expect(formatLocations(await requestAt("definition", "weigh"))).toEqual(["h 2:6-2:11"]);
  expect(formatLocations(await requestAt("typeDefinition", "all"))).toEqual(["h 0:31-0:35"]);
  const context = { includeDeclaration: false };
  expect(formatLocations(await requestAt("references", "mass", 0, { context }))).toEqual([
    "a 2:16-2:20",
    "h 2:35-2:39",
  ]);
  expect((await requestAt("documentHighlight", "mass")).map(({ range, kind }) => [formatRange(range), kind])).toEqual([
    ["2:16-2:20", 3],
  ]);
  expect((await requestAt("signatureHelp", "all[0]")).signatures[0].label).toBe("float weigh(body b)");
  expect(
    (await sendRequest("documentSymbol", "a.cl")).map(({ name, range }) => `${name} ${formatRange(range)}`),
  ).toEqual(["k 1:0-3:1"]);
});

test("completion follows unsaved edits to the file and to its header", async () => {
  const { requestAt, open, replace, connection } = await startWithDocument();
  await replace("a.cl", "mass = weigh(all[0]);", "");
  await open("lib/é.h");
  await replace("lib/é.h", "float mass;", "float mass; int id;");
  const { items } = await requestAt("completion", "->", 2, { context: { triggerKind: 2, triggerCharacter: ">" } });
  expect(items.map(({ label }) => label)).toEqual(["mass", "id"]);
  const { documentation } = await connection.sendRequest("completionItem/resolve", items[1]);
  expect(documentation.value).toContain("Offset 4 in `body`");
  expect((await requestAt("hover", "b.mass", 0, {}, "lib/é.h")).contents.value).toContain("8 bytes");
});

test("a rename gives edits, or an error with the reason", async () => {
  const { requestAt, getUri } = await startWithDocument();
  const { changes } = await requestAt("rename", "all", 0, { newName: "bodies" });
  expect(changes[getUri("a.cl")].map(({ range }) => formatRange(range))).toEqual([
    "1:27-1:30",
    "2:11-2:14",
    "2:29-2:32",
  ]);
  await expect(requestAt("prepareRename", "k(")).rejects.toThrow("host code and launch files");
});

test("a document that is not open gets no answer", async () => {
  const { sendRequest } = await startWithDocument();
  expect(await sendRequest("completion", "other.cl", { position: { line: 0, character: 0 } })).toBeNull();
});
