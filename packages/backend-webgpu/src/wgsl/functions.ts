/** The WGSL functions of outlined procedures. Each returns one value, or the two words of a 64-bit one. */

import { at } from "@ndrange/compiler";
import { type Call, type Procedure, type Region, walk } from "@ndrange/compiler/ir";
import { FunctionWriter, getWgslType } from "./code.ts";

/** WGSL reserves the prefix `__`, which the library's names have. */
const getFunctionName = ({ name }: Procedure): string => name.replace(/^_+/, "");

export function emitCall(code: FunctionWriter, { callee, operands, results }: Call): void {
  const name = code.define(`${getFunctionName(callee)}(${operands.map((each) => code.formatValue(each)).join(", ")})`);
  for (const [index, result] of results.entries())
    code.bind(result, results.length === 1 ? name : `${name}.${"xy"[index]}`);
}

/** The definitions of the functions that `caller` calls. They call no others. */
export function emitFunctions(caller: Procedure, emitBody: (code: FunctionWriter, body: Region) => void): string[] {
  const callees = new Set<Procedure>();
  walk(caller.body.instructions, (instruction) => instruction.kind === "call" && callees.add(instruction.callee));
  return [...callees].map((callee) => {
    const code = new FunctionWriter();
    const parameters = callee.parameters.map((parameter) => {
      const name = code.allocateName();
      code.bind(parameter, name);
      return `${name}: ${getWgslType(parameter.type)}`;
    });
    emitBody(code, callee.body);
    const { yields } = callee.body;
    const returnType = yields.length === 1 ? getWgslType(at(yields, 0).type) : "vec2u";
    code.emitLine(`return ${returnType}(${yields.map((value) => code.formatValue(value)).join(", ")});`);
    return `fn ${getFunctionName(callee)}(${parameters.join(", ")}) -> ${returnType} {\n${code}\n}\n`;
  });
}
