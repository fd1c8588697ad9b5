/** Emits a variant as an OpenCL C 1.2 program with one kernel. */
import { type CompiledKernel, extensions64Bit } from "@ndrange/compiler";
import { axes, type Load } from "@ndrange/compiler/ir";
import type { VariantIr } from "@ndrange/gpu-common";
import { CL } from "../driver/api.ts";
import { AccessEmitter, accessTypes } from "./accesses.ts";
import { selectMultiplyAdds } from "./pipe-balancing.ts";
import { StatementEmitter } from "./statements.ts";
import { type BufferParameter, headerWords, StorageLayout, type StorageOptions } from "./storage.ts";
import { SourceWriter } from "./writer.ts";

export interface SourceOptions extends StorageOptions {
  /** Whether a load is known to be in bounds in every launch of this program. Other loads are clamped. */
  isProved(load: Load): boolean;
}

export interface ProgramSource extends Pick<StorageLayout, "wordIndices" | "tables" | "localArgumentSize"> {
  readonly text: string;
  readonly buildOptions: string;
  /** A vendor's profiler shows it. */
  readonly entryName: string;
  /** The parameters before the struct of `wordIndices`, which is absent if that list is empty. */
  readonly bufferParameters: readonly BufferParameter[];
}

export function emitProgram(kernel: CompiledKernel, ir: VariantIr, options: SourceOptions): ProgramSource {
  const { capabilities, spilled, isProved } = options;
  const { floatSemantics, argumentBufferSize } = kernel;
  const { procedure } = ir.analysis;
  const layout = new StorageLayout(ir, argumentBufferSize, options);
  const writer = new SourceWriter();
  for (const declaration of layout.declarations) writer.writeLine(declaration);
  for (const axis of axes) {
    // A kernel with spilled arrays runs in several dispatches.
    const firstGroup = spilled.objects.size > 0 ? ` + ${layout.formatWord(headerWords.firstGroup[axis])}` : "";
    const size = ir.groupSize[axis];
    const [local, group] = [size === 1 ? "0" : `get_local_id(${axis})`, `get_group_id(${axis})${firstGroup}`];
    writer.writeLine(
      `uint local_id${axis} = ${local}, group_id${axis} = ${group}, global_id${axis} = group_id${axis} * ${size}u + local_id${axis};`,
    );
  }
  const accesses = new AccessEmitter(writer, layout, procedure, isProved);
  const multiplyAdds = selectMultiplyAdds(procedure, capabilities);
  if (multiplyAdds.size > 0) writer.writeLine(`uint one = ${layout.formatWord(headerWords.one)};`);
  new StatementEmitter(writer, accesses, { capabilities, floatSemantics, multiplyAdds }).emitRegion(procedure.body);

  const { parameters, wordIndices, tables, localArgumentSize } = layout;
  const declarations = [
    ...parameters.map(({ declaration }) => declaration),
    ...(wordIndices.length > 0 ? ["Words words"] : []),
  ];
  const entryName = `ndrange_${kernel.name.replace(/\W/g, "_").slice(0, 48)}`;
  const text = [
    ...extensions64Bit
      .filter((name) => capabilities.extensions.includes(name))
      .map((name) => `#pragma OPENCL EXTENSION ${name} : enable`),
    // The compiler has already chosen what to contract, so that all variants round alike.
    "#pragma OPENCL FP_CONTRACT OFF",
    ...accessTypes.map((type) => `typedef ${type} __attribute__((may_alias)) any_${type};`),
    ...(wordIndices.length > 0 ? [`typedef struct { uint at[${wordIndices.length}]; } Words;`] : []),
    "",
    `kernel __attribute__((reqd_work_group_size(${ir.groupSize.join(", ")})))`,
    `void ${entryName}(${declarations.join(", ")}) {`,
    writer.toString(),
    "}\n",
  ].join("\n");
  const roundsDivision =
    !floatSemantics.allowsApproximateDivision && capabilities.floatConfiguration & CL.FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  const buildOptions = roundsDivision ? "-w -cl-fp32-correctly-rounded-divide-sqrt" : "-w";
  return {
    text,
    buildOptions,
    entryName,
    bufferParameters: parameters.map(({ value }) => value),
    wordIndices,
    tables,
    localArgumentSize,
  };
}
