import { LIMITS } from "../limits.ts";
import { type Diagnostics, FatalError } from "../source/diagnostics.ts";
import { getEndSpan, type Span } from "../source/source-file.ts";
import { readCharacter, readNumber } from "./literals.ts";
import { createTokenAt, getPrecedence, type Token } from "./token.ts";

/** All `#if` arithmetic is done in 64 bits. */
interface Value {
  readonly value: bigint;
  readonly unsigned: boolean;
}

const wrapTo64Bits = (value: bigint, unsigned: boolean): Value => ({
  value: unsigned ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value),
  unsigned,
});
const createBooleanValue = (isTrue: boolean): Value => ({ value: isTrue ? 1n : 0n, unsigned: false });

/** Evaluates the expanded tokens of one `#if` or `#elif`. An invalid condition is reported once, and is false. */
export class ConditionEvaluator {
  readonly #tokens: readonly Token[];
  readonly #end: Token;
  readonly #hasInclude: (operand: readonly Token[], operator: Token) => boolean;
  readonly #diagnostics: Diagnostics;
  #index = 0;
  #depth = 0;
  #failed = false;

  constructor(
    directive: Token,
    tokens: readonly Token[],
    hasInclude: (operand: readonly Token[], operator: Token) => boolean,
    diagnostics: Diagnostics,
  ) {
    this.#tokens = tokens;
    this.#end = createTokenAt(getEndSpan(tokens.at(-1) ?? directive), "end", "");
    this.#hasInclude = hasInclude;
    this.#diagnostics = diagnostics;
  }

  evaluate(): boolean {
    const { value } = this.#evaluateList(true);
    if (this.#token !== this.#end)
      this.#fail(this.#token, "token is not a valid binary operator in a preprocessor subexpression");
    return value !== 0n && !this.#failed;
  }

  get #token(): Token {
    return this.#tokens[this.#index] ?? this.#end;
  }

  #fail(span: Span, message?: string): Value {
    if (!this.#failed && message) this.#diagnostics.error(span, message);
    this.#failed = true;
    this.#index = this.#tokens.length;
    return createBooleanValue(false);
  }

  #expect(text: string): void {
    if (this.#token.text === text) this.#index++;
    else this.#fail(this.#token, `expected '${text}' in preprocessor expression`);
  }

  #evaluateNested(read: () => Value): Value {
    if (++this.#depth > LIMITS.nesting)
      throw new FatalError(this.#token, `nesting exceeds the limit of ${LIMITS.nesting} levels`);
    const value = read();
    this.#depth--;
    return value;
  }

  #evaluateList(isEvaluated: boolean): Value {
    for (; ; this.#index++) {
      const value = this.#evaluateConditional(isEvaluated);
      if (this.#token.text !== ",") return value;
    }
  }

  /** `isEvaluated` is false in a short-circuited operand, where division by zero is not an error. */
  #evaluateConditional(isEvaluated: boolean): Value {
    const condition = this.#evaluateBinary(1, isEvaluated);
    if (this.#token.text !== "?") return condition;
    this.#index++;
    const isTrue = condition.value !== 0n;
    const consequent = this.#evaluateNested(() => this.#evaluateConditional(isEvaluated && isTrue));
    this.#expect(":");
    const alternate = this.#evaluateNested(() => this.#evaluateConditional(isEvaluated && !isTrue));
    return wrapTo64Bits((isTrue ? consequent : alternate).value, consequent.unsigned || alternate.unsigned);
  }

  #evaluateBinary(minimumPrecedence: number, isEvaluated: boolean): Value {
    let left = this.#evaluateUnary(isEvaluated);
    while (getPrecedence(this.#token.text) >= minimumPrecedence) {
      const operator = this.#token;
      this.#index++;
      const isShortCircuited = operator.text === (left.value === 0n ? "&&" : "||");
      const right = this.#evaluateBinary(getPrecedence(operator.text) + 1, isEvaluated && !isShortCircuited);
      if (right.value !== 0n || (operator.text !== "/" && operator.text !== "%"))
        left = applyOperator(operator.text, left, right);
      else if (isEvaluated) return this.#fail(operator, "division by zero in preprocessor expression");
    }
    return left;
  }

  #evaluateUnary(isEvaluated: boolean): Value {
    const token = this.#token;
    this.#index++;
    if (token.kind === "number") return this.#evaluateNumber(token);
    if (token.kind === "character") return wrapTo64Bits(BigInt(readCharacter(token, this.#diagnostics)), false);
    if (token.kind === "identifier") return this.#evaluateIdentifier(token);
    if (token.text === "(") {
      const inner = this.#evaluateNested(() => this.#evaluateList(isEvaluated));
      this.#expect(")");
      return inner;
    }
    if (!["+", "-", "~", "!"].includes(token.text))
      return this.#fail(token, "expected value in preprocessor expression");
    const { value, unsigned } = this.#evaluateNested(() => this.#evaluateUnary(isEvaluated));
    if (token.text === "!") return createBooleanValue(value === 0n);
    return wrapTo64Bits(token.text === "-" ? -value : token.text === "~" ? ~value : value, unsigned);
  }

  #evaluateNumber(token: Token): Value {
    const literal = readNumber(token, this.#diagnostics);
    if (literal?.kind === "integer") return wrapTo64Bits(literal.value, literal.unsigned || literal.value >= 2n ** 63n);
    return this.#fail(token, literal && "floating point literal in preprocessor expression");
  }

  #evaluateIdentifier(token: Token): Value {
    const following = this.#token.text;
    if (following !== "(") return createBooleanValue(token.text === "true");
    if (token.text !== "__has_include" && token.text !== "__has_include_next")
      return this.#fail(token, `function-like macro '${token.text}' is not defined`);
    const start = ++this.#index;
    while (this.#token !== this.#end && this.#token.text !== ")") this.#index++;
    const found = this.#hasInclude(this.#tokens.slice(start, this.#index), token);
    this.#expect(")");
    return createBooleanValue(found);
  }
}

function applyOperator(operator: string, left: Value, right: Value): Value {
  const unsigned = left.unsigned || right.unsigned;
  const a = wrapTo64Bits(left.value, unsigned).value;
  const b = wrapTo64Bits(right.value, unsigned).value;
  const shift = right.value < 0n || right.value > 64n ? 64n : right.value;
  switch (operator) {
    case "*":
      return wrapTo64Bits(a * b, unsigned);
    case "/":
      return wrapTo64Bits(a / b, unsigned);
    case "%":
      return wrapTo64Bits(a % b, unsigned);
    case "+":
      return wrapTo64Bits(a + b, unsigned);
    case "-":
      return wrapTo64Bits(a - b, unsigned);
    case "&":
      return wrapTo64Bits(a & b, unsigned);
    case "^":
      return wrapTo64Bits(a ^ b, unsigned);
    case "|":
      return wrapTo64Bits(a | b, unsigned);
    case "<<":
      return wrapTo64Bits(left.value << shift, left.unsigned);
    case ">>":
      return wrapTo64Bits(left.value >> shift, left.unsigned);
    case "<":
      return createBooleanValue(a < b);
    case ">":
      return createBooleanValue(a > b);
    case "<=":
      return createBooleanValue(a <= b);
    case ">=":
      return createBooleanValue(a >= b);
    case "==":
      return createBooleanValue(a === b);
    case "!=":
      return createBooleanValue(a !== b);
    case "&&":
      return createBooleanValue(a !== 0n && b !== 0n);
    default:
      return createBooleanValue(a !== 0n || b !== 0n);
  }
}
