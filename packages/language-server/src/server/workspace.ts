import type { SourceFile, Span } from "@ndrange/compiler";
import type { Location, Position } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { SourceAnalysis } from "../analysis/analyze.ts";
import { getUndeclaredName } from "../analysis/suggestions.ts";
import { type Analysis, findSiteInFiles, isError } from "./analysis.ts";
import { type Build, BuildCache, type BuildInputs } from "./builds.ts";
import type { Host } from "./host.ts";
import { findLikelyIncluders, isHeader } from "./includers.ts";
import { computeKernelSites } from "./kernel-sites.ts";
import { convertUriToPath, isAbsolute, toFileUri, toLspRange } from "./locations.ts";

export interface OpenDocument {
  readonly document: TextDocument;
  readonly path: string;
  /** A project or launch file, and not OpenCL C. */
  readonly isJson: boolean;
}

interface Entry extends OpenDocument {
  identity: string;
  /** The main file that it was last compiled as a part of. */
  includer?: string;
  /** The files on disk that seem to include it, once they have been looked for. */
  candidates?: readonly string[];
  latest?: { readonly analysis: Analysis; readonly sourceAnalysis: SourceAnalysis };
}

/** The open documents. Analyses are computed on demand, and cached until a dependency changes. */
export class Workspace {
  rootDirectories: readonly string[] = [];
  /** The sources that the workspace index knows to include a file. */
  findIndexedIncluders: (identity: string) => readonly string[] = () => [];
  readonly builds: BuildCache;
  readonly #host: Host;
  /** Keyed by URI, with the most recently changed last. */
  readonly #entries = new Map<string, Entry>();

  constructor(host: Host, getTarget: BuildInputs["getTarget"]) {
    this.#host = host;
    this.builds = new BuildCache({ host, getTarget, getText: (path) => this.getText(path) });
  }

  /** The directory in which an untitled document resolves headers and its project file. */
  get rootDirectory(): string {
    return this.rootDirectories[0] ?? "/";
  }

  /** The most recently changed first. */
  get documents(): OpenDocument[] {
    return [...this.#entries.values()].reverse();
  }

  /** Never stale. Undefined for a document that is not open OpenCL C, or that the compiler crashed on. */
  getAnalysis(uri: string): Analysis | undefined {
    const entry = this.#entries.get(uri);
    const build = this.getBuild(uri);
    if (!entry || !build?.analysis) return undefined;
    if (entry.latest?.sourceAnalysis === build.analysis) return entry.latest.analysis;
    const { analysis: sourceAnalysis, source, options, overheads } = build;
    const inclusions = build.getInclusions(entry.identity);
    const [file] = inclusions;
    if (!file) return undefined;
    const kernels = computeKernelSites(sourceAnalysis, inclusions, overheads, entry.latest?.analysis);
    const analysis = {
      ...sourceAnalysis,
      uri,
      version: entry.document.version,
      file,
      inclusions,
      source,
      options,
      kernels,
    };
    entry.latest = { analysis, sourceAnalysis };
    return analysis;
  }

  /** The offset in `analysis.file` of a position in its document. */
  getOffset({ uri }: Analysis, position: Position): number {
    const document = this.#entries.get(uri)?.document;
    const byteOrderMarkLength = document?.getText().startsWith("\ufeff") ? 1 : 0;
    return Math.max((document?.offsetAt(position) ?? 0) - byteOrderMarkLength, 0);
  }

  /** An open document's URI exactly as the client sent it. Undefined for text with no file, such as a `-D` option. */
  getUri({ name }: Pick<SourceFile, "name">): string | undefined {
    return isAbsolute(name) ? (this.#findEntry(name)?.document.uri ?? toFileUri(name)) : undefined;
  }

  /** The spelling location of `span`. */
  getLocation(span: Span): Location | undefined {
    const uri = this.getUri(span.file);
    return uri ? { uri, range: toLspRange(span) } : undefined;
  }

  /** An open document's text, else the file's. */
  getText(path: string): string | undefined {
    return this.getOpenText(path) ?? this.#host.readFile(path);
  }

  getOpenText(path: string): string | undefined {
    return this.#findEntry(path)?.document.getText();
  }

  /** The texts of the open sources, by file identity. */
  getOpenTexts(): Map<string, string> {
    const sources = [...this.#entries.values()].filter(({ isJson }) => !isJson).reverse();
    return new Map(sources.map(({ identity, document }) => [identity, document.getText()]));
  }

  /** Undefined for a document that is not open. */
  getVersion(uri: string): number | undefined {
    return this.#entries.get(uri)?.document.version;
  }

  /** A header uses the build of an includer. So does any other file that has fewer errors there than standalone. */
  getBuild(uri: string): Build | undefined {
    const entry = this.#entries.get(uri);
    if (!entry || entry.isJson) return undefined;
    if (isHeader(entry.path)) return this.#findIncluderBuild(entry) ?? this.builds.getBuild(entry.path);
    const standalone = this.builds.getBuild(entry.path);
    const includer = standalone.analysis?.diagnostics.some(getUndeclaredName)
      ? this.#findIncluderBuild(entry)
      : undefined;
    return includer && countErrors(includer, entry) < countErrors(standalone, entry) ? includer : standalone;
  }

  /** Registers a document that was opened or edited. */
  updateDocument(document: TextDocument): void {
    const { uri, languageId } = document;
    const path = convertUriToPath(uri, this.rootDirectory);
    const isJson = languageId.startsWith("json") || path.endsWith(".json");
    const entry = this.#entries.get(uri) ?? { document, path, isJson, identity: this.#host.getFileIdentity(path) };
    this.#entries.delete(uri);
    this.#entries.set(uri, entry);
    if (!isJson) this.builds.invalidate(path);
  }

  closeDocument(uri: string): void {
    const entry = this.#entries.get(uri);
    this.#entries.delete(uri);
    if (entry) this.handleDiskChange(entry.path);
  }

  handleDiskChange(path: string): void {
    this.builds.invalidate(path);
    for (const entry of this.#entries.values()) {
      entry.candidates = undefined;
      entry.identity = this.#host.getFileIdentity(entry.path);
    }
  }

  /** Drops the builds that no document needs. */
  evictUnusedBuilds(): void {
    const needed = [...this.#entries.values()].flatMap((each) => [
      each.path,
      each.includer ?? [],
      each.candidates ?? [],
    ]);
    this.builds.retainOnly(new Set(needed.flat()));
  }

  #findEntry(path: string): Entry | undefined {
    const identity = this.#host.getFileIdentity(path);
    return [...this.#entries.values()].find((entry) => entry.identity === identity);
  }

  /** Prefers an open file to one on disk, and among open files the previous includer. */
  #findIncluderBuild(entry: Entry): Build | undefined {
    const includes = (path: string): boolean => this.builds.getBuild(path).getInclusions(entry.identity).length > 0;
    const open = this.documents.filter((other) => other !== entry && !other.isJson && !isHeader(other.path));
    const paths = open
      .map(({ path }) => path)
      .sort((a, b) => Number(b === entry.includer) - Number(a === entry.includer));
    entry.includer =
      paths.find(includes) ??
      this.#getIncluderCandidates(entry).find(includes) ??
      this.findIndexedIncluders(entry.identity).slice(0, 1).find(includes);
    return entry.includer === undefined ? undefined : this.builds.getBuild(entry.includer);
  }

  #getIncluderCandidates(entry: Entry): readonly string[] {
    entry.candidates ??= findLikelyIncluders(entry.path, this.#host.findNearbySources(entry.path), (path) =>
      this.#host.readFile(path),
    );
    return entry.candidates;
  }
}

function countErrors(build: Build, { identity }: Entry): number {
  const inclusions = build.getInclusions(identity);
  return (
    build.analysis?.diagnostics.filter((each) => isError(each) && findSiteInFiles(inclusions, each.span)).length ?? 0
  );
}
