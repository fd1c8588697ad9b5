import { beforeEach, expect, test, vi } from "vitest";
import { registerCommands } from "../src/commands.ts";
import { registerDebugger } from "../src/debugging/register.ts";

const { workspace, handlers, factories, errorMessages } = vi.hoisted(() => ({
  workspace: { isTrusted: false },
  handlers: new Map(),
  factories: new Map(),
  errorMessages: [],
}));

vi.mock("vscode", () => ({
  workspace,
  window: { showErrorMessage: (message) => errorMessages.push(message) },
  commands: { registerCommand: (name, handler) => handlers.set(name, handler) },
  debug: {
    registerDebugConfigurationProvider() {},
    registerDebugAdapterDescriptorFactory: (type, factory) => factories.set(type, factory),
  },
  Disposable: { from() {} },
  DebugAdapterExecutable: class {
    constructor(command, args) {
      Object.assign(this, { command, args });
    }
  },
}));

beforeEach(() => {
  workspace.isTrusted = false;
  errorMessages.length = 0;
});

test("the debug adapter starts only once the workspace is trusted", async () => {
  const findNodePath = vi.fn(async () => "node");
  registerDebugger("adapter.mjs", findNodePath);
  const createDescriptor = () => factories.get("ndrange").createDebugAdapterDescriptor();
  await expect(createDescriptor()).rejects.toThrow("only in a trusted workspace");
  expect(findNodePath).not.toHaveBeenCalled();
  workspace.isTrusted = true;
  expect(await createDescriptor()).toMatchObject({ command: "node", args: ["adapter.mjs"] });
});

test("in an untrusted workspace, only the commands that run no kernel are available", async () => {
  const debugResult = vi.fn();
  registerCommands({ runs: { debugResult } });
  const availableNames = [];
  for (const [name, handler] of handlers) {
    await handler();
    if (errorMessages.pop() !== "Kernels run only in a trusted workspace.") availableNames.push(name);
  }
  expect(availableNames).toEqual(
    ["stop", "showWgsl", "pickTarget", "refreshDevices", "openSample"].map((name) => `ndrange.${name}`),
  );
  expect(debugResult).not.toHaveBeenCalled();
  workspace.isTrusted = true;
  await handlers.get("ndrange.debugResult")();
  expect(debugResult).toHaveBeenCalledOnce();
});
