import type { Span } from "../source/source-file.ts";
import type { FunctionSymbol, VariableSymbol } from "./typed-tree.ts";
import type { CType, ScalarType, Space, StructType, TypedefTraits } from "./types.ts";

/** A type with its declared qualifiers and attributes. The qualifiers of an array are those of its elements. */
export interface QualifiedType extends TypedefTraits {
  readonly type: CType;
  readonly space: Space | undefined;
  readonly isConst: boolean;
  readonly isVolatile: boolean;
  /** From the `aligned` attribute of a variable or a field, else 1. */
  readonly minimumAlign: number;
}

export type Binding =
  | VariableSymbol
  | { readonly kind: "functions"; readonly overloads: FunctionSymbol[]; readonly span: Span }
  | { readonly kind: "typedef"; readonly qualified: QualifiedType; readonly span: Span }
  | { readonly kind: "enumerator"; readonly type: ScalarType; readonly value: bigint; readonly span: Span };

export interface Tag {
  readonly keyword: "struct" | "union" | "enum";
  readonly type: StructType | ScalarType;
  readonly span: Span;
}

export class Scope {
  readonly parent: Scope | undefined;
  /** Absent for the file's scope. */
  readonly span: Span | undefined;
  #bindings: Map<string, Binding> | undefined;
  #tags: Map<string, Tag> | undefined;

  constructor(parent?: Scope, span?: Span) {
    this.span = span;
    this.parent = parent;
  }

  getOwnBinding(name: string): Binding | undefined {
    return this.#bindings?.get(name);
  }

  lookUp(name: string): Binding | undefined {
    return this.#bindings?.get(name) ?? this.parent?.lookUp(name);
  }

  bind(name: string, binding: Binding): void {
    this.#bindings ??= new Map();
    this.#bindings.set(name, binding);
  }

  getOwnTag(name: string): Tag | undefined {
    return this.#tags?.get(name);
  }

  lookUpTag(name: string): Tag | undefined {
    return this.#tags?.get(name) ?? this.parent?.lookUpTag(name);
  }

  bindTag(name: string, tag: Tag): void {
    this.#tags ??= new Map();
    this.#tags.set(name, tag);
  }

  /** Returns a function that copies this scope without the names that its blocks declare after this call. */
  capture(): () => Scope {
    if (!this.parent) return () => this;
    const restoreParent = this.parent.capture();
    const bindingCount = this.#bindings?.size ?? 0;
    return () => {
      const copy = new Scope(restoreParent(), this.span);
      copy.#bindings = new Map(this.#bindings?.entries().take(bindingCount));
      copy.#tags = new Map(this.#tags);
      return copy;
    };
  }

  /** The types that this scope declares, by tag or typedef. A typedef hides a tag of the same name. */
  getOwnTypes(): Map<string, CType> {
    const types = new Map<string, CType>();
    for (const [name, { type }] of this.#tags ?? []) types.set(name, type);
    for (const [name, binding] of this.#bindings ?? []) {
      if (binding.kind === "typedef") types.set(name, binding.qualified.type);
    }
    return types;
  }

  /** The visible names whose bindings have one of `kinds`, innermost first. */
  listNames(...kinds: Binding["kind"][]): string[] {
    const own = [...(this.#bindings ?? [])].filter(([, binding]) => kinds.includes(binding.kind));
    return [...own.map(([name]) => name), ...(this.parent?.listNames(...kinds) ?? [])];
  }
}
