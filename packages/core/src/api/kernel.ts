import { type CompiledKernel, getSubGroupSize, type KernelParameter } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import type { AdapterKernel, CompileOptions } from "../adapter.ts";
import { getValueCodec, type ValueCodec } from "../arguments/codec.ts";
import type { KernelArgument } from "../arguments/kinds.ts";
import type { Signature } from "../typed/signatures.ts";
import { computeLocalMemoryBound, type WorkGroupInfo } from "../work-group-info.ts";
import type { Context } from "./context.ts";
import type { Program } from "./program.ts";
import { Resource } from "./resource.ts";

/** The kernel's `__attribute__` declarations. */
export interface KernelAttributes {
  /** `reqd_work_group_size`. */
  readonly requiredGroupSize?: Triple;
  /** `work_group_size_hint`. */
  readonly groupSizeHint?: Triple;
  /** `vec_type_hint`. */
  readonly vectorTypeHint?: string;
  /** `intel_reqd_sub_group_size`. */
  readonly requiredSubGroupSize?: number;
}

export class Kernel<S extends Signature = Signature> extends Resource {
  /** Exists only for type inference. */
  declare readonly "~types"?: S;
  readonly kind = "kernel";
  readonly context: Context;
  readonly program: Program;
  readonly name: string;
  readonly parameters: readonly KernelParameter[];
  /** Its `reqd_work_group_size`, which is also the local size of a launch that specifies none. */
  readonly requiredGroupSize: Triple | undefined;
  /** The compiler's representation, for tools that analyze the kernel's code. */
  readonly compiled: CompiledKernel;
  /** @internal */
  readonly backend: AdapterKernel;
  /** @internal One for each by-value parameter, at the parameter's index. */
  readonly codecs: readonly (ValueCodec | undefined)[];
  /** @internal An upper bound on the local memory that it needs, excluding its arguments. */
  readonly localMemoryBound: number;

  constructor(program: Program, compiled: CompiledKernel, backend: AdapterKernel) {
    super();
    this.context = program.context;
    this.program = program;
    this.name = compiled.name;
    this.parameters = compiled.parameters;
    this.requiredGroupSize = compiled.requiredGroupSize;
    this.compiled = compiled;
    this.backend = backend;
    this.codecs = this.parameters.map((parameter) =>
      parameter.kind === "value" ? getValueCodec(parameter.layout) : undefined,
    );
    const { backend: device, limits } = this.context.device;
    this.localMemoryBound = computeLocalMemoryBound(compiled, device.target, limits.maxWorkGroupSize);
  }

  get attributes(): KernelAttributes {
    const { requiredGroupSize, groupSizeHint, vectorTypeHint, requiredSubGroupSize } = this.compiled;
    return { requiredGroupSize, groupSizeHint, vectorTypeHint, requiredSubGroupSize };
  }

  /** The value of `get_max_sub_group_size` in every launch. Only the last sub-group of a group may be smaller. */
  get subGroupSize(): number {
    return getSubGroupSize(this.compiled);
  }

  /** Generates and loads device code now, so that the first launch need not. */
  async compile(options?: CompileOptions): Promise<void> {
    return this.context.calls.compileKernel(this, options);
  }

  /** Only the `local()` arguments are used; omitted ones count as 0 bytes. */
  workGroupInfo(args: readonly (KernelArgument | undefined)[] = []): WorkGroupInfo {
    return this.context.calls.workGroupInfo(this, args);
  }
}
