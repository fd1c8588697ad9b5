/** The requests that set breakpoints. */
import { at } from "@ndrange/compiler";
import type { DebugStatement } from "@ndrange/compiler/debug";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { Breakpoint, type DataWatch, logExpressionPattern } from "../execution/breakpoints.ts";
import type { Debugger } from "../execution/debugger.ts";
import { type ClientCoordinates, getFileKey } from "./coordinates.ts";

type CodeSite = Debugger["launch"]["program"]["debugStatements"][number];

/** A breakpoint at one source position. A macro or a header can put several statements there. */
interface BoundBreakpoint {
  readonly breakpoint: Breakpoint;
  readonly statements: readonly DebugStatement[];
}

export class BreakpointRequests {
  readonly #target: Debugger;
  readonly #coordinates: ClientCoordinates;
  /** By file key, in source order. */
  readonly #sites: Map<string, CodeSite[]>;
  /** By file key, then by the client's description, so that an unchanged breakpoint keeps its hit count. */
  readonly #bound = new Map<string, Map<string, BoundBreakpoint>>();
  #nextId = 1;

  constructor(target: Debugger, coordinates: ClientCoordinates) {
    this.#target = target;
    this.#coordinates = coordinates;
    const keys = new Map<string, string>();
    const sites = target.launch.program.debugStatements.toSorted(
      ({ statement: { location: a } }, { statement: { location: b } }) => a.line - b.line || a.column - b.column,
    );
    this.#sites = Map.groupBy(sites, ({ statement }) => keys.getOrInsertComputed(statement.location.file, getFileKey));
  }

  setBreakpoints({ source, breakpoints = [] }: DebugProtocol.SetBreakpointsArguments): DebugProtocol.Breakpoint[] {
    const fileKey = this.#coordinates.getSourceKey(source);
    const previous = this.#bound.get(fileKey);
    const current = new Map<string, BoundBreakpoint>();
    const results = breakpoints.map((requested) =>
      reportFailure(() => {
        const key = JSON.stringify(requested);
        const bound = previous?.get(key) ?? this.#bindBreakpoint(fileKey, requested);
        current.set(key, bound);
        const { line, column } = this.#coordinates.toClientLocation(at(bound.statements, 0).location);
        return { id: bound.breakpoint.id, verified: true, line, ...(requested.column !== undefined && { column }) };
      }),
    );
    this.#bound.set(fileKey, current);
    this.#target.breakpoints.setLineBreakpoints(
      [...this.#bound.values()]
        .flatMap((file) => [...file.values()])
        .flatMap(({ breakpoint, statements }) => statements.map((statement) => [statement, breakpoint] as const)),
    );
    return results;
  }

  listLocations(range: DebugProtocol.BreakpointLocationsArguments): DebugProtocol.BreakpointLocation[] {
    const { source, line: firstLine, column: firstColumn = 0, endLine = firstLine, endColumn = Infinity } = range;
    const locations = (this.#sites.get(this.#coordinates.getSourceKey(source)) ?? [])
      .map(({ statement }) => this.#coordinates.toClientLocation(statement.location))
      .filter(
        ({ line, column }) =>
          (line - firstLine || column - firstColumn) >= 0 && (line - endLine || column - endColumn) <= 0,
      );
    return [...new Map(locations.map(({ line, column }) => [`${line}:${column}`, { line, column }])).values()];
  }

  /** `watches` has the data ids that this session has issued. */
  setDataBreakpoints(
    { breakpoints }: DebugProtocol.SetDataBreakpointsArguments,
    watches: ReadonlyMap<string, Omit<DataWatch, "accessType">>,
  ): DebugProtocol.Breakpoint[] {
    const dataBreakpoints = new Map<Breakpoint, DataWatch>();
    this.#target.breakpoints.dataBreakpoints = dataBreakpoints;
    return breakpoints.map(({ dataId, accessType = "write", ...options }) =>
      reportFailure(() => {
        const watch = watches.get(dataId);
        if (!watch) throw new Error("This data breakpoint is from another debug session.");
        const breakpoint = new Breakpoint(this.#nextId++, options);
        dataBreakpoints.set(breakpoint, { ...watch, accessType });
        return { id: breakpoint.id, verified: true };
      }),
    );
  }

  /** Binds to the statement that contains the requested column, or else to the line's first. */
  #bindBreakpoint(fileKey: string, requested: DebugProtocol.SourceBreakpoint): BoundBreakpoint {
    const { launch, expressions } = this.#target;
    const { lineShift, columnShift } = this.#coordinates;
    const { line, column = -1, condition, logMessage = "" } = requested;
    const inFile = this.#sites.get(fileKey);
    if (!inFile) throw new Error(`Kernel '${launch.kernel.name}' has no code in this file.`);
    const onLine = inFile.filter(({ statement }) => statement.location.line === line + lineShift);
    const chosen = onLine.findLast(({ statement }) => statement.location.column <= column + columnShift) ?? onLine[0];
    if (!chosen) throw new Error(`No statement of kernel '${launch.kernel.name}' starts on line ${line + lineShift}.`);
    const sites = onLine.filter(({ statement }) => statement.location.column === chosen.statement.location.column);
    for (const site of sites) {
      if (condition) expressions.compile(site, condition, true);
      for (const [, text = ""] of logMessage.matchAll(logExpressionPattern)) expressions.compile(site, text);
    }
    return {
      breakpoint: new Breakpoint(this.#nextId++, requested),
      statements: sites.map(({ statement }) => statement),
    };
  }
}

function reportFailure(bind: () => DebugProtocol.Breakpoint): DebugProtocol.Breakpoint {
  try {
    return bind();
  } catch (error) {
    return { verified: false, reason: "failed", message: (error as Error).message };
  }
}
