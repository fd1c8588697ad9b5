import type { Recorder } from "../editor/recorder.ts";
import type { SourceFile, Span } from "../source/source-file.ts";
import type { Macro } from "./macro.ts";
import type { Token } from "./token.ts";

/** `-D name=value`, or `-U name` when there is no value. The name may carry parameters: `SQ(x)`. */
export interface MacroOption {
  readonly name: string;
  readonly value: string | undefined;
}

export interface IncludeOptions {
  /** Texts by path, searched before `readFile`. */
  readonly files?: Readonly<Record<string, string>>;
  /** The text at a path, or undefined where there is no such file. */
  readonly readFile?: (path: string) => string | undefined;
  readonly includePaths?: readonly string[];
}

export interface PreprocessOptions extends IncludeOptions {
  readonly defines?: readonly MacroOption[];
  /**
   * Returns the definition of a predefined macro: a body ("120"), or parameters and a body for a function-like macro.
   * It is called once per name, at first use.
   */
  readonly predefined?: (name: string) => string | { parameters: readonly string[]; body: string } | undefined;
  /** Evaluates an operator of `FEATURE_TESTS`, such as `__has_builtin(name)`. By default each is false. */
  readonly testFeature?: (operator: string, name: string) => boolean;
  readonly recorder?: Recorder;
}

export interface Preprocessed {
  /** Ends with a token of kind "end". */
  readonly tokens: readonly Token[];
  /** Every file read, the main one first. */
  readonly files: readonly SourceFile[];
  /** The lines that conditional directives excluded. */
  readonly inactive: readonly Span[];
  /** Every `#define` and `-D`, in order. */
  readonly macros: readonly Macro[];
}
