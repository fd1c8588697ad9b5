import { expect, test } from "vitest";
import { CompletionItemKind, SymbolKind } from "vscode-languageserver";
import { convertToPlainText } from "../../src/navigation/describe/markdown.ts";
import { fullRange, startEditor } from "./editor.ts";

const text = `struct pair { int first; };
// Returns a_b * 2.
int twice(global int **p, int count) { return twice(p, cont); }`;

async function startWithCapabilities(capabilities) {
  const editor = await startEditor({ capabilities });
  await editor.open("a.cl", text);
  return {
    ...editor,
    requestAt: (method, word) => editor.sendRequest(method, "a.cl", { position: editor.findPosition("a.cl", word) }),
    getActions: (only) =>
      editor.sendRequest("codeAction", "a.cl", { range: fullRange, context: { diagnostics: [], only } }),
  };
}

test("a client that declares nothing gets the basic form of each result", async () => {
  const { serverCapabilities, requestAt, sendRequest, getUri } = await startWithCapabilities({});
  expect(serverCapabilities.renameProvider).toBe(true);
  expect(serverCapabilities.codeActionProvider).toBeUndefined();
  expect((await requestAt("hover", "twice")).contents).toEqual({
    kind: "plaintext",
    value: "int twice(global int **p, int count)\n\nReturns a_b * 2.",
  });
  expect((await requestAt("signatureHelp", "cont")).signatures).toMatchObject([
    { documentation: { kind: "plaintext" }, parameters: [{ label: "global int **p" }, { label: "int count" }] },
  ]);
  const { items } = await requestAt("completion", "cont");
  expect(Math.max(...items.map(({ kind }) => kind))).toBeLessThanOrEqual(CompletionItemKind.Reference);
  expect(await sendRequest("documentSymbol", "a.cl")).toMatchObject([
    { name: "pair", kind: SymbolKind.Class, location: { uri: getUri("a.cl") } },
    { name: "first", containerName: "pair" },
    { name: "twice" },
  ]);
});

test("a client without code action literals gets a command that applies the fix", async () => {
  const { serverCapabilities, getActions, connection, getReceived, getUri } = await startWithCapabilities({
    workspace: { applyEdit: true },
  });
  const [command] = await getActions();
  expect(serverCapabilities).toMatchObject({
    codeActionProvider: true,
    executeCommandProvider: { commands: [command.command] },
  });
  await connection.sendRequest("workspace/executeCommand", command);
  expect(getReceived("workspace/applyEdit")).toMatchObject([
    { edit: { changes: { [getUri("a.cl")]: [{ newText: "count" }] } } },
  ]);
});

test("a client gets the forms that it declares", async () => {
  const { serverCapabilities, requestAt, sendRequest, getActions } = await startWithCapabilities({
    workspace: { workspaceEdit: { documentChanges: true } },
    textDocument: {
      hover: { contentFormat: ["plaintext", "markdown"] },
      rename: { prepareSupport: true },
      documentSymbol: { hierarchicalDocumentSymbolSupport: true, symbolKind: { valueSet: [] } },
      codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } }, isPreferredSupport: true },
    },
  });
  expect(serverCapabilities.renameProvider).toEqual({ prepareProvider: true });
  expect((await requestAt("hover", "twice")).contents.kind).toBe("plaintext");
  expect((await sendRequest("documentSymbol", "a.cl"))[0]).toMatchObject({
    kind: SymbolKind.Struct,
    children: [{ name: "first" }],
  });
  expect(await getActions(["quickfix"])).toMatchObject([
    { isPreferred: true, edit: { documentChanges: [{ textDocument: { version: 1 } }] } },
  ]);
  expect(await getActions(["refactor"])).toBeNull();
});

test("plain text has no Markdown syntax", () => {
  const markdown = "**2 \\* 4**\n\n| a | b |\n|---|--:|\n| `x**y` | `` ` `` |\n\n---\n\none  \ntwo";
  expect(convertToPlainText(markdown)).toBe("2 * 4\n\n| a | b |\n| x**y | ` |\n\none\ntwo");
});
