/** The hover that reports gathers and masked branches on the CPU. */
import type { Remark } from "@ndrange/backend-cpu";
import type { CompileResult } from "@ndrange/compiler";
import type { KernelExplanation } from "../analysis/explain.ts";
import { escapeInlineMarkdown } from "../navigation/describe/markdown.ts";
import type { Analysis } from "../server/analysis.ts";
import type { Host } from "../server/host.ts";
import { getBaseName } from "../server/locations.ts";
import type { HoverPart } from "./hover-part.ts";

/** A result that arrives after the timeout is cached for the next hover. */
const timeoutMilliseconds = 1000;
const maxRemarkCount = 12;
const branchKeywords = new Set(["if", "else", "for", "while", "do", "switch"]);

type PendingExplanation = Promise<KernelExplanation | undefined>;

export class VectorizationHover {
  readonly #host: Host;
  readonly #cache = new WeakMap<CompileResult, Map<string, PendingExplanation>>();
  /** The host runs one job at a time. A new job aborts the previous one. */
  #lastJob: { readonly completion: Promise<unknown>; readonly controller: AbortController } | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  /** On a kernel's name, on an array or pointer that it indexes, and on the keyword of a branch or loop. */
  async getHoverAt(analysis: Analysis, offset: number): Promise<HoverPart | undefined> {
    const { file, kernels, result } = analysis;
    const site = kernels.find(({ span }) => span.file === file && span.start <= offset && offset <= span.end);
    const before = /\w*$/.exec(file.text.slice(Math.max(0, offset - 256), offset))?.[0] ?? "";
    const [, word, access] = /^(\w+)\s*(\[|->)?/.exec(file.text.slice(offset - before.length, offset + 256)) ?? [];
    if (!site || !word || !result.kernels) return undefined;
    const span = file.createSpan(offset - before.length, offset - before.length + word.length);
    const isName = span.start === site.nameSpan.start;
    if (!isName && !access && !branchKeywords.has(word)) return undefined;

    const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, timeoutMilliseconds));
    const explanation = await Promise.race([this.#explain(analysis, site.name), timeout]);
    if (!explanation) return undefined;
    const cursorLocation = file.getLocation(span.start);
    if (isName) return { span, markdown: summarizeExplanation(explanation, cursorLocation.file) };
    const remarks = explanation.remarks.filter(
      ({ location, variable }) =>
        location.file === cursorLocation.file &&
        location.line === cursorLocation.line &&
        variable === (access ? word : undefined),
    );
    const lines = new Set(remarks.map(({ message }) => `On \`cpu\`, ${escapeInlineMarkdown(message)}.`));
    return lines.size > 0 ? { span, markdown: [...lines].join("\n\n") } : undefined;
  }

  #explain({ result, source, options }: Analysis, kernel: string): PendingExplanation {
    const byKernel = this.#cache.getOrInsertComputed(result, () => new Map<string, PendingExplanation>());
    const cached = byKernel.get(kernel);
    if (cached) return cached;

    const headers = result.preprocessed.files.slice(1).map(({ name, text }) => [name, text]);
    const job = {
      source,
      name: options.name ?? "",
      options: options.options,
      files: Object.fromEntries(headers),
      kernel,
    };
    const controller = new AbortController();
    this.#lastJob?.controller.abort();
    const pending = Promise.resolve(this.#lastJob?.completion)
      .then(() => (controller.signal.aborted ? Promise.reject() : this.#host.explain(job, controller.signal)))
      .catch(() => void byKernel.delete(kernel));
    this.#lastJob = { completion: pending, controller };
    byKernel.set(kernel, pending);
    return pending;
  }
}

function summarizeExplanation({ summary, remarks }: KernelExplanation, file: string): string {
  const formatRemark = ({ location, message }: Remark): string => {
    const position =
      location.file === file ? `line ${location.line}` : `${getBaseName(location.file)}:${location.line}`;
    return `- ${escapeInlineMarkdown(`${position}: ${message}`)}`;
  };
  const items = [...new Set(remarks.map(formatRemark))];
  const rest = items.length > maxRemarkCount ? ["- `ndrange check --explain` lists the rest"] : [];
  return [`On \`cpu\` it ${summary}.`, "", ...items.slice(0, maxRemarkCount), ...rest].join("\n").trimEnd();
}
