import { at } from "../arrays.ts";
import type { Access, Instruction, Operation, Procedure, Region, Type, Value } from "./nodes.ts";
import { signatures } from "./opcodes.ts";
import { getTypeSize } from "./values.ts";
import { getResults, isLeaf } from "./walk.ts";

/** Throws unless the procedure, and each that it calls, is well typed and uses values only where they are visible. */
export function validate(procedure: Procedure): void {
  const procedures = new Set([procedure]);
  for (const each of procedures) new Validator(each, procedures).run();
}

const getTypes = (values: readonly Value[]): Type[] => values.map(({ type }) => type);

class Validator {
  private readonly visible = new Set<Value>();
  private readonly defined = new Set<Value>();
  private readonly procedure: Procedure;
  private readonly callees: Set<Procedure>;

  constructor(procedure: Procedure, callees: Set<Procedure>) {
    this.procedure = procedure;
    this.callees = callees;
  }

  run(): void {
    const { parameters, body } = this.procedure;
    this.define(parameters);
    this.validateRegion(body, getTypes(body.yields));
  }

  private require(holds: boolean, rule: string): void {
    if (!holds) this.fail(rule);
  }

  private fail(rule: string): never {
    throw new Error(`Invalid IR in ${this.procedure.name}: ${rule}`);
  }

  private define(values: readonly Value[]): void {
    for (const value of values) {
      this.require(!this.defined.has(value), `a value (${value.kind}) is defined twice`);
      this.defined.add(value);
      this.visible.add(value);
    }
  }

  private hide(values: readonly Value[]): void {
    for (const value of values) this.visible.delete(value);
  }

  private use(values: readonly Value[], types: readonly Type[], user: string): void {
    if (values.length !== types.length || values.some(({ type }, index) => type !== types[index]))
      this.fail(`${user} takes (${types.join(", ")}) but is given (${getTypes(values).join(", ")})`);
    for (const value of values) {
      if (!isLeaf(value) && !this.visible.has(value))
        this.fail(`${user} uses a value (${value.kind}) out of its scope`);
    }
  }

  private validateRegion({ instructions, yields }: Region, types: readonly Type[], whileVisible?: () => void): void {
    for (const instruction of instructions) {
      this.validateInstruction(instruction);
      this.define(getResults(instruction));
    }
    this.use(yields, types, "a yield");
    whileVisible?.();
    this.hide(instructions.flatMap(getResults));
  }

  private validateInstruction(instruction: Instruction): void {
    switch (instruction.kind) {
      case "operation":
        this.validateOperation(instruction);
        break;
      case "load":
        this.validateAccess(instruction.access, instruction.type);
        break;
      case "store":
        this.validateAccess(instruction.access, instruction.value.type);
        this.use([instruction.value], [instruction.value.type], "store");
        break;
      case "atomic": {
        const { type, opcode, access, operands } = instruction;
        const count = opcode === "load" ? 0 : opcode === "compareExchange" ? 2 : 1;
        this.require((type === "i32" || type === "i64") && access.bytes >= 4, "an atomic is a whole i32 or i64");
        this.validateAccess(access, type);
        this.use(operands, new Array<Type>(count).fill(type), `atomic.${opcode}`);
        break;
      }
      case "subGroup": {
        const { opcode, type, operands } = instruction;
        const types: Type[] = opcode === "shuffle" ? [type, "i32"] : opcode === "ballot" ? ["bool"] : [];
        this.use(operands, types, `subGroup.${opcode}`);
        break;
      }
      case "check":
        this.use([instruction.value, instruction.limit], ["i32", "i32"], "check");
        break;
      case "set":
        this.use([instruction.value], [instruction.variable.type], `set $${instruction.variable.name}`);
        break;
      case "call":
        this.use(instruction.operands, getTypes(instruction.callee.parameters), `call ${instruction.callee.name}`);
        this.callees.add(instruction.callee);
        break;
      case "if":
        this.use([instruction.condition], ["bool"], "if");
        this.validateRegion(instruction.consequent, getTypes(instruction.results));
        this.validateRegion(instruction.alternate, getTypes(instruction.results));
        break;
      case "loop":
        this.use(instruction.initial, getTypes(instruction.carried), "loop");
        this.define(instruction.carried);
        this.validateRegion(instruction.head, getTypes(instruction.results), () => {
          this.use([instruction.condition], ["bool"], "a loop's condition");
          this.validateRegion(instruction.tail, getTypes(instruction.carried));
        });
        this.hide(instruction.carried);
        break;
    }
  }

  private validateOperation({ opcode, type, operands }: Operation): void {
    const signature = signatures[opcode];
    this.require(operands.length === signature.operands.length, `${opcode} has ${operands.length} operands`);
    const same = at(operands, signature.operands.indexOf("same")).type;
    this.require(signature.operandTypes.includes(same), `${opcode} is not defined on ${same}`);
    const resolve = (each: Type | "same"): Type => (each === "same" ? same : each);
    this.use(operands, signature.operands.map(resolve), opcode);
    const results = typeof signature.result === "string" ? [resolve(signature.result)] : signature.result;
    this.require(results.includes(type), `${opcode} cannot give ${type}`);
    if (opcode === "bitcast") this.require(getTypeSize(type) === getTypeSize(same), "bitcast changes the size");
  }

  private validateAccess({ object, address, bytes }: Access, type: Type): void {
    this.use([address], [object ? "i32" : "ptr"], "an access");
    const fits = type === "i32" ? bytes <= 4 : type !== "bool" && bytes === getTypeSize(type);
    this.require(fits, `an access of ${bytes} bytes cannot hold ${type}`);
  }
}
