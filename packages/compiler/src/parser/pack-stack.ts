import { readNumber } from "../preprocessor/literals.ts";
import type { PragmaToken, Token } from "../preprocessor/token.ts";
import type { Diagnostics } from "../source/diagnostics.ts";

/** Matches the arguments of `#pragma pack`, with `N` for a number and `L` for a label. */
const SYNTAX = /^\((?:N?|show|(?:push|pop)(?:,L)?(?:,N)?)\)$/;

const ALIGNMENTS: readonly number[] = [1, 2, 4, 8, 16];

/** The state of `#pragma pack`, with clang's semantics. */
export class PackStack {
  /** The upper bound on the alignment of a struct's fields, in bytes. */
  maximumAlignment: number = Infinity;
  readonly #entries: { readonly label: string | undefined; readonly maximumAlignment: number }[] = [];
  readonly #diagnostics: Diagnostics;

  constructor(diagnostics: Diagnostics) {
    this.#diagnostics = diagnostics;
  }

  applyPragma(pragma: PragmaToken): void {
    const { args } = pragma;
    const pattern = args.map(({ kind, text }, index) => {
      if (kind === "number") return "N";
      return kind === "identifier" && (index > 1 || text === "N") ? "L" : text;
    });
    if (!SYNTAX.test(pattern.join(""))) {
      const forms = "(), (N), (show), (push[, label][, N]) or (pop[, label][, N])";
      this.#diagnostics.warning(pragma, `expected ${forms} after '#pragma pack' - ignored`);
      return;
    }
    const literal = args[pattern.indexOf("N")];
    const alignment = literal && this.#readAlignment(literal);
    if (literal && !alignment) return;

    const action = args[1]?.text;
    const label = args[pattern.indexOf("L")]?.text;
    if (action === "push") this.#entries.push({ label, maximumAlignment: this.maximumAlignment });
    else if (action === "pop") this.#popEntry(pragma, label);
    else if (action === "show") {
      const value = this.maximumAlignment === Infinity ? "natural alignment" : this.maximumAlignment;
      this.#diagnostics.reportAdvisory(pragma, `value of #pragma pack(show) == ${value}`);
    } else this.maximumAlignment = Infinity;
    if (alignment) this.maximumAlignment = alignment;
  }

  /** Returns undefined after reporting an invalid value. `pack(0)` restores natural alignment. */
  #readAlignment(literal: Token): number | undefined {
    const number = readNumber(literal, this.#diagnostics);
    const value = number?.kind === "integer" ? Number(number.value) : Number.NaN;
    if (value === 0) return Infinity;
    if (ALIGNMENTS.includes(value)) return value;
    this.#diagnostics.warning(literal, "expected #pragma pack parameter to be '1', '2', '4', '8', or '16' - ignored");
    return undefined;
  }

  #popEntry(pragma: PragmaToken, label: string | undefined): void {
    const index = this.#entries.findLastIndex((entry) => label === undefined || entry.label === label);
    const entry = this.#entries[index];
    if (entry) {
      this.maximumAlignment = entry.maximumAlignment;
      this.#entries.length = index;
    } else {
      const reason = label === undefined ? "stack empty" : `no push with the label '${label}'`;
      this.#diagnostics.warning(pragma, `#pragma pack(pop, ...) failed: ${reason}`);
    }
  }
}
