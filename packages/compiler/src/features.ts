import { subGroupExtensions } from "./sub-groups.ts";
import type { Target } from "./target.ts";

/** The compiler and its library provide these, so every device has them. */
const universalFeatures = [
  "__opencl_c_3d_image_writes",
  "__opencl_c_generic_address_space",
  "__opencl_c_images",
  "__opencl_c_int64",
  "__opencl_c_program_scope_global_variables",
  "__opencl_c_read_write_images",
  "__opencl_c_work_group_collective_functions",
];

/** The extensions of all ndrange's own targets. They need no 64-bit arithmetic of the device. */
export const commonExtensions: readonly string[] = [
  "cl_ext_float_atomics",
  "cl_khr_3d_image_writes",
  "cl_khr_byte_addressable_store",
  "cl_khr_fp16",
  "cl_khr_global_int32_base_atomics",
  "cl_khr_global_int32_extended_atomics",
  "cl_khr_integer_dot_product",
  "cl_khr_local_int32_base_atomics",
  "cl_khr_local_int32_extended_atomics",
  ...subGroupExtensions,
];

export const extensions64Bit: readonly string[] = [
  "cl_khr_fp64",
  "cl_khr_int64_base_atomics",
  "cl_khr_int64_extended_atomics",
];

/** What `cpu` and `check` both support, so that any kernel that builds for the CPU can be checked. */
export const cpuCapabilities: Pick<Target, "extensions" | "features"> = {
  extensions: [...commonExtensions, ...extensions64Bit].sort(),
  features: [
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
  ],
};

/** The feature macros of cl_khr_integer_dot_product and cl_ext_float_atomics. There is no `atomic_half`. */
function listArithmeticFeatures(extensions: readonly string[]): string[] {
  const features: string[] = [];
  if (extensions.includes("cl_khr_integer_dot_product"))
    features.push("integer_dot_product_input_4x8bit", "integer_dot_product_input_4x8bit_packed");
  if (extensions.includes("cl_ext_float_atomics")) {
    const hasAtomicDouble = extensions.includes("cl_khr_fp64") && extensions.includes("cl_khr_int64_base_atomics");
    for (const prefix of hasAtomicDouble ? ["ext_fp32", "ext_fp64"] : ["ext_fp32"])
      for (const space of ["global", "local"])
        features.push(`${prefix}_${space}_atomic_add`, `${prefix}_${space}_atomic_min_max`);
  }
  return features.map((name) => `__opencl_c_${name}`);
}

/** The optional features of OpenCL C 3.0 that a device has, named by their macros. */
export function getFeatures({ extensions, features = [] }: Target): string[] {
  const double = extensions.includes("cl_khr_fp64") ? ["__opencl_c_fp64"] : [];
  const subGroups = extensions.includes("cl_khr_subgroups") ? ["__opencl_c_subgroups"] : [];
  return [...universalFeatures, ...listArithmeticFeatures(extensions), ...subGroups, ...double, ...features].sort();
}
