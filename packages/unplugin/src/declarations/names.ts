/** Converts C names to valid TypeScript identifiers. */
import reservedIdentifiers, { typeScriptReservedTypes } from "reserved-identifiers";

/** Type operators are not reserved words, but cannot be used as type names. */
const typeOperators = ["abstract", "as", "asserts", "infer", "intrinsic", "keyof", "readonly", "unique"];
/** Names that the generated declarations refer to. */
const referencedNames = ["Uint8Array", "kernels"];

const isIdentifier = (name: string): boolean => /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name);

export function formatPropertyKey(name: string): string {
  return isIdentifier(name) ? name : JSON.stringify(name);
}

/** Allocates unique identifiers, appending underscores on a collision. */
export class NameAllocator {
  readonly #allocated: Set<string>;

  constructor(kind: "types" | "labels") {
    const forTypes = kind === "types" ? [...typeScriptReservedTypes(), ...typeOperators, ...referencedNames] : [];
    this.#allocated = new Set([...reservedIdentifiers(), ...forTypes]);
  }

  allocateName(preferredName: string): string {
    let name = isIdentifier(preferredName) ? preferredName : `_${preferredName.replace(/[^\p{ID_Continue}$]/gu, "")}`;
    while (this.#allocated.has(name)) name += "_";
    this.#allocated.add(name);
    return name;
  }
}
