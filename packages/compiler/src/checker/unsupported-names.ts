/** The features that other compilers have, by the names that they declare. */

const requiresVersion2 = "the memory model of OpenCL C 2.0, which requires -cl-std=CL2.0 or -cl-std=CL3.0";

const unsupported = (feature: string): string => `${feature}, which ndrange does not support`;
const deviceEnqueue = unsupported("device-side enqueue");

const FEATURES: readonly (readonly [pattern: RegExp, description: string])[] = [
  [/^(memory_(order|scope)_\w+|ATOMIC_(VAR|FLAG)_INIT)$/, requiresVersion2],
  [/^(\w*(read|write)_pipe|get_pipe_\w+|\w*reserve_id(_t)?|CLK_NULL_RESERVE_ID)$/, unsupported("pipes")],
  [/^(enqueue_(kernel|marker)|ndrange_[123]D|get_default_queue|get_kernel_\w+)$/, deviceEnqueue],
  [/^(queue|clk_event|ndrange|kernel_enqueue_flags)_t$/, deviceEnqueue],
  [/^((retain|release|create_user|is_valid)_event|set_user_event_status|capture_event_profiling_info)$/, deviceEnqueue],
  [/^(CLK_(ENQUEUE_\w+|NULL_(EVENT|QUEUE)|SUCCESS)|MAX_WORK_DIM)$/, deviceEnqueue],
  [/^atomic_half$/, unsupported("the half atomics of cl_ext_float_atomics")],
  [/^(__bf16|intel_convert_\w*bfloat16\w*)$/, unsupported("bfloat16")],
  [/^(image2d\w*_msaa\w*_t|get_image_num_samples)$/, unsupported("cl_khr_gl_msaa_sharing")],
  [/^get_image_num_mip_levels$/, unsupported("cl_khr_mipmap_image")],
  [/^(bit_reverse|bitfield_(insert|extract_(un)?signed))$/, unsupported("cl_khr_extended_bit_ops")],
  [/^clock_read_\w+$/, unsupported("cl_khr_kernel_clock")],
  [/^async_work_group_copy_[23]D[23]D$/, unsupported("cl_khr_extended_async_copies")],
  [/^async_work_group_copy_fence$/, unsupported("cl_khr_async_work_group_copy_fence")],
  [
    /^work_group_(reduce|scan_\w+?)_(mul|(logical_)?(and|or|xor))$/,
    unsupported("cl_khr_work_group_uniform_arithmetic"),
  ],
  [/^sub_group_non_uniform_(reduce|scan)_/, unsupported("cl_khr_subgroup_non_uniform_arithmetic")],
  [/^sub_group_(clustered_)?rotate$/, unsupported("cl_khr_subgroup_rotate")],
  [/^sub_group_clustered_reduce_/, unsupported("cl_khr_subgroup_clustered_reduce")],
  [/^intel_sub_group_block_(read|write)_u[is]/, unsupported("cl_intel_subgroups_short")],
  [/^intel_sub_group_block_(read|write)_uc/, unsupported("cl_intel_subgroups_char")],
  [/^intel_sub_group_block_(read|write)_ul/, unsupported("cl_intel_subgroups_long")],
  [/^(half|float)32$/, unsupported("vectors of more than 16 elements")],
  [/^(amd_\w+|__builtin_amdgcn_\w+)$/, unsupported("AMD's extensions")],
  [/^arm_\w+$/, unsupported("Arm's extensions")],
  [/^qcom_\w+$/, unsupported("Qualcomm's extensions")],
  [/^__nvvm_\w+$/, unsupported("NVIDIA's intrinsics")],
  [
    /^__(sync|atomic|c11_atomic|opencl_atomic|ATOMIC|OPENCL_MEMORY_SCOPE)_\w+$/,
    unsupported("clang's atomic built-ins"),
  ],
  [/^(__u?int128(_t)?|_BitInt|_ExtInt)$/, unsupported("clang's extended integer types")],
  [/^(_Complex|__complex__|__real__|__imag__)$/, unsupported("complex types")],
];

/** Describes the feature that declares `name`, which is undeclared here. */
export function findUnsupportedFeature(name: string): string | undefined {
  return FEATURES.find(([pattern]) => pattern.test(name))?.[1];
}
