/** Math, integer, common, geometric and relational functions. */
import { defineFixed, defineScalar, type Family, floats, gentype, integers, numbers, type Row } from "./patterns.ts";

const addReducedPrecisionPrefixes = (names: string): string => names.replace(/\w+/g, "native_$& half_$&");

function createGeometricFamily(elements: string, form: string): Family {
  return { elements, widths: [1, 2, 3, 4], forms: [form] };
}

function createShuffleFamily(sources: string): Family {
  const widths = [2, 4, 8, 16];
  return { elements: numbers, widths, forms: widths.map((width) => `S${width}(${sources}, U${width})`) };
}

/** The forms of cl_khr_integer_dot_product on vectors. `accumulator` continues the parameter list. */
function createByteDotFamily(accumulator: string): Family {
  const forms = ["uchar4, uchar4", "char4, char4", "uchar4, char4", "char4, uchar4"].map((operands, index) =>
    `S(${operands}${accumulator})`.replaceAll("S", index === 0 ? "uint" : "int"),
  );
  return defineFixed(...forms);
}

function createPackedDotRows(signs: string, result: string): Row[] {
  return [
    [`dot_4x8packed_${signs}_${result}`, defineScalar(result, "T(uint, uint)")],
    [`dot_acc_sat_4x8packed_${signs}_${result}`, defineScalar(result, "T(uint, uint, T)")],
  ];
}

export function createArithmeticRows(): Row[] {
  return [
    ["acos acosh acospi asin asinh asinpi atan atanh atanpi cos cosh cospi sin sinh sinpi", gentype(floats, "T(T)")],
    ["tan tanh tanpi cbrt sqrt rsqrt erf erfc exp exp2 exp10 expm1 log log2 log10 log1p", gentype(floats, "T(T)")],
    ["logb lgamma tgamma ceil floor rint round trunc fabs degrees radians sign", gentype(floats, "T(T)")],
    ["atan2 atan2pi copysign fdim fmod hypot maxmag minmag nextafter pow powr remainder", gentype(floats, "T(T, T)")],
    ["fmax fmin", gentype(floats, "T(T, T)", "T(T, S)")],
    ["fma mad", gentype(floats, "T(T, T, T)")],
    ["fract modf sincos", gentype(floats, "T(T, *T)")],
    ["frexp lgamma_r", gentype(floats, "T(T, *intN)")],
    ["remquo", gentype(floats, "T(T, T, *intN)")],
    ["ilogb", gentype(floats, "intN(T)")],
    ["ldexp", gentype(floats, "T(T, intN)", "T(T, int)")],
    ["pown rootn", gentype(floats, "T(T, intN)")],
    ["nan", gentype(floats, "T(U)")],
    [
      addReducedPrecisionPrefixes("cos sin tan exp exp2 exp10 log log2 log10 recip rsqrt sqrt"),
      gentype("float", "T(T)"),
    ],
    [addReducedPrecisionPrefixes("divide powr"), gentype("float", "T(T, T)")],

    ["abs", gentype(integers, "U(T)")],
    ["abs_diff", gentype(integers, "U(T, T)")],
    ["clz ctz popcount", gentype(integers, "T(T)")],
    ["add_sat sub_sat hadd rhadd mul_hi rotate", gentype(integers, "T(T, T)")],
    ["mad_hi mad_sat", gentype(integers, "T(T, T, T)")],
    ["upsample", gentype("char uchar short ushort int uint", "W(T, U)")],
    ["dot_acc_sat", createByteDotFamily(", S")],
    ...createPackedDotRows("uu", "uint"),
    ...["ss", "us", "su"].flatMap((signs) => createPackedDotRows(signs, "int")),
    ["mul24", gentype("int uint", "T(T, T)")],
    ["mad24", gentype("int uint", "T(T, T, T)")],

    ["min max", gentype(numbers, "T(T, T)", "T(T, S)")],
    ["clamp", gentype(numbers, "T(T, T, T)", "T(T, S, S)")],
    ["mix", gentype(floats, "T(T, T, T)", "T(T, T, S)")],
    ["step", gentype(floats, "T(T, T)", "T(S, T)")],
    ["smoothstep", gentype(floats, "T(T, T, T)", "T(S, S, T)")],

    ["cross", { elements: floats, widths: [3, 4], forms: ["T(T, T)"] }],
    ["dot", createGeometricFamily(floats, "S(T, T)"), createByteDotFamily("")],
    ["distance", createGeometricFamily(floats, "S(T, T)")],
    ["length", createGeometricFamily(floats, "S(T)")],
    ["normalize", createGeometricFamily(floats, "T(T)")],
    ["fast_distance", createGeometricFamily("float", "S(T, T)")],
    ["fast_length", createGeometricFamily("float", "S(T)")],
    ["fast_normalize", createGeometricFamily("float", "T(T)")],

    ["isequal isnotequal isgreater isgreaterequal isless islessequal", gentype(floats, "R(T, T)")],
    ["islessgreater isordered isunordered", gentype(floats, "R(T, T)")],
    ["isfinite isinf isnan isnormal signbit", gentype(floats, "R(T)")],
    ["any all", gentype("char short int long", "int(T)")],
    ["bitselect", gentype(numbers, "T(T, T, T)")],
    ["select", gentype(numbers, "T(T, T, I)", "T(T, T, U)")],
    ["shuffle", createShuffleFamily("T")],
    ["shuffle2", createShuffleFamily("T, T")],
  ];
}
