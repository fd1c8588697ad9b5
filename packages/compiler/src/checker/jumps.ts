/** Labels, and the rules for jumps. A jump may leave a statement expression, but not enter one. */
import type { Name } from "../parser/ast.ts";
import type { Span } from "../source/source-file.ts";
import type { Context, FunctionState } from "./context.ts";
import type { Scope } from "./scope.ts";
import type { Label } from "./typed-tree.ts";

/** A `loop-header` is the condition or the step of a loop. */
type Construct = "loop" | "loop-header" | "switch";

/** A function body or a statement expression. */
export class JumpScope {
  readonly #context: Context;
  readonly #state: FunctionState;
  readonly #parent: JumpScope | undefined;
  /** The enclosing constructs in the function, innermost last. */
  readonly #constructs: Construct[];
  /** For each block with `__label__` declarations: the keys of its labels in `FunctionState.labels`, by name. */
  readonly #localLabels: Map<Scope, Map<string, string>>;
  readonly #definedKeys = new Set<string>();
  readonly #gotos: { readonly key: string; readonly span: Span }[] = [];

  constructor(context: Context, state: FunctionState, parent: JumpScope | undefined) {
    this.#context = context;
    this.#state = state;
    this.#parent = parent;
    this.#constructs = parent ? parent.#constructs : [];
    this.#localLabels = parent ? parent.#localLabels : new Map();
  }

  /** Runs `action`, which checks the statements of this scope. */
  run<T>(action: () => T): T {
    this.#context.jumps = this;
    const result = action();
    this.#context.jumps = this.#parent;
    for (const jump of this.#gotos) {
      if (this.#definedKeys.has(jump.key)) continue;
      if (this.#parent) this.#parent.#gotos.push(jump);
      else if (this.#state.labels.get(jump.key)?.isDefined)
        this.#context.reportError(jump.span, "cannot jump into a statement expression");
    }
    return result;
  }

  runInConstruct<T>(construct: Construct, action: () => T): T {
    this.#constructs.push(construct);
    const result = action();
    this.#constructs.pop();
    return result;
  }

  /** Returns false after reporting an error if the statement has no target. */
  checkExit(kind: "break" | "continue", span: Span): boolean {
    const target = this.#constructs.findLast((construct) => kind === "break" || construct !== "switch");
    if (target === "loop-header") {
      const reason = "compilers disagree on which loop it leaves";
      this.#context.reportError(span, `'${kind}' in the condition or step of a loop is not supported: ${reason}`);
    } else if (!target) {
      this.#context.reportError(
        span,
        `'${kind}' statement not in loop ${kind === "break" ? "or switch " : ""}statement`,
      );
    }
    return target === "loop" || target === "switch";
  }

  declareLocalLabel({ text }: Name): void {
    const keys = this.#localLabels.getOrInsertComputed(this.#context.scope, () => new Map());
    keys.set(text, `${text} ${this.#localLabels.size}`);
  }

  resolveLabel(name: Name, isDefinition: boolean): Label {
    const { key, scope } = this.#findLabelKey(name.text);
    const entry = this.#state.labels.getOrInsertComputed(key, () => ({
      label: { name: name.text, span: name.span },
      isDefined: false,
    }));
    if (isDefinition) {
      if (entry.isDefined)
        this.#context.reportRedefinition(name, entry.label.span, `redefinition of label '${name.text}'`);
      entry.isDefined = true;
      entry.label.span = name.span;
      this.#definedKeys.add(key);
    } else this.#gotos.push({ key, span: name.span });
    this.#context.recorder?.recordLabel(name, isDefinition ? "definition" : "read", entry.label, scope.span);
    return entry.label;
  }

  #findLabelKey(name: string): { key: string; scope: Scope } {
    for (let scope: Scope | undefined = this.#context.scope; scope; scope = scope.parent) {
      const key = this.#localLabels.get(scope)?.get(name);
      if (key) return { key, scope };
    }
    return { key: name, scope: this.#state.outermostScope };
  }
}
