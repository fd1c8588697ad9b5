/** Runs of consecutive opcodes: the prefix byte, the first opcode, the type, and the names. `-` skips a number. */
type Run = readonly [prefix: number | undefined, first: number, type: string, names: string];

const core = undefined;
const saturating = 0xfc;
const simd = 0xfd;
const atomic = 0xfe;

const integerTests = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u";
const floatTests = "eq ne lt gt le ge";
const integerArithmetic = "clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl";
const floatArithmetic = "abs neg ceil floor trunc nearest sqrt add sub mul div";
const conversions = "convert_i32_s convert_i32_u convert_i64_s convert_i64_u";
const truncations = "trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u";
const vectorFloatArithmetic = "abs neg - sqrt add sub mul div - - pmin pmax";
const listExtensions = (from: string): string =>
  `extend_low_${from}_s extend_high_${from}_s extend_low_${from}_u extend_high_${from}_u`;
const readModifyWrite = ["add", "sub", "and", "or", "xor", "xchg", "cmpxchg"]
  .map((name) => `atomic.rmw.${name}`)
  .join(" - - - - - - ");

const runs: readonly Run[] = [
  [core, 0x28, "i32", "load - - - - load8_u - load16_u - - - - - - store - - - store8 store16"],
  [core, 0x29, "i64", "load - - - - - - - - - - - - - store"],
  [core, 0x2a, "f32", "load - - - - - - - - - - - - - store"],
  [core, 0x2b, "f64", "load - - - - - - - - - - - - - store"],
  [core, 0x45, "i32", `eqz ${integerTests}`],
  [core, 0x50, "i64", `eqz ${integerTests}`],
  [core, 0x5b, "f32", floatTests],
  [core, 0x61, "f64", floatTests],
  [core, 0x67, "i32", integerArithmetic],
  [core, 0x79, "i64", integerArithmetic],
  [core, 0x8b, "f32", floatArithmetic],
  [core, 0x99, "f64", floatArithmetic],
  [core, 0xa7, "i32", "wrap_i64"],
  [core, 0xac, "i64", "extend_i32_s extend_i32_u"],
  [core, 0xb2, "f32", `${conversions} demote_f64`],
  [core, 0xb7, "f64", `${conversions} promote_f32`],
  [core, 0xbc, "i32", "reinterpret_f32 - - - extend8_s extend16_s"],
  [core, 0xbd, "i64", "reinterpret_f64"],
  [core, 0xbe, "f32", "reinterpret_i32"],
  [core, 0xbf, "f64", "reinterpret_i64"],
  [saturating, 0x00, "i32", truncations],
  [saturating, 0x04, "i64", truncations],
  [atomic, 0x10, "i32", "atomic.load"],
  [atomic, 0x11, "i64", "atomic.load"],
  [atomic, 0x1e, "i32", readModifyWrite],
  [atomic, 0x1f, "i64", readModifyWrite],
  [simd, 0x00, "v128", "load load8x8_s load8x8_u load16x4_s load16x4_u load32x2_s load32x2_u"],
  [simd, 0x07, "v128", "load8_splat load16_splat load32_splat load64_splat store const"],
  [simd, 0x0d, "i8x16", "shuffle swizzle splat - - - - - - extract_lane_u replace_lane"],
  [simd, 0x10, "i16x8", "splat - - - - - - - - extract_lane_u replace_lane"],
  [simd, 0x11, "i32x4", "splat - - - - - - - - - extract_lane replace_lane"],
  [simd, 0x12, "i64x2", "splat - - - - - - - - - - extract_lane replace_lane"],
  [simd, 0x13, "f32x4", "splat - - - - - - - - - - - extract_lane replace_lane"],
  [simd, 0x14, "f64x2", "splat - - - - - - - - - - - - extract_lane replace_lane"],
  [simd, 0x23, "i8x16", integerTests],
  [simd, 0x2d, "i16x8", integerTests],
  [simd, 0x37, "i32x4", integerTests],
  [simd, 0x41, "f32x4", floatTests],
  [simd, 0x47, "f64x2", floatTests],
  [simd, 0x4d, "v128", "not and andnot or xor bitselect any_true load8_lane load16_lane load32_lane load64_lane"],
  [simd, 0x58, "v128", "store8_lane store16_lane store32_lane store64_lane load32_zero load64_zero"],
  [simd, 0x5e, "f32x4", "demote_f64x2_zero - - - - - - - - ceil floor trunc nearest"],
  [simd, 0x5f, "f64x2", "promote_low_f32x4"],
  [simd, 0x62, "i8x16", "popcnt all_true bitmask narrow_i16x8_s narrow_i16x8_u"],
  [simd, 0x6b, "i8x16", "shl shr_s shr_u add - - sub - - - - min_s min_u max_s max_u"],
  [simd, 0x74, "f64x2", "ceil floor - - - - trunc"],
  [simd, 0x7d, "i16x8", "extadd_pairwise_i8x16_u"],
  [simd, 0x7f, "i32x4", "extadd_pairwise_i16x8_u"],
  [
    simd,
    0x83,
    "i16x8",
    `all_true bitmask narrow_i32x4_s narrow_i32x4_u ${listExtensions("i8x16")} shl shr_s shr_u add`,
  ],
  [simd, 0x91, "i16x8", "sub - - - mul min_s min_u max_s max_u"],
  [simd, 0x94, "f64x2", "nearest"],
  [simd, 0xa0, "i32x4", `abs neg - all_true bitmask - - ${listExtensions("i16x8")} shl shr_s shr_u add`],
  [simd, 0xb1, "i32x4", "sub - - - mul min_s min_u max_s max_u"],
  [simd, 0xc3, "i64x2", `all_true bitmask - - ${listExtensions("i32x4")} shl shr_s shr_u add`],
  [simd, 0xd1, "i64x2", "sub - - - mul eq ne lt_s gt_s le_s ge_s"],
  [simd, 0xdc, "i64x2", "extmul_low_i32x4_s extmul_high_i32x4_s extmul_low_i32x4_u extmul_high_i32x4_u"],
  [simd, 0xe0, "f32x4", vectorFloatArithmetic],
  [simd, 0xec, "f64x2", vectorFloatArithmetic],
  [simd, 0xf8, "i32x4", "trunc_sat_f32x4_s trunc_sat_f32x4_u - - trunc_sat_f64x2_s_zero trunc_sat_f64x2_u_zero"],
  [simd, 0xfa, "f32x4", "convert_i32x4_s convert_i32x4_u"],
  [simd, 0xfe, "f64x2", "convert_low_i32x4_s convert_low_i32x4_u"],
  [simd, 0x100, "i8x16", "relaxed_swizzle - - - - - - - - relaxed_laneselect"],
  [simd, 0x101, "i32x4", "relaxed_trunc_f32x4_s - - - - - - - - - relaxed_laneselect"],
  [simd, 0x105, "f32x4", "relaxed_madd relaxed_nmadd"],
  [simd, 0x107, "f64x2", "relaxed_madd relaxed_nmadd"],
];

let table: Map<string, readonly number[]> | undefined;

/** The bytes of an instruction, by its name in WebAssembly's text format. */
export function getOpcodeBytes(name: string): readonly number[] {
  table ??= buildTable();
  const bytes = table.get(name);
  if (!bytes) throw new Error(`Internal error: no WebAssembly instruction ${name}`);
  return bytes;
}

function buildTable(): Map<string, readonly number[]> {
  const built = new Map<string, readonly number[]>();
  for (const [prefix, first, type, names] of runs) {
    names.split(" ").forEach((name, index) => {
      const code = first + index;
      const prefixed = code < 0x80 ? [code] : [0x80 | (code & 0x7f), code >> 7];
      if (name !== "-") built.set(`${type}.${name}`, prefix === undefined ? [code] : [prefix, ...prefixed]);
    });
  }
  return built;
}
