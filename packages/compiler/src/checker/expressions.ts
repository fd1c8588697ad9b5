import type * as ast from "../parser/ast.ts";
import type { Span } from "../source/source-file.ts";
import { getDeclaredAlignment } from "./alignment.ts";
import { getTypeAlignment } from "./attributes.ts";
import { checkBuiltinCast, checkTypeComparison } from "./builtins/clang/type-operands.ts";
import { getBuiltinSignatures } from "./builtins/signatures.ts";
import { checkCall } from "./calls.ts";
import { checkConditionalOperation } from "./conditional-operator.ts";
import { createBoolConstant, createConstantExpression, evaluateInteger, evaluateLanes } from "./constants.ts";
import { type Context, createErrorExpression, isInvalid, quoteType } from "./context.ts";
import { convertExplicitly, convertImplicitly, convertToNumeric } from "./conversions.ts";
import { resolveTypeName } from "./declarators.ts";
import { selectExpression } from "./generic-selection.ts";
import { checkInitializer, createVectorFromParts } from "./initializers.ts";
import {
  cacheValue,
  checkAddressOf,
  checkAssignable,
  checkDereference,
  checkMemberAccess,
  checkSubscript,
  convertToRvalue,
  createTemporaryLvalue,
  createVariableLvalue,
  isLvalue,
  type Operand,
  requireField,
} from "./lvalues.ts";
import { checkBinaryOperation, checkUnaryOperation } from "./operators.ts";
import { markSizeType, trackCast } from "./size-wrap.ts";
import { checkStatementExpression } from "./statements.ts";
import { createStringVariable, createUnnamedVariable, evaluateStaticData } from "./static-data.ts";
import type { ArithmeticOperator, Expression } from "./typed-tree.ts";
import {
  getCTypeSize,
  getNaturalAlignment,
  getVectorWidth,
  isComplete,
  isNumeric,
  isStructOrUnion,
  type ScalarType,
  scalars,
} from "./types.ts";

export type Syntax<Kind extends ast.Expression["kind"]> = Extract<ast.Expression, { kind: Kind }>;

export function checkValue(context: Context, node: ast.Expression): Expression {
  return convertToRvalue(context, checkOperand(context, node));
}

/** The value of an integer constant expression. Returns undefined after reporting an error. */
export function checkInteger(
  context: Context,
  node: ast.Expression,
  errorMessage = "expression is not an integer constant expression",
): bigint | undefined {
  const value = checkValue(context, node);
  const integer = evaluateInteger(value);
  if (integer === undefined && !isInvalid(value)) context.reportError(node.span, errorMessage);
  return integer;
}

export function checkOperand(context: Context, node: ast.Expression): Operand {
  const { span } = node;
  context.countNode();
  switch (node.kind) {
    case "identifier":
      return checkIdentifier(context, node.name, span);
    case "integer":
      return createConstantExpression(getIntegerLiteralType(node), node.value, span);
    case "float":
      return checkFloatLiteral(context, node);
    case "character":
      return createConstantExpression(scalars.int, BigInt(node.value), span);
    case "string":
      return createVariableLvalue(createStringVariable(node.bytes, span), span);
    case "binary":
      return checkBinaryChain(context, node);
    case "unary":
      return checkUnary(context, node);
    case "postfix":
      return checkIncrement(context, node);
    case "assignment":
      return checkAssignment(context, node);
    case "conditional":
      return checkConditional(context, node);
    case "call":
      return checkCall(context, node);
    case "index":
      return checkSubscript(context, checkOperand(context, node.base), checkOperand(context, node.index), span);
    case "member":
      return checkMember(context, node);
    case "cast":
      return checkCast(context, node);
    case "vector-literal":
      return checkVectorLiteral(context, node);
    case "compound-literal":
      return checkCompoundLiteral(context, node);
    case "type-query":
      return checkTypeQuery(context, node);
    case "generic":
    case "choose":
      return checkOperand(context, selectExpression(context, node));
    case "type-comparison":
      return checkTypeComparison(context, node);
    case "builtin-cast":
      return checkBuiltinCast(context, node);
    case "offsetof":
      return checkOffsetOf(context, node);
    case "block":
      return checkStatementExpression(context, node);
    case "error":
      return createErrorExpression(span);
  }
}

function checkConditional(context: Context, node: Syntax<"conditional">): Expression {
  const { consequent, span } = node;
  const combine = (test: Expression): Expression => {
    const left = consequent ? checkBranch(context, consequent, test, true) : test;
    const right = checkBranch(context, node.alternate, test, false);
    return checkConditionalOperation(context, test, { left, right, span, operatorSpan: span });
  };
  const value = checkValue(context, node.condition);
  if (consequent || isInvalid(value) || !context.function || evaluateLanes(value)) return combine(value);
  // `a ?: b` evaluates `a` once.
  const { declaration, load } = cacheValue(value);
  const result = combine(load);
  return { kind: "statements", statements: [declaration], result, type: result.type, span };
}

/** Checks an operand that is evaluated only when `condition` equals `expected`. */
function checkBranch(context: Context, node: ast.Expression, condition: Expression, expected: boolean): Expression {
  const { reachability } = context;
  const mayRun = reachability.mayEqual(condition, expected);
  return reachability.runConditionally(mayRun, () => context.runInBranch(() => checkValue(context, node)));
}

function checkIdentifier(context: Context, name: string, span: Span): Operand {
  const binding = context.lookUp(name);
  if (binding) context.recorder?.recordUse({ text: name, span }, binding);
  if (binding?.kind === "variable") {
    if (binding.space === "global") context.function?.globalVariables.add(binding);
    const isExternal = binding.storage === "static" && !binding.data;
    if (isExternal && !context.externalUses.has(binding)) context.externalUses.set(binding, span);
    return createVariableLvalue(binding, span);
  }
  if (binding?.kind === "enumerator") return createConstantExpression(binding.type, binding.value, span);
  if (binding?.kind === "typedef")
    return context.reportError(span, `unexpected type name '${name}': expected expression`);
  if (name === "true" || name === "false") return createBoolConstant(name === "true", span);
  if (binding || getBuiltinSignatures(name))
    return context.reportError(span, "taking address of function is not allowed");
  if (context.function && ["__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"].includes(name)) {
    return createVariableLvalue(
      createStringVariable(new TextEncoder().encode(context.function.symbol.name), span),
      span,
    );
  }
  const knownNames = context.scope.listNames("variable", "enumerator");
  return context.reportUnknownName({ text: name, span }, `use of undeclared identifier '${name}'`, knownNames);
}

function getIntegerLiteralType({ value, decimal, unsigned, long }: ast.IntegerLiteral): ScalarType {
  if (!long && !unsigned && value <= 0x7fff_ffffn) return scalars.int;
  if (!long && (unsigned || !decimal) && value <= 0xffff_ffffn) return scalars.uint;
  return unsigned || value > 0x7fff_ffff_ffff_ffffn ? scalars.ulong : scalars.long;
}

function checkFloatLiteral(context: Context, { value, suffix, span }: ast.FloatLiteral): Expression {
  if (suffix === "h") return createConstantExpression(scalars.half, Math.f16round(value), span);
  if (suffix !== "f" && context.language.hasDoubleLiterals)
    return createConstantExpression(scalars.double, value, span);
  return createConstantExpression(scalars.float, Math.fround(value), span);
}

const comparisons: readonly ast.BinaryOperator[] = ["==", "!=", "<", "<=", ">", ">="];

function checkBinaryChain(context: Context, last: Syntax<"binary">): Expression {
  const links: Syntax<"binary">[] = [];
  let first: ast.Expression = last;
  for (; first.kind === "binary"; first = first.left) links.push(first);
  // A conversion wraps each comparison, so later stages traverse a chain of comparisons recursively, not iteratively.
  const length = links.reduce((sum, { operator }) => sum + (comparisons.includes(operator) ? 4 : 1), 0);
  context.extendChain(length, last.span);
  let left = checkValue(context, first);
  for (const { operator, right, span, operatorSpan } of links.reverse()) {
    const isBranch = operator === "&&" || operator === "||";
    const value = isBranch ? checkBranch(context, right, left, operator === "&&") : checkValue(context, right);
    left = checkBinaryOperation(context, operator, { left, right: value, span, operatorSpan });
  }
  context.extendChain(-length, last.span);
  return left;
}

function checkUnary(context: Context, node: Syntax<"unary">): Operand {
  const { operator, operand, span } = node;
  switch (operator) {
    case "&":
      return checkAddressOf(context, checkOperand(context, operand), span);
    case "*":
      return checkDereference(context, checkValue(context, operand), span);
    case "++":
    case "--":
      return checkIncrement(context, node);
    default:
      return checkUnaryOperation(context, operator, checkValue(context, operand), span);
  }
}

function checkIncrement(context: Context, node: Syntax<"unary" | "postfix">): Expression {
  const { span } = node;
  const target = checkOperand(context, node.operand);
  const operator = node.operator === "++" ? "+" : "-";
  return checkUpdate(context, target, operator, createConstantExpression(scalars.int, 1n, span), node);
}

function checkAssignment(context: Context, node: Syntax<"assignment">): Expression {
  const target = checkOperand(context, node.target);
  const source = checkValue(context, node.value);
  if (node.operator) return checkUpdate(context, target, node.operator, source, node);
  const lvalue = checkAssignable(context, target);
  if (!lvalue) return createErrorExpression(node.span);
  const value = convertImplicitly(context, source, lvalue.type, "assigning");
  return { kind: "assign", lvalue, value, type: lvalue.type, span: node.span };
}

function checkUpdate(
  context: Context,
  target: Operand,
  operator: ArithmeticOperator,
  right: Expression,
  node: Syntax<"unary" | "postfix" | "assignment">,
): Expression {
  const { span } = node;
  const lvalue = checkAssignable(context, target);
  if (!lvalue) return createErrorExpression(span);
  const { type } = lvalue;
  const left: Expression = { kind: "current", type, span: lvalue.span };
  const operatorSpan = node.kind === "assignment" ? node.operatorSpan : span;
  const result = checkBinaryOperation(context, operator, { left, right, span, operatorSpan });
  const value = convertImplicitly(context, result, type, "assigning");
  return { kind: "update", lvalue, value, yieldsOld: node.kind === "postfix", type, span };
}

function checkMember(context: Context, node: Syntax<"member">): Operand {
  const base = checkOperand(context, node.base);
  context.recorder?.accesses.push({ span: node.member.span, type: base.type });
  const isPointer = base.type.kind === "pointer" || (node.arrow && base.type.kind === "array");
  if (node.arrow !== isPointer && !isInvalid(base)) {
    const [description, text] = isPointer ? ["a pointer", "->"] : ["not a pointer", "."];
    const message = `member reference type ${quoteType(base.type)} is ${description}; did you mean to use '${text}'?`;
    return context.reportError(node.member.span, message, { fix: { span: node.operatorSpan, text } });
  }
  if (!node.arrow || isInvalid(base)) return checkMemberAccess(context, base, node.member, node.span);
  return checkMemberAccess(
    context,
    checkDereference(context, convertToRvalue(context, base), base.span),
    node.member,
    node.span,
  );
}

function checkCast(context: Context, node: Syntax<"cast">): Expression {
  const operand = checkValue(context, node.operand);
  const { type, isSizeType } = resolveTypeName(context, node.type);
  return trackCast(convertExplicitly(context, operand, type, node.span), operand, isSizeType);
}

function checkVectorLiteral(context: Context, { type: name, elements, span }: Syntax<"vector-literal">): Expression {
  const { type } = resolveTypeName(context, name);
  const parts = elements.map((element) => checkValue(context, element));
  const [first] = parts;
  if (type.kind !== "vector" || !first) return createErrorExpression(span);
  if (parts.length > 1) return createVectorFromParts(context, parts, type, span);
  return first.type.kind === "scalar" ? convertToNumeric(first, type) : convertExplicitly(context, first, type, span);
}

function checkCompoundLiteral(context: Context, node: Syntax<"compound-literal">): Operand {
  const { span } = node;
  const declared = resolveTypeName(context, node.type);
  if (declared.type.kind !== "array" && !isComplete(declared.type)) {
    return context.reportError(span, `variable has incomplete type ${quoteType(declared.type)}`);
  }
  const isStatic = !context.function || declared.space === "constant";
  const { type, initializer } = checkInitializer(context, declared.type, node.initializer, isStatic);
  if (!isStatic) {
    return { ...createTemporaryLvalue(type, initializer, span), isConst: declared.isConst };
  }
  return createVariableLvalue(
    createUnnamedVariable("literal", type, span, evaluateStaticData(context, type, initializer)),
    span,
  );
}

/** Checks `node` for its type only: it is treated as unreachable, and its callees are not recorded. */
export function checkUnevaluated(context: Context, node: ast.Expression): Operand {
  const outer = context.function;
  context.function = outer && { ...outer, callees: new Map() };
  const operand = context.reachability.runConditionally(false, () => checkOperand(context, node));
  context.function = outer;
  return operand;
}

function checkTypeQuery(context: Context, { operator, operand, span }: Syntax<"type-query">): Expression {
  const subject = operand.kind === "type-name" ? resolveTypeName(context, operand) : checkUnevaluated(context, operand);
  const { type } = subject;
  if (type.kind === "error") return createErrorExpression(span);
  if (operator === "vec_step") {
    if (isNumeric(type))
      return createConstantExpression(scalars.int, BigInt(getVectorWidth(type) === 3 ? 4 : getVectorWidth(type)), span);
    return context.reportError(span, `'vec_step' requires built-in scalar or vector type, ${quoteType(type)} invalid`);
  }
  if (!isComplete(type)) {
    return context.reportError(span, `invalid application of '${operator}' to an incomplete type ${quoteType(type)}`);
  }
  if (operator === "sizeof")
    return markSizeType(createConstantExpression(scalars.uint, BigInt(getCTypeSize(type)), span));
  if (!("kind" in subject)) return createConstantExpression(scalars.uint, BigInt(getTypeAlignment(subject)), span);
  return createConstantExpression(
    scalars.uint,
    BigInt(isLvalue(subject) ? getDeclaredAlignment(subject) : getNaturalAlignment(type)),
    span,
  );
}

function checkOffsetOf(context: Context, { type: name, path, span }: Syntax<"offsetof">): Expression {
  let { type } = resolveTypeName(context, name);
  let offset = 0;
  for (const step of path) {
    if (step.kind === "field" && isStructOrUnion(type)) {
      const fields = requireField(context, type, step.name);
      if (!fields) return createErrorExpression(span);
      for (const field of fields) [type, offset] = [field.type, offset + field.offset];
    } else if (step.kind === "index" && type.kind === "array") {
      type = type.element;
      offset += Number(checkInteger(context, step.index) ?? 0) * getCTypeSize(type);
    } else {
      return isInvalid({ type })
        ? createErrorExpression(span)
        : context.reportError(step.span, `offsetof cannot look into ${quoteType(type)}`);
    }
  }
  return createConstantExpression(scalars.uint, BigInt(offset >>> 0), span);
}
