import { LIMITS } from "../limits.ts";
import type { Span } from "./source-file.ts";

export type Severity = "error" | "warning";

export interface Note {
  readonly message: string;
  readonly span?: Span;
}

/** A fix-it: replacing `span` with `text` corrects the problem. */
export interface Fix {
  readonly span: Span;
  readonly text: string;
}

export interface DiagnosticDetails {
  readonly notes?: readonly Note[];
  /** Further text to underline, such as the operands of an operator. */
  readonly ranges?: readonly Span[];
  readonly fix?: Fix;
}

export interface Diagnostic extends DiagnosticDetails {
  readonly severity: Severity;
  readonly message: string;
  readonly span: Span;
  readonly notes: readonly Note[];
}

export interface DiagnosticOptions {
  /** `-w` */
  readonly suppressWarnings?: boolean;
  /** `-Werror` */
  readonly warningsAsErrors?: boolean;
  /** For an editor's index: errors are only counted, and each stage recovers from incomplete code. */
  readonly isErrorTolerant?: boolean;
}

/** Collects the diagnostics of one build. */
export class Diagnostics {
  readonly list: Diagnostic[] = [];
  errorCount = 0;
  /** Set by a fatal error or by too many errors. Nothing more is recorded, so later stages need not run. */
  stopped: boolean;
  readonly isErrorTolerant: boolean;
  readonly #options: DiagnosticOptions;

  constructor(options: DiagnosticOptions = {}) {
    this.#options = options;
    this.isErrorTolerant = options.isErrorTolerant ?? false;
    this.stopped = this.isErrorTolerant;
  }

  get hasErrors(): boolean {
    return this.errorCount > 0;
  }

  error(span: Span, message: string, details?: DiagnosticDetails): void {
    if (this.errorCount >= LIMITS.errors) this.reportFatal(span, "too many errors emitted, stopping now");
    else this.#addDiagnostic("error", span, message, details);
  }

  warning(span: Span, message: string, details?: DiagnosticDetails): void {
    if (this.#options.warningsAsErrors && !this.#options.suppressWarnings) this.error(span, message, details);
    else this.reportAdvisory(span, message, details);
  }

  /** Reports a warning about valid source, which `-Werror` does not promote to an error. */
  reportAdvisory(span: Span, message: string, details?: DiagnosticDetails): void {
    if (this.#options.suppressWarnings || this.list.length - this.errorCount >= LIMITS.warnings) return;
    this.#addDiagnostic("warning", span, message, details);
  }

  /** Reports an error and suppresses all later diagnostics. */
  reportFatal(span: Span, message: string, details?: DiagnosticDetails): void {
    this.#addDiagnostic("error", span, message, details);
    this.stopped = true;
  }

  /** Adds the diagnostics of another source of the program. */
  append({ list, errorCount, stopped }: Diagnostics): void {
    this.list.push(...list);
    this.errorCount += errorCount;
    this.stopped ||= stopped;
  }

  /** Runs `stage`. If it throws a `FatalError`, records that and returns undefined. */
  runUntilFatal<T>(stage: () => T): T | undefined {
    try {
      return stage();
    } catch (error) {
      if (!(error instanceof FatalError)) throw error;
      this.reportFatal(error.span, error.message);
      return undefined;
    }
  }

  #addDiagnostic(severity: Severity, span: Span, message: string, details?: DiagnosticDetails): void {
    if (this.stopped && !this.isErrorTolerant) return;
    if (severity === "error") this.errorCount++;
    if (!this.isErrorTolerant) this.list.push({ ...details, severity, message, span, notes: details?.notes ?? [] });
  }
}

/** Aborts a stage. See `Diagnostics.runUntilFatal`. */
export class FatalError extends Error {
  readonly span: Span;

  constructor(span: Span, message: string) {
    super(message);
    this.span = span;
  }
}
