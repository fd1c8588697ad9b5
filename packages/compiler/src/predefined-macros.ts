/**
 * The macros that OpenCL C defines before the first line. The preprocessor asks for each name when it first sees it.
 */
import { createCompilerMacros } from "./compiler-macros.ts";
import { getFeatures } from "./features.ts";
import type { Language } from "./language.ts";
import type { PreprocessOptions } from "./preprocessor/options.ts";
import type { Target } from "./target.ts";

type Table = Readonly<Record<string, string>>;
type LookUp = NonNullable<PreprocessOptions["predefined"]>;

/** Names that count up from `first`. */
function defineConsecutiveMacros(prefix: string, first: number, names: string): Table {
  return Object.fromEntries(names.split(" ").map((name, index) => [prefix + name, String(first + index)]));
}

function createMathConstants(nameSuffix: string, literalSuffix: string): Table {
  const { E, LOG2E, LOG10E, LN2, LN10, PI, SQRT2, SQRT1_2 } = Math;
  const fractions = { PI_2: PI / 2, PI_4: PI / 4, "1_PI": 1 / PI, "2_PI": 2 / PI, "2_SQRTPI": 2 / Math.sqrt(PI) };
  const values = Object.entries({ E, LOG2E, LOG10E, LN2, LN10, PI, SQRT2, SQRT1_2, ...fractions });
  return Object.fromEntries(values.map(([name, value]) => [`M_${name}${nameSuffix}`, `${value}${literalSuffix}`]));
}

const createCommonMacros = (): Table => ({
  __OPENCL_VERSION__: "300",
  CL_VERSION_1_0: "100",
  CL_VERSION_1_1: "110",
  CL_VERSION_1_2: "120",
  CL_VERSION_2_0: "200",
  CL_VERSION_3_0: "300",
  __ENDIAN_LITTLE__: "1",
  __IMAGE_SUPPORT__: "1",
  __opencl_c_int64: "1",
  NULL: "((void*)0)",

  CHAR_BIT: "8",
  CHAR_MAX: "127",
  CHAR_MIN: "(-128)",
  SCHAR_MAX: "127",
  SCHAR_MIN: "(-128)",
  UCHAR_MAX: "255",
  SHRT_MAX: "32767",
  SHRT_MIN: "(-32768)",
  USHRT_MAX: "65535",
  INT_MAX: "2147483647",
  INT_MIN: "(-2147483647-1)",
  UINT_MAX: "0xffffffffU",
  LONG_MAX: "0x7fffffffffffffffL",
  LONG_MIN: "(-0x7fffffffffffffffL-1)",
  ULONG_MAX: "0xffffffffffffffffUL",

  FLT_DIG: "6",
  FLT_MANT_DIG: "24",
  FLT_MAX_10_EXP: "38",
  FLT_MAX_EXP: "128",
  FLT_MIN_10_EXP: "(-37)",
  FLT_MIN_EXP: "(-125)",
  FLT_RADIX: "2",
  FLT_MAX: "0x1.fffffep127f",
  FLT_MIN: "0x1p-126f",
  FLT_EPSILON: "0x1p-23f",
  MAXFLOAT: "0x1.fffffep127f",
  HUGE_VALF: "(1.0f/0.0f)",
  INFINITY: "(1.0f/0.0f)",
  NAN: "as_float(0x7fc00000)",
  FP_ILOGB0: "(-2147483647-1)",
  FP_ILOGBNAN: "2147483647",
  ...createMathConstants("_F", "f"),
  // Without `double` these are floats, as every literal is.
  ...createMathConstants("", ""),
  HUGE_VAL: "(1.0/0.0)",

  HALF_DIG: "3",
  HALF_MANT_DIG: "11",
  HALF_MAX_10_EXP: "4",
  HALF_MAX_EXP: "16",
  HALF_MIN_10_EXP: "(-4)",
  HALF_MIN_EXP: "(-13)",
  HALF_RADIX: "2",
  HALF_MAX: "0x1.ffcp15h",
  HALF_MIN: "0x1p-14h",
  HALF_EPSILON: "0x1p-10h",
  ...createMathConstants("_H", "h"),

  CLK_LOCAL_MEM_FENCE: "1",
  CLK_GLOBAL_MEM_FENCE: "2",
  CLK_IMAGE_MEM_FENCE: "4",
  CLK_NORMALIZED_COORDS_FALSE: "0",
  CLK_NORMALIZED_COORDS_TRUE: "1",
  CLK_ADDRESS_NONE: "0",
  CLK_ADDRESS_CLAMP_TO_EDGE: "2",
  CLK_ADDRESS_CLAMP: "4",
  CLK_ADDRESS_REPEAT: "6",
  CLK_ADDRESS_MIRRORED_REPEAT: "8",
  CLK_FILTER_NEAREST: "0x10",
  CLK_FILTER_LINEAR: "0x20",
  ...defineConsecutiveMacros(
    "CLK_",
    0x10b0,
    "R A RG RA RGB RGBA BGRA ARGB INTENSITY LUMINANCE Rx RGx RGBx DEPTH DEPTH_STENCIL",
  ),
  ...defineConsecutiveMacros("CLK_", 0x10bf, "sRGB sRGBx sRGBA sBGRA ABGR"),
  ...defineConsecutiveMacros(
    "CLK_",
    0x10d0,
    "SNORM_INT8 SNORM_INT16 UNORM_INT8 UNORM_INT16 UNORM_SHORT_565 UNORM_SHORT_555",
  ),
  ...defineConsecutiveMacros(
    "CLK_",
    0x10d6,
    "UNORM_INT_101010 SIGNED_INT8 SIGNED_INT16 SIGNED_INT32 UNSIGNED_INT8 UNSIGNED_INT16",
  ),
  ...defineConsecutiveMacros("CLK_", 0x10dc, "UNSIGNED_INT32 HALF_FLOAT FLOAT UNORM_INT24"),
});

const createDoubleMacros = (): Table => ({
  DBL_DIG: "15",
  DBL_MANT_DIG: "53",
  DBL_MAX_10_EXP: "308",
  DBL_MAX_EXP: "1024",
  DBL_MIN_10_EXP: "(-307)",
  DBL_MIN_EXP: "(-1021)",
  DBL_RADIX: "2",
  DBL_MAX: "0x1.fffffffffffffp1023",
  DBL_MIN: "0x1p-1022",
  DBL_EPSILON: "0x1p-52",
});

const createVersion2Macros = (): Table => ({
  ATOMIC_FLAG_INIT: "0",
  ...defineConsecutiveMacros("memory_order_", 0, "relaxed"),
  ...defineConsecutiveMacros("memory_order_", 2, "acquire release acq_rel seq_cst"),
  ...defineConsecutiveMacros("memory_scope_", 0, "work_item work_group device all_svm_devices sub_group"),
  memory_scope_all_devices: "3",
});

const kernelExec = {
  parameters: ["X", "typen"],
  body: "__kernel __attribute__((work_group_size_hint(X, 1, 1))) __attribute__((vec_type_hint(typen)))",
};

const built = new Map<() => Table, ReadonlyMap<string, string>>();

function lookUpIn(table: () => Table, name: string): string | undefined {
  const entries = built.getOrInsertComputed(table, () => new Map(Object.entries(table())));
  return entries.get(name);
}

/** Every name that `createPredefinedMacroLookup` may know. */
export function listPredefinedMacroNames(target: Target): string[] {
  const tabled = [createCommonMacros, createCompilerMacros, createDoubleMacros, createVersion2Macros].flatMap((table) =>
    Object.keys(table()),
  );
  const special = "__OPENCL_C_VERSION__ __FAST_RELAXED_MATH__ FP_FAST_FMAF kernel_exec __kernel_exec ATOMIC_VAR_INIT";
  return [...tabled, ...special.split(" "), ...target.extensions, ...getFeatures(target)];
}

export function createPredefinedMacroLookup(target: Target, language: Language): LookUp {
  return (name) => {
    if (name === "__OPENCL_C_VERSION__") return String(language.version);
    if (name === "__FAST_RELAXED_MATH__") return language.hasRelaxedMath ? "1" : undefined;
    if (name === "FP_FAST_FMAF") return target.fusedMultiplyAdd ? "1" : undefined;
    if (name === "kernel_exec" || name === "__kernel_exec") return kernelExec;
    if (name === "ATOMIC_VAR_INIT" && language.version >= 200) return { parameters: ["x"], body: "(x)" };
    if (target.extensions.includes(name === "__opencl_c_fp64" ? "cl_khr_fp64" : name)) return "1";
    if (language.version >= 200 && name.startsWith("__opencl_c_") && getFeatures(target).includes(name)) return "1";
    return (
      lookUpIn(createCommonMacros, name) ??
      (/^__\w+__$|^_N/.test(name) ? lookUpIn(createCompilerMacros, name) : undefined) ??
      (language.hasDouble ? lookUpIn(createDoubleMacros, name) : undefined) ??
      (language.version >= 200 ? lookUpIn(createVersion2Macros, name) : undefined)
    );
  };
}
