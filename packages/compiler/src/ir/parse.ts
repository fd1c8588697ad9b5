import { argumentBufferObject } from "../argument-buffer.ts";
import { at } from "../arrays.ts";
import type {
  Access,
  AddressSpace,
  AtomicOpcode,
  Axis,
  Barrier,
  Binding,
  Instruction,
  MemoryObject,
  Procedure,
  Region,
  Type,
  Value,
  Variable,
  WorkItemId,
} from "./nodes.ts";
import { type Opcode, signatures } from "./opcodes.ts";
import { TokenReader } from "./token-reader.ts";
import { bool, createAddress, createBinding, createConstant, createUndefined, createWorkItemId } from "./values.ts";
import { getResults } from "./walk.ts";

/**
 * Reads the text that `printProcedure` writes, and returns its first procedure. A value may have any name after its
 * `%`, and `;` starts a comment. Throws a `SyntaxError` for malformed text; `validate` checks types and scopes.
 */
export function parseProcedure(text: string): Procedure {
  return new Parser(text).parse();
}

const types: readonly Type[] = ["bool", "i32", "i64", "f32", "f64", "ptr"];
const spaces: readonly AddressSpace[] = ["private", "local", "global", "constant"];
const atomicPattern = /^atomic\.(load|exchange|compareExchange|add|sub|and|or|xor|[su]min|[su]max)$/;
const integerPattern = /^(-?\d+)(_i64)?$/;
const floatPattern = /^(-?(?:\d+(?:\.\d+)?(?:e[+-]?\d+)?|Infinity)|NaN)_(f32|f64)$/;

/** Removes the sigil, and the suffix that made the name unique. */
const getBaseName = (token: string): string => token.replace(/^[@$]|\.\d+$/g, "");

interface Declaration {
  readonly name: string;
  readonly type: Type;
}

class Parser {
  private readonly reader: TokenReader;
  private readonly objects = new Map([[`@${argumentBufferObject.name}`, argumentBufferObject]]);
  private readonly variables = new Map<string, Variable>();
  /** A call may precede its callee, so each starts as a placeholder that its definition fills in. */
  private readonly procedures = new Map<string, Procedure>();
  private readonly definedProcedures = new Set<string>();
  private readonly values = new Map<string, Value>();

  constructor(text: string) {
    this.reader = new TokenReader(text);
  }

  parse(): Procedure {
    const { reader } = this;
    while (reader.accept("object")) this.parseObject();
    do this.parseProcedure();
    while (reader.peek() !== "");
    for (const name of this.procedures.keys())
      if (!this.definedProcedures.has(name)) reader.fail(`procedure ${name} is not defined`);
    return at([...this.procedures.values()], 0);
  }

  private parseObject(): void {
    const { reader } = this;
    const name = reader.readMatch(/^@/, "an object's name");
    if (this.objects.has(name)) reader.fail(`${name} is defined twice`);
    reader.expect(":");
    const space = reader.readChoice(spaces);
    reader.expect(",", "align");
    let object: MemoryObject = { name: getBaseName(name), space, align: reader.readInteger() };
    while (reader.accept(",")) {
      const key = reader.readChoice(["size", "slot", "contents"]);
      object = { ...object, [key]: key === "contents" ? this.parseBytes() : reader.readInteger() };
    }
    reader.expect("\n");
    this.objects.set(name, object);
  }

  private parseBytes(): Uint8Array {
    const digits = this.reader.readMatch(/^"(?:[\da-f]{2})*"$/, "hexadecimal bytes").slice(1, -1);
    return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  }

  private parseProcedure(): void {
    const { reader } = this;
    reader.expect("procedure");
    const name = reader.read();
    if (this.definedProcedures.has(name)) reader.fail(`procedure ${name} is defined twice`);
    this.definedProcedures.add(name);
    const procedure = this.getProcedure(name);
    this.values.clear();
    reader.expect("(");
    const parameters = reader.readList(")", () => this.bind(this.parseDeclaration()));
    if (reader.accept("library")) Object.assign(procedure, { isLibrary: true });
    if (reader.accept("outlined")) Object.assign(procedure, { isOutlined: true });
    if (reader.accept("specialized")) {
      reader.expect("(");
      Object.assign(procedure, { specializedOn: reader.readList(")", () => reader.readInteger()) });
    }
    Object.assign(procedure, { parameters, body: this.parseRegion("return") });
    reader.expect("\n");
  }

  private getProcedure(name: string): Procedure {
    const placeholder = { name: getBaseName(name), parameters: [], body: { instructions: [], yields: [] } };
    const procedure = this.procedures.get(name) ?? placeholder;
    this.procedures.set(name, procedure);
    return procedure;
  }

  /** `keywords` introduce the region's yields. */
  private parseRegion(...keywords: readonly string[]): Region {
    const { reader } = this;
    reader.expect("{", "\n");
    const instructions: Instruction[] = [];
    while (reader.peek() !== "}" && reader.peek() !== keywords[0]) instructions.push(this.parseStatement());
    if (reader.accept("}")) return { instructions, yields: [] };
    reader.expect(...keywords);
    const yields = reader.readList("\n", () => this.parseValue());
    reader.expect("}");
    return { instructions, yields };
  }

  private parseStatement(): Instruction {
    const { reader } = this;
    const declarations = reader.peek().startsWith("%") ? reader.readList("=", () => this.parseDeclaration()) : [];
    const instruction = this.parseInstruction(declarations.map(({ type }) => type));
    reader.expect("\n");
    const results = getResults(instruction);
    if (results.length !== declarations.length)
      reader.fail(`the instruction has ${results.length} results, but ${declarations.length} are declared`);
    for (const [index, { name }] of declarations.entries()) this.define(name, at(results, index));
    return instruction;
  }

  private parseInstruction(resultTypes: readonly Type[]): Instruction {
    const { reader } = this;
    const keyword = reader.read();
    const getType = (): Type => resultTypes[0] ?? reader.fail(`${keyword} needs a result`);
    const results = resultTypes.map(createBinding);
    const parseFences = (): Barrier["fences"] => ({ local: reader.accept("local"), global: reader.accept("global") });
    switch (keyword) {
      case "load":
        return { kind: "load", type: getType(), access: this.parseAccess() };
      case "broadcast":
        return { kind: "load", type: getType(), access: this.parseAccess(), broadcast: true };
      case "store":
        return { kind: "store", access: this.parseAccess(), value: this.parseValueAfter(",") };
      case "barrier":
        return { kind: "barrier", fences: parseFences() };
      case "subGroup.barrier":
        return { kind: "subGroup", type: "i32", opcode: "barrier", operands: [], fences: parseFences() };
      case "subGroup.size":
        return { kind: "subGroup", type: "i32", opcode: "size", operands: [] };
      case "subGroup.ballot":
        return { kind: "subGroup", type: "i32", opcode: "ballot", operands: [this.parseValue()] };
      case "subGroup.shuffle": {
        const operands = [this.parseValue(), this.parseValueAfter(",")];
        return { kind: "subGroup", type: "i32", opcode: "shuffle", operands };
      }
      case "memory":
        reader.expect("fence");
        return { kind: "fence" };
      case "declare":
        return { kind: "declare", object: this.getObject(reader.read()) };
      case "check": {
        const [value, limit] = [this.parseValue(), this.parseValueAfter("<")];
        reader.expect(",");
        return { kind: "check", value, limit, failure: { message: reader.readString() } };
      }
      case "get":
        return { kind: "get", type: getType(), variable: this.getVariable(reader.read(), getType()) };
      case "set": {
        const [name, value] = [reader.read(), this.parseValueAfter(",")];
        return { kind: "set", variable: this.getVariable(name, value.type), value };
      }
      case "call": {
        const callee = this.getProcedure(reader.read());
        reader.expect("(");
        return { kind: "call", callee, operands: reader.readList(")", () => this.parseValue()), results };
      }
      case "if": {
        const [condition, consequent] = [this.parseValue(), this.parseRegion("yield")];
        const alternate = reader.accept("else") ? this.parseRegion("yield") : { instructions: [], yields: [] };
        return { kind: "if", condition, consequent, alternate, results };
      }
      case "loop":
        return this.parseLoop(results);
    }
    const atomicOpcode = atomicPattern.exec(keyword)?.[1] as AtomicOpcode | undefined;
    if (atomicOpcode)
      return {
        kind: "atomic",
        type: getType(),
        opcode: atomicOpcode,
        access: this.parseAccess(),
        operands: this.parseRemainingOperands(),
      };
    if (!Object.hasOwn(signatures, keyword)) reader.fail(`unknown instruction ${JSON.stringify(keyword)}`);
    return {
      kind: "operation",
      type: getType(),
      opcode: keyword as Opcode,
      operands: [this.parseValue(), ...this.parseRemainingOperands()],
    };
  }

  private parseLoop(results: readonly Binding[]): Instruction {
    const parseCount = (): number => (this.reader.accept("full") ? Infinity : this.reader.readInteger());
    const unrollHint = this.reader.accept("unroll") ? parseCount() : undefined;
    this.reader.expect("(");
    const state = this.reader.readList(")", () => ({ ...this.parseDeclaration(), initial: this.parseValueAfter("=") }));
    return {
      kind: "loop",
      carried: state.map((declaration) => this.bind(declaration)),
      initial: state.map(({ initial }) => initial),
      head: this.parseRegion("on", "exit", "yield"),
      condition: this.parseValueAfter("while"),
      tail: this.parseRegion("carry"),
      results,
      unrollHint,
    };
  }

  private parseAccess(): Access {
    const { reader } = this;
    const volatile = reader.accept("volatile");
    const isScalar = reader.accept("scalar");
    const readSpace = (): Access["space"] => reader.readChoice([...spaces, "generic"]);
    const object = reader.peek().startsWith("@") ? this.getObject(reader.read()) : undefined;
    const baseSpace = object?.space ?? readSpace();
    const address = this.parseValueAfter("[");
    reader.expect("]", ":");
    const bytes = Number(reader.readChoice(["1", "2", "4", "8"])) as Access["bytes"];
    const space = reader.accept("in") ? readSpace() : baseSpace;
    const align = reader.accept("align") ? reader.readInteger() : bytes;
    const vector = reader.accept("vector") ? this.parseVectorPosition() : undefined;
    return { object, address, space, bytes, align, vector, volatile, isScalar, mayBePadding: reader.accept("padding") };
  }

  private parseVectorPosition(): Access["vector"] {
    const { reader } = this;
    reader.expect("(");
    const offset = reader.readInteger();
    reader.expect(",");
    const align = reader.readInteger();
    reader.expect(")");
    return { offset, align };
  }

  private parseDeclaration(): Declaration {
    const name = this.reader.readMatch(/^%/, "a value's name");
    this.reader.expect(":");
    return { name, type: this.reader.readChoice(types) };
  }

  private parseRemainingOperands(): Value[] {
    const operands: Value[] = [];
    while (this.reader.accept(",")) operands.push(this.parseValue());
    return operands;
  }

  private parseValueAfter(token: string): Value {
    this.reader.expect(token);
    return this.parseValue();
  }

  private parseValue(): Value {
    const { reader } = this;
    const token = reader.read();
    if (token.startsWith("%")) return this.values.get(token) ?? reader.fail(`${token} is not defined`);
    if (token.startsWith("@")) return createAddress(this.getObject(token));
    if (token === "true" || token === "false") return bool(token === "true");
    const undefinedType = types.find((type) => token === `undefined_${type}`);
    if (undefinedType) return createUndefined(undefinedType);
    const id = /^(local|group|global)\.([xyz])$/.exec(token);
    if (id) {
      // Analyses compare ids by identity, so each has one object.
      const value =
        this.values.get(token) ?? createWorkItemId(id[1] as WorkItemId["scope"], "xyz".indexOf(at(id, 2)) as Axis);
      this.values.set(token, value);
      return value;
    }
    const integer = integerPattern.exec(token);
    if (integer) return createConstant(integer[2] ? "i64" : "i32", BigInt(at(integer, 1)));
    const float = floatPattern.exec(token) ?? reader.fail(`expected a value, but found ${JSON.stringify(token)}`);
    return createConstant(float[2] as Type, Number(float[1]));
  }

  private bind({ name, type }: Declaration): Binding {
    const binding = createBinding(type);
    this.define(name, binding);
    return binding;
  }

  private define(name: string, value: Value): void {
    if (this.values.has(name)) this.reader.fail(`${name} is defined twice`);
    this.values.set(name, value);
  }

  private getObject(name: string): MemoryObject {
    return this.objects.get(name) ?? this.reader.fail(`object ${name} is not declared`);
  }

  /** A variable has the type of its first use. */
  private getVariable(name: string, type: Type): Variable {
    if (!name.startsWith("$")) this.reader.fail(`expected a variable, but found ${JSON.stringify(name)}`);
    const variable = this.variables.get(name) ?? { name: getBaseName(name), type };
    this.variables.set(name, variable);
    return variable;
  }
}
