import type { Attribute, Declarator, Derivation, Name, Parameter, Specifiers, TypeName } from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { parseAssignment } from "./expressions.ts";
import { NO_QUALIFIERS, parseAttributes, parseQualifiers, parseSpecifiers, startsType } from "./specifiers.ts";

type NameRequirement = "required" | "optional" | "abstract";

export function parseTypeName(cursor: Cursor): TypeName {
  const specifiers = parseSpecifiers(cursor);
  if (specifiers.storage) cursor.reportError("type name does not allow storage class to be specified", specifiers.span);
  const declarator = parseDeclarator(cursor, "abstract");
  return { kind: "type-name", specifiers, declarator, span: cursor.getSpanFrom(specifiers.span) };
}

export function isVectorType(cursor: Cursor, { type, attributes }: Specifiers, declarator: Declarator): boolean {
  if (declarator.derivations.length > 0) return false;
  if (type.kind === "named" && cursor.scopes.classifyName(type.name) === "vector-type") return true;
  return attributes.some(isVectorAttribute) || declarator.attributes.some(isVectorAttribute);
}

const isVectorAttribute = ({ name }: Attribute): boolean => name === "ext_vector_type" || name === "vector_size";

export function parseDeclarator(cursor: Cursor, nameRequirement: NameRequirement): Declarator {
  const { token: first, depth } = cursor;
  const attributes = parseAttributes(cursor, []);
  const derivations: Derivation[] = [];
  while (cursor.isAt("*")) {
    cursor.increaseDepth();
    const span = cursor.advance();
    derivations.push({ kind: "pointer", qualifiers: parseQualifiers(cursor, NO_QUALIFIERS, attributes), span });
  }
  let name: Name | undefined;
  let inner: Declarator | undefined;
  if (nameRequirement !== "abstract" && cursor.isName()) name = cursor.parseName();
  else if (
    cursor.isAt("(") &&
    (nameRequirement === "required" || !(cursor.peek(1).text === ")" || startsType(cursor, 1)))
  ) {
    cursor.increaseDepth();
    const open = cursor.advance();
    inner = parseDeclarator(cursor, nameRequirement);
    cursor.expectClosing(")", open);
  } else if (nameRequirement === "required") cursor.fail("expected identifier or '('");
  // Suffixes bind tighter than pointers, and the first of them tightest.
  const pointerCount = derivations.length;
  while (cursor.isAt("[") || cursor.isAt("(")) {
    cursor.increaseDepth();
    derivations.splice(pointerCount, 0, cursor.isAt("[") ? parseArray(cursor) : parseParameters(cursor));
  }
  if (inner) {
    derivations.push(...inner.derivations);
    attributes.push(...inner.attributes);
  }
  parseAttributes(cursor, attributes);
  cursor.depth = depth;
  return {
    name: name ?? inner?.name,
    derivations,
    attributes,
    span: cursor.token === first ? cursor.previous : cursor.getSpanFrom(first),
  };
}

function parseArray(cursor: Cursor): Derivation {
  const open = cursor.advance();
  cursor.accept("static");
  const qualifiers = parseQualifiers(cursor, NO_QUALIFIERS, []);
  cursor.accept("static");
  const size = cursor.isAt("]") ? undefined : parseAssignment(cursor);
  cursor.expectClosing("]", open);
  return { kind: "array", size, qualifiers, span: cursor.getSpanFrom(open) };
}

function parseParameters(cursor: Cursor): Derivation {
  const open = cursor.advance();
  const scope = cursor.scopes.open();
  const parameters: Parameter[] = [];
  let variadic = false;
  if (cursor.isAt("void") && cursor.peek(1).text === ")") cursor.advance();
  if (!cursor.isAt(")")) {
    do {
      variadic = cursor.accept("...");
      if (!variadic) parameters.push(parseParameterOrSkip(cursor));
    } while (!variadic && cursor.accept(","));
  }
  cursor.scopes.close(scope);
  cursor.expectClosing(")", open);
  return { kind: "function", parameters, variadic, span: cursor.getSpanFrom(open) };
}

/** A function with an invalid parameter is still declared, so that its calls cause no further errors. */
function parseParameterOrSkip(cursor: Cursor): Parameter {
  const { index, depth, token: span } = cursor;
  try {
    return parseParameter(cursor);
  } catch (error) {
    cursor.recover(error, depth);
    cursor.skipTo(index, ",", ")", "{");
    const specifiers: Specifiers = {
      type: { kind: "error", span },
      qualifiers: NO_QUALIFIERS,
      storage: undefined,
      inline: false,
      kernel: false,
      attributes: [],
      span,
    };
    return { specifiers, declarator: { name: undefined, derivations: [], attributes: [], span }, span };
  }
}

function parseParameter(cursor: Cursor): Parameter {
  if (cursor.token.kind !== "identifier") cursor.fail("expected parameter declarator");
  const specifiers = parseSpecifiers(cursor);
  const declarator = parseDeclarator(cursor, "optional");
  if (declarator.name) cursor.scopes.declare(declarator.name.text, "value");
  return { specifiers, declarator, span: cursor.getSpanFrom(specifiers.span) };
}
