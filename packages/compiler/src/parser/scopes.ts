/** The syntactic category of a name. Vector types are distinct because `(T)(a, b)` parses differently for them. */
export type NameKind = "value" | "type" | "vector-type" | "undeclared";

const VECTOR_NAME = /^(?:u?(?:char|short|int|long)|half|float|double)(?:2|3|4|8|16)$/;

/** The ordinary identifiers in scope: one table, with an undo log that is replayed when a scope closes. */
export class Scopes {
  readonly #kinds = new Map<string, NameKind>();
  readonly #shadowed: [name: string, kind: NameKind][] = [];
  readonly #isBuiltinType: (name: string) => boolean;

  constructor(isBuiltinType: (name: string) => boolean) {
    this.#isBuiltinType = isBuiltinType;
  }

  classifyName(name: string): NameKind {
    const cached = this.#kinds.get(name);
    if (cached) return cached;
    const kind = !this.#isBuiltinType(name) ? "undeclared" : VECTOR_NAME.test(name) ? "vector-type" : "type";
    this.#kinds.set(name, kind);
    return kind;
  }

  isType(name: string): boolean {
    const kind = this.classifyName(name);
    return kind === "type" || kind === "vector-type";
  }

  declare(name: string, kind: NameKind): void {
    this.#shadowed.push([name, this.classifyName(name)]);
    this.#kinds.set(name, kind);
  }

  /** Returns the mark to pass to `close`, which also closes any nested scope that is still open. */
  open(): number {
    return this.#shadowed.length;
  }

  close(mark: number): void {
    if (this.#shadowed.length === mark) return;
    for (const [name, kind] of this.#shadowed.splice(mark).reverse()) this.#kinds.set(name, kind);
  }
}
