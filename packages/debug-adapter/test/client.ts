import { readFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { KernelDebugSession } from "../src/index.ts";

/** A client of an adapter in this process. Its helpers use the work-item that stopped last. */
export class TestClient extends DebugClient {
  output = "";
  threadId = 0;

  constructor() {
    super("", "", "ndrange");
    const [requests, responses] = [new PassThrough(), new PassThrough()];
    const session = new KernelDebugSession();
    session.setRunAsServer(true);
    session.start(requests, responses);
    this.connect(responses, requests);
    this.on("output", ({ body }) => {
      this.output += body.output;
    });
  }

  async request(command, args) {
    return (await this.send(command, args)).body;
  }

  async launchKernel(args, capabilities = { supportsVariablePaging: true }) {
    await this.request("initialize", { adapterID: "ndrange", ...capabilities });
    await Promise.all([this.waitForEvent("initialized", 60_000), this.request("launch", args)]);
  }

  /** A breakpoint's `line` may be text that the line contains. */
  async setLineBreakpoints(path, ...breakpoints) {
    const lines = readFileSync(path, "utf8").split("\n");
    const findLine = (line) => (typeof line === "string" ? lines.findIndex((text) => text.includes(line)) + 1 : line);
    const resolved = breakpoints.map((each) => ({ ...each, line: findLine(each.line) }));
    return (await this.request("setBreakpoints", { source: { path }, breakpoints: resolved })).breakpoints;
  }

  /** Returns the body of the next `stopped` event, or undefined if the session terminates. */
  async resume(command, args = {}) {
    const { promise, resolve } = Promise.withResolvers();
    this.once("stopped", resolve).once("terminated", resolve);
    await this.request(command, { threadId: this.threadId, ...args });
    const { body } = await promise;
    this.off("stopped", resolve).off("terminated", resolve);
    this.threadId = body?.threadId;
    return body;
  }

  async getFrames(threadId = this.threadId) {
    return (await this.request("stackTrace", { threadId })).stackFrames;
  }

  /** Runs each command, and returns the stack after it as `name:line`, innermost first. */
  async traceSteps(...commands) {
    const stacks = [];
    for (const command of commands) {
      await this.resume(command);
      stacks.push((await this.getFrames()).map(({ name, line }) => `${name}:${line}`).join(" "));
    }
    return stacks;
  }

  async evaluateText(expression, threadId = this.threadId) {
    const [frame] = await this.getFrames(threadId);
    return (await this.request("evaluate", { expression, frameId: frame.id, context: "watch" })).result;
  }

  async listChildren({ variablesReference }, page = {}) {
    return (await this.request("variables", { variablesReference, ...page })).variables;
  }

  /** Follows `path` from a scope's name. */
  async findVariable(...path) {
    const [frame] = await this.getFrames();
    const { scopes } = await this.request("scopes", { frameId: frame.id });
    let node = scopes.find(({ name }) => name === path[0]);
    for (const name of path.slice(1)) node = (await this.listChildren(node)).find((child) => child.name === name);
    return node;
  }

  async readValues(...path) {
    const children = await this.listChildren(await this.findVariable(...path));
    return Object.fromEntries(children.map(({ name, value }) => [name, value]));
  }
}
