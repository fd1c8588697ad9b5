import type { Region, Triple } from "@ndrange/compiler/ir";
import { FunctionWriter, formatUnsigned } from "./code.ts";
import { emitFunctions } from "./functions.ts";
import type { MemoryAnalysis } from "./memory-analysis.ts";
import { spilledBase } from "./private-memory.ts";
import { StatementEmitter } from "./statements.ts";
import { formatArrayType, type Storage, StorageLayout, type StorageOptions } from "./storage.ts";
import { type InvocationLayout, layOutSubGroups } from "./sub-groups.ts";

export interface Shader {
  readonly code: string;
  /** Whether each storage buffer is written. They are bound from 1 up, after the argument buffer. */
  readonly writable: readonly boolean[];
  /** For each of those buffers that is a uniform instead, its size. */
  readonly uniformSizes: readonly (number | undefined)[];
  /** The contents of the storage buffer after the arguments', if the shader has constants. */
  readonly tables?: Uint8Array;
}

export function emitShader(analysis: MemoryAnalysis, groupSize: Triple, options: StorageOptions): Shader {
  const { procedure, vec4Accesses, spilled, subGroupSize } = analysis;
  const threadsPerGroup = groupSize[0] * groupSize[1] * groupSize[2];
  const layout = new StorageLayout(analysis, options, threadsPerGroup);
  const getVariables = (space: Storage["space"]): Storage[] =>
    layout.variables.filter((variable) => variable.space === space);

  const invocations = subGroupSize
    ? layOutSubGroups(groupSize, subGroupSize)
    : layOutGroup(groupSize, spilled.objects.size > 0);
  const body = new FunctionWriter();
  for (const statement of invocations.statements) body.emitLine(statement);
  body.emitLine("let group_id = dispatched_id + launch[0].xyz;");
  body.emitLine(`let global_id = group_id * vec3u(${groupSize.join(", ")}) + local_id;`);
  const inputs = ["@builtin(workgroup_id) dispatched_id: vec3u", ...invocations.inputs];
  if (spilled.objects.size > 0) {
    inputs.push("@builtin(num_workgroups) group_count: vec3u");
    const groupIndex = "(dispatched_id.z * group_count.y + dispatched_id.y) * group_count.x + dispatched_id.x";
    const wordsPerGroup = (threadsPerGroup * spilled.bytesPerThread) / 4;
    body.emitLine(`let ${spilledBase} = (${groupIndex}) * ${formatUnsigned(wordsPerGroup)} + local_index;`);
  }
  for (const storage of getVariables("function")) body.emitLine(`var ${storage.name}: ${formatArrayType(storage)};`);
  const emitBody = (writer: FunctionWriter, region: Region): void =>
    new StatementEmitter(writer, layout, vec4Accesses).emitRegion(region);
  emitBody(body, procedure.body);

  const code = [
    ...invocations.directives,
    ...layout.bound.map(declareBinding),
    ...getVariables("workgroup").map((storage) => `var<workgroup> ${storage.name}: ${formatArrayType(storage)};`),
    "",
    ...emitFunctions(procedure, emitBody),
    `@compute ${invocations.attributes}`,
    `fn main(${inputs.join(", ")}) {`,
    body.toString(),
    "}",
  ].join("\n");
  const buffers = layout.bound.slice(1);
  const uniformSizes = buffers.map(({ space, size }) => (space === "uniform" ? size : undefined));
  return { code, writable: buffers.map(({ writable }) => writable), uniformSizes, tables: layout.tables };
}

function layOutGroup(groupSize: Triple, needsIndex: boolean): InvocationLayout {
  const inputs = ["@builtin(local_invocation_id) local_id: vec3u"];
  if (needsIndex) inputs.push("@builtin(local_invocation_index) local_index: u32");
  return { directives: [], attributes: `@workgroup_size(${groupSize.join(", ")})`, inputs, statements: [] };
}

function declareBinding(storage: Storage, binding: number): string {
  const mode = storage.writable ? ", read_write" : "";
  return `@group(0) @binding(${binding}) var<${storage.space}${mode}> ${storage.name}: ${formatArrayType(storage)};`;
}
