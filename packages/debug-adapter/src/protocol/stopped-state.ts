/** Answers the requests that inspect a stop. The protocol ends the lifetime of its handles when execution resumes. */
import { type EvaluationScope, encodeWorkItem, type Frame, formatWorkItem } from "@ndrange/backend-check/debug";
import { getCTypeSize } from "@ndrange/compiler";
import type { Location } from "@ndrange/compiler/ir";
import type { DebugProtocol } from "@vscode/debugprotocol";
import type { DataWatch } from "../execution/breakpoints.ts";
import type { Debugger, Stop } from "../execution/debugger.ts";
import { createMemoryRange } from "../execution/memory-range.ts";
import type { Thread } from "../execution/threads.ts";
import { evaluateAcrossGroup, evaluateExpression, listScopes } from "../inspection/scopes.ts";
import type { VariableNode } from "../inspection/values.ts";
import type { ClientCoordinates } from "./coordinates.ts";

/** Thread ids start at 1. */
export const getThreadId = (workItemId: number): number => workItemId + 1;

/** For a client that cannot request pages, longer sequences are split into ranges. */
const pageSize = 100;

interface FrameHandle {
  readonly thread: Thread;
  readonly frame: Frame | undefined;
}

export class StoppedState {
  readonly stop: Stop;
  readonly #target: Debugger;
  readonly #coordinates: ClientCoordinates;
  readonly #supportsPaging: boolean;
  readonly #threads: readonly Thread[];
  readonly #frames: FrameHandle[] = [];
  readonly #nodes: { readonly node: VariableNode; readonly thread: Thread }[] = [];

  constructor(target: Debugger, stop: Stop, coordinates: ClientCoordinates, supportsPaging: boolean) {
    this.stop = stop;
    this.#target = target;
    this.#coordinates = coordinates;
    this.#supportsPaging = supportsPaging;
    this.#threads = target.listThreads();
  }

  getThread(threadId: number): Thread {
    const thread = this.#threads.find(({ item }) => getThreadId(item.id) === threadId);
    if (!thread) throw new Error(`Thread ${threadId} is not in the current work-group.`);
    return thread;
  }

  listThreads(): DebugProtocol.Thread[] {
    const [, other] = this.stop.recorded?.finding.workItems ?? [];
    const { geometry } = this.#target.launch.command;
    const otherId = other && encodeWorkItem(geometry, other.global);
    return this.#threads.map(({ item: { id }, state }) => {
      const note = id === otherId ? " (conflicting)" : state === "running" ? "" : ` (${state})`;
      return { id: getThreadId(id), name: `${formatWorkItem(geometry, id)}${note}` };
    });
  }

  /** Each macro that a statement comes from is a frame of its own. */
  getStackTrace({
    threadId,
    startFrame = 0,
    levels,
  }: DebugProtocol.StackTraceArguments): DebugProtocol.StackTraceResponse["body"] {
    const thread = this.getThread(threadId);
    const createFrame = (name: string, location: Location, frame?: Frame): DebugProtocol.StackFrame => ({
      id: this.#frames.push({ thread, frame }),
      name,
      ...this.#coordinates.toClientLocation(location),
    });
    const frames = thread.frames.flatMap((frame) => {
      const { location, macros } = frame.statement;
      return [{ location }, ...macros].map((each, depth) =>
        createFrame(macros[depth]?.name ?? frame.debugFunction.definition.symbol.name, each.location, frame),
      );
    });
    const { kernel } = this.#target.launch;
    if (frames.length === 0) frames.push(createFrame(kernel.name, kernel.location));
    return {
      stackFrames: frames.slice(startFrame, levels ? startFrame + levels : undefined),
      totalFrames: frames.length,
    };
  }

  listScopes(frameId: number): DebugProtocol.Scope[] {
    const { thread, frame } = this.#getFrame(frameId);
    return listScopes(this.#target, thread, frame).map((node) => ({
      name: node.name,
      presentationHint: node.hint,
      variablesReference: this.#nodes.push({ node, thread }),
      expensive: false,
    }));
  }

  listVariables({
    variablesReference,
    filter,
    start = 0,
    count,
  }: DebugProtocol.VariablesArguments): DebugProtocol.Variable[] {
    const { node, thread } = this.#getNode(variablesReference);
    const { listMembers, elements } = node;
    let children: VariableNode[] = [];
    if (listMembers && filter !== "indexed") children = listMembers().slice(start, count ? start + count : undefined);
    else if (elements && filter !== "named") {
      const end = count ? Math.min(start + count, elements.count) : elements.count;
      children = listElements(elements.getElement, start, end, !this.#supportsPaging && !count);
    }
    return children.map((child) => ({
      ...this.#describeNode(child, thread),
      name: child.name,
      value: child.value,
      evaluateName: child.expression,
    }));
  }

  evaluate(text: string, frameId: number | undefined): DebugProtocol.EvaluateResponse["body"] {
    const { thread, scope } = this.#getEvaluationScope(frameId);
    const [, groupText] = /^\s*:group\s+(.*)/s.exec(text) ?? [];
    const node = groupText
      ? evaluateAcrossGroup(this.#target, scope.frame, groupText)
      : evaluateExpression(this.#target, scope, text);
    return { ...this.#describeNode(node, thread), result: node.value };
  }

  /** Throws if `name` is not in local or global memory. */
  findWatch({
    variablesReference,
    name,
    frameId,
  }: DebugProtocol.DataBreakpointInfoArguments): Omit<DataWatch, "accessType"> {
    const { thread, node } = variablesReference
      ? this.#findChild(variablesReference, name)
      : this.#evaluateNode(name, frameId);
    const { reference, expression = name } = node ?? {};
    if (reference?.extent.space !== "local" && reference?.extent.space !== "global")
      throw new Error("Only local and global memory can have a data breakpoint.");
    return { name: expression, range: createMemoryRange(thread.machine, reference, getCTypeSize(reference.type)) };
  }

  #findChild(variablesReference: number, name: string): { thread: Thread; node: VariableNode | undefined } {
    const { node, thread } = this.#getNode(variablesReference);
    const [, index] = /^\[(\d+)\]$/.exec(name) ?? [];
    if (index && node.elements) return { thread, node: node.elements.getElement(Number(index)) };
    return { thread, node: node.listMembers?.().find((member) => member.name === name) };
  }

  #evaluateNode(text: string, frameId: number | undefined): { thread: Thread; node: VariableNode } {
    const { thread, scope } = this.#getEvaluationScope(frameId);
    return { thread, node: evaluateExpression(this.#target, scope, text) };
  }

  #describeNode(
    node: VariableNode,
    thread: Thread,
  ): Pick<DebugProtocol.Variable, "type" | "variablesReference" | "indexedVariables"> {
    const { type, elements, listMembers } = node;
    const variablesReference = elements || listMembers ? this.#nodes.push({ node, thread }) : 0;
    return { type, variablesReference, indexedVariables: this.#supportsPaging ? elements?.count : undefined };
  }

  /** Without `frameId`, the innermost frame of the work-item that stopped. */
  #getEvaluationScope(frameId: number | undefined): { thread: Thread; scope: EvaluationScope } {
    const thread = frameId ? this.#getFrame(frameId).thread : this.getThread(getThreadId(this.#target.currentId));
    const frame = frameId ? this.#getFrame(frameId).frame : thread.frames[0];
    if (!frame) throw new Error("This work-item has not started.");
    return { thread, scope: { machine: thread.machine, item: thread.item, frame } };
  }

  #getFrame(frameId: number): FrameHandle {
    const handle = this.#frames[frameId - 1];
    if (!handle) throw new Error(`There is no stack frame ${frameId} at this stop.`);
    return handle;
  }

  #getNode(variablesReference: number): { node: VariableNode; thread: Thread } {
    const handle = this.#nodes[variablesReference - 1];
    if (!handle) throw new Error(`There is no variable reference ${variablesReference} at this stop.`);
    return handle;
  }
}

/** The elements from `start` up to `end`. With `splitsRanges`, at most `pageSize` nodes, which may be ranges. */
function listElements(
  getElement: (index: number) => VariableNode,
  start: number,
  end: number,
  splitsRanges: boolean,
): VariableNode[] {
  let stride = 1;
  while (splitsRanges && stride * pageSize < end - start) stride *= pageSize;
  return Array.from({ length: Math.ceil((end - start) / stride) }, (_, index) => {
    const first = start + index * stride;
    const last = Math.min(first + stride, end) - 1;
    const listMembers = (): VariableNode[] => listElements(getElement, first, last + 1, true);
    return stride === 1 ? getElement(first) : { name: `[${first}..${last}]`, value: "", listMembers };
  });
}
