/** The Debug Adapter Protocol: the order of requests and events, and a handler for each request. */
import { basename, resolve } from "node:path";
import { at } from "@ndrange/compiler";
import { DebugSession, Event, Response } from "@vscode/debugadapter";
import type { DebugProtocol } from "@vscode/debugprotocol";
import type { DataWatch } from "../execution/breakpoints.ts";
import { Debugger, type Outcome, type Output, type StepKind } from "../execution/debugger.ts";
import { type LaunchArguments, parseLaunchArguments } from "../launch/arguments.ts";
import { loadTarget } from "../launch/load.ts";
import { BreakpointRequests } from "./breakpoint-requests.ts";
import { ClientCoordinates } from "./coordinates.ts";
import { getThreadId, StoppedState } from "./stopped-state.ts";

const findingFilter = "findings";

const capabilities: DebugProtocol.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsConditionalBreakpoints: true,
  supportsHitConditionalBreakpoints: true,
  supportsLogPoints: true,
  supportsBreakpointLocationsRequest: true,
  supportsDataBreakpoints: true,
  supportsEvaluateForHovers: true,
  supportsExceptionInfoRequest: true,
  supportsStepBack: true,
  supportsTerminateRequest: true,
  exceptionBreakpointFilters: [
    {
      filter: findingFilter,
      label: "Findings",
      description: "Out-of-bounds accesses, races, uninitialised values and divergent barriers",
      default: true,
    },
  ],
};

interface Launched {
  readonly args: LaunchArguments;
  readonly target: Debugger;
  readonly breakpoints: BreakpointRequests;
}

/** Returns the body of the response. */
type Handler = (args: never) => unknown;

export class KernelDebugSession extends DebugSession {
  #client: Partial<DebugProtocol.InitializeRequestArguments> = {};
  #coordinates = new ClientCoordinates({});
  #launched: Launched | undefined;
  #stopped: StoppedState | undefined;
  /** The threads of the last stop. A client also lists them while the launch runs. */
  #threads: DebugProtocol.Thread[] = [{ id: getThreadId(0), name: "kernel" }];
  #hasEnded = false;
  readonly #release = Promise.withResolvers<void>();
  readonly #watches = new Map<string, Omit<DataWatch, "accessType">>();

  readonly #handlers: Readonly<Record<string, Handler>> = {
    initialize: (client: DebugProtocol.InitializeRequestArguments) => {
      this.#client = client;
      this.#coordinates = new ClientCoordinates(client);
      return capabilities;
    },
    launch: (args: unknown) => this.#launch(parseLaunchArguments(args)),
    configurationDone: () => this.#resume(() => this.#start()),
    terminate: () => this.#end(),
    disconnect: () => {
      this.#end();
      this.shutdown();
    },

    setBreakpoints: (args: DebugProtocol.SetBreakpointsArguments) => ({
      breakpoints: this.#getLaunched().breakpoints.setBreakpoints(
        this.#getLaunched().args.noDebug ? { source: args.source } : args,
      ),
    }),
    breakpointLocations: (args: DebugProtocol.BreakpointLocationsArguments) => ({
      breakpoints: this.#launched?.breakpoints.listLocations(args) ?? [],
    }),
    setExceptionBreakpoints: ({ filters }: DebugProtocol.SetExceptionBreakpointsArguments) => {
      const { target, args } = this.#getLaunched();
      target.stopsOnFindings = !args.noDebug && filters.includes(findingFilter);
    },
    dataBreakpointInfo: (args: DebugProtocol.DataBreakpointInfoArguments) => this.#describeWatch(args),
    setDataBreakpoints: (args: DebugProtocol.SetDataBreakpointsArguments) => ({
      breakpoints: this.#getLaunched().breakpoints.setDataBreakpoints(args, this.#watches),
    }),

    continue: () => {
      this.#getStopped();
      this.#resume((target) => target.continue());
      return { allThreadsContinued: true };
    },
    reverseContinue: () => {
      this.#getStopped();
      this.#resume((target) => target.reverseContinue());
    },
    next: this.#createStepHandler("over"),
    stepIn: this.#createStepHandler("in"),
    stepOut: this.#createStepHandler("out"),
    stepBack: ({ threadId }: DebugProtocol.StepBackArguments) => {
      const thread = this.#getStopped().getThread(threadId);
      this.#resume((target) => target.stepBack(thread));
    },
    pause: () => this.#getLaunched().target.pause(),

    threads: () => ({ threads: this.#threads }),
    stackTrace: (args: DebugProtocol.StackTraceArguments) => this.#getStopped().getStackTrace(args),
    scopes: ({ frameId }: DebugProtocol.ScopesArguments) => ({ scopes: this.#getStopped().listScopes(frameId) }),
    variables: (args: DebugProtocol.VariablesArguments) => ({ variables: this.#getStopped().listVariables(args) }),
    evaluate: ({ expression, frameId, context }: DebugProtocol.EvaluateArguments) =>
      context === "repl" && /^\s*:workitem\b/.test(expression)
        ? this.#switchWorkItem(expression.replace(":workitem", ""))
        : this.#getStopped().evaluate(expression, frameId),
    exceptionInfo: (): DebugProtocol.ExceptionInfoResponse["body"] => {
      const { finding } = this.#getStopped().stop.recorded ?? {};
      if (!finding) throw new Error("The launch has not stopped on a finding.");
      // The call stack shows the other location, so its base name is enough.
      const { file = "" } = finding.otherLocation ?? finding.origin?.location ?? {};
      const description = finding.message.replace(file, () => basename(file));
      return { exceptionId: finding.kind, description, breakMode: "always" };
    },
  };

  override shutdown(): void {
    this.#hasEnded = true;
    this.#launched?.target.pause();
    this.#release.resolve();
    super.shutdown();
  }

  /** Unlike the base class, it accepts both path formats, and reports the errors of asynchronous handlers. */
  protected override async dispatchRequest(request: DebugProtocol.Request): Promise<void> {
    const response: DebugProtocol.Response = new Response(request);
    const { command } = request;
    try {
      const handler = Object.hasOwn(this.#handlers, command) ? this.#handlers[command] : undefined;
      if (!handler) throw new Error(`The request '${command}' is not supported.`);
      response.body = await handler((request.arguments ?? {}) as never);
    } catch (error) {
      const { message } = error as Error;
      Object.assign(response, { success: false, message });
      response.body = { error: { id: 1, format: "{message}", variables: { message }, showUser: command === "launch" } };
    }
    this.sendResponse(response);
    // Breakpoints can be bound only once the kernel is built.
    if (command === "launch" && response.success) this.sendEvent(new Event("initialized"));
  }

  readonly #output: Output = (output, category) => this.sendEvent(new Event("output", { output, category }));

  async #launch(args: LaunchArguments): Promise<void> {
    if (this.#launched) throw new Error("This session already has a launch.");
    const loaded = await loadTarget(args, this.#release.promise, (text) => this.#output(text, "console"));
    const target = await Debugger.create(loaded, this.#output);
    // A finding or a write is located in the check device's own order of groups.
    if (args.workItem && !args.finding && !args.lastWrite) target.selectWorkItem(args.workItem);
    target.stopsOnFindings = !args.noDebug;
    if (args.document)
      this.#coordinates.document = { uri: args.document.uri, path: resolve(args.cwd ?? ".", args.program) };
    this.#launched = { args, target, breakpoints: new BreakpointRequests(target, this.#coordinates) };
  }

  #start(): Outcome {
    const { target, args } = this.#getLaunched();
    if (args.noDebug) return target.continue();
    if (args.finding) return target.runToFinding(args.finding);
    if (args.lastWrite) return target.runToLastWrite(args.lastWrite);
    return args.stopOnEntry ? target.runToEntry() : target.runToFirstStop();
  }

  #createStepHandler(kind: StepKind): Handler {
    return ({ threadId }: DebugProtocol.NextArguments) => {
      const thread = this.#getStopped().getThread(threadId);
      this.#resume((target) => target.step(thread, kind));
    };
  }

  #resume(command: (target: Debugger) => Outcome): void {
    const { target } = this.#getLaunched();
    this.#stopped = undefined;
    target
      .execute(() => command(target))
      .then((stop) => {
        if (this.#hasEnded) return;
        if (!stop) return this.#end(target.findings.length > 0 ? 1 : 0);
        const { reason, description, breakpointId, recorded } = stop;
        this.#stopped = new StoppedState(target, stop, this.#coordinates, this.#client.supportsVariablePaging === true);
        this.#threads = this.#stopped.listThreads();
        if (description && !recorded) this.#output(`${description}\n`, "console");
        const body: DebugProtocol.StoppedEvent["body"] = {
          reason,
          description: recorded ? `Paused on ${recorded.finding.kind}` : undefined,
          text: description,
          threadId: getThreadId(target.currentId),
          allThreadsStopped: true,
          hitBreakpointIds: breakpointId === undefined ? undefined : [breakpointId],
        };
        this.sendEvent(new Event("stopped", body));
      })
      .catch((error: Error) => {
        this.#output(`${error.message}\n`, "important");
        this.#end(1);
      });
  }

  #switchWorkItem(text: string): DebugProtocol.EvaluateResponse["body"] {
    const { target } = this.#getLaunched();
    this.#getStopped();
    if (text.trim() === "all") {
      target.breakpoints.selectedId = undefined;
      return { result: "Breakpoints apply to all work-items.", variablesReference: 0 };
    }
    const globalId = text.match(/\d+/g)?.map(Number);
    if (!globalId || /[^\d\s(),]/.test(text)) throw new Error("Give a global id, as in ':workitem 5, 2', or 'all'.");
    target.selectWorkItem(globalId);
    this.sendEvent(new Event("continued", { threadId: at(this.#threads, 0).id, allThreadsContinued: true }));
    this.#resume(() => target.runToEntry());
    return { result: "Breakpoints without a condition now apply only to this work-item.", variablesReference: 0 };
  }

  #describeWatch(args: DebugProtocol.DataBreakpointInfoArguments): DebugProtocol.DataBreakpointInfoResponse["body"] {
    try {
      const watch = this.#getStopped().findWatch(args);
      const dataId = JSON.stringify(watch);
      this.#watches.set(dataId, watch);
      return { dataId, description: watch.name, accessTypes: ["write", "read", "readWrite"] };
    } catch (error) {
      return { dataId: null, description: (error as Error).message };
    }
  }

  #end(exitCode?: number): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#stopped = undefined;
    this.#launched?.target.pause();
    if (exitCode !== undefined) this.sendEvent(new Event("exited", { exitCode }));
    this.sendEvent(new Event("terminated"));
  }

  #getLaunched(): Launched {
    if (!this.#launched) throw new Error("No kernel has been launched.");
    return this.#launched;
  }

  #getStopped(): StoppedState {
    if (!this.#stopped) throw new Error("The kernel is not paused.");
    return this.#stopped;
  }
}

/** Serves one debug session on standard input and output, then exits the process. */
export function startDebugAdapter(): void {
  new KernelDebugSession().start(process.stdin, process.stdout);
}
