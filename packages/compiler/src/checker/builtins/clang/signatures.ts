/** The signatures of clang's `__builtin_*` functions, and the function that implements each. */
import { defineFixed, defineScalar, type Family } from "../patterns.ts";

export interface ClangBuiltin {
  readonly family: Family;
  /** A standard built-in, or a helper of the library whose result has the type of its first parameter. */
  readonly implementation?: string;
}

/** A name without `__builtin_`, its signatures, and its implementation. */
type Entry = readonly [name: string, family: Family, implementation?: string];

/** Space-separated names, each `name` or `name=implementation`, and their form. */
type FormRow = readonly [names: string, form: string];

const mathRows: readonly FormRow[] = [
  ["acos acosh asin asinh atan atanh cos cosh sin sinh tan tanh cbrt sqrt erf erfc lgamma tgamma fabs", "T(T)"],
  ["exp exp2 exp10 expm1 log log2 log10 log1p logb ceil floor rint round trunc nearbyint=rint roundeven=rint", "T(T)"],
  ["atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder", "T(T, T)"],
  ["fma", "T(T, T, T)"],
  ["ldexp scalbn=ldexp powi=pown", "T(T, int)"],
  ["frexp", "T(T, *int)"],
  ["modf", "T(T, *T)"],
  ["remquo", "T(T, T, *int)"],
  ["ilogb", "int(T)"],
  ["lrint=rint llrint=rint lround=round llround=round", "long(T)"],
];

const classificationRows: readonly FormRow[] = [
  ["isfinite isinf isnan isnormal signbit", "int(T)"],
  ["isgreater isgreaterequal isless islessequal islessgreater isunordered", "int(T, T)"],
];

const bitCountRows: readonly FormRow[] = [
  ["clz ctz popcount parity=__parity ffs=__find_first_set clrsb=__count_redundant_sign_bits", "int(T)"],
];

const bitOrderRows: readonly FormRow[] = [
  ["bswap=__swap_bytes bitreverse=__reverse_bits", "T(T)"],
  ["rotateleft=rotate rotateright=__rotate_right", "T(T, T)"],
];

/** `elementsBySuffix` maps each suffix of the names to the element types of that function. */
function expandRows(rows: readonly FormRow[], elementsBySuffix: Readonly<Record<string, string>>): Entry[] {
  return rows.flatMap(([names, form]) =>
    names.split(" ").flatMap((word) => {
      const [name = "", implementation = name] = word.split("=");
      return Object.entries(elementsBySuffix).map(
        ([suffix, elements]): Entry => [name + suffix, defineScalar(elements, form), implementation],
      );
    }),
  );
}

function createOverflowEntries(operation: string): Entry[] {
  const form = "bool(T, T, *T)";
  const typed = Object.entries({ "": "int", l: "long", ll: "long" }).flatMap(([suffix, element]): Entry[] => [
    [`s${operation}${suffix}_overflow`, defineScalar(element, form)],
    [`u${operation}${suffix}_overflow`, defineScalar(`u${element}`, form)],
  ]);
  return [[`${operation}_overflow`, defineScalar("char uchar short ushort int uint long ulong", form)], ...typed];
}

function createEntries(): Entry[] {
  const valueTypes = "int uint long ulong float";
  return [
    ...expandRows(mathRows, { f: "float", "": "double" }),
    ...expandRows(classificationRows, { "": "half float double" }),
    ...expandRows(bitCountRows, { "": "uint", l: "ulong", ll: "ulong" }),
    ...expandRows(bitOrderRows, { 8: "uchar", 16: "ushort", 32: "uint", 64: "ulong" }).filter(
      ([name]) => name !== "bswap8",
    ),
    ["clzs", defineFixed("int(ushort)"), "clz"],
    ["ctzs", defineFixed("int(ushort)"), "ctz"],
    ["abs", defineFixed("int(int)"), "abs"],
    ["labs", defineFixed("long(long)"), "abs"],
    ["llabs", defineFixed("long(long)"), "abs"],

    // The rest have their own rules in calls.ts. An editor shows these signatures for the type-generic ones.
    ...["add", "sub", "mul"].flatMap(createOverflowEntries),
    ["inff", defineFixed("float()")],
    ["inf", defineFixed("double()")],
    ["huge_valf", defineFixed("float()")],
    ["huge_val", defineFixed("double()")],
    ["nanf", defineFixed("float(constant const *char)")],
    ["nan", defineFixed("double(constant const *char)")],
    ["memcpy", defineFixed("*void(*void, const *void, uint)")],
    ["memcpy_inline", defineFixed("*void(*void, const *void, uint)")],
    ["memmove", defineFixed("*void(*void, const *void, uint)")],
    ["memset", defineFixed("*void(*void, int, uint)")],
    ["memset_inline", defineFixed("*void(*void, int, uint)")],
    ["expect", defineFixed("long(long, long)")],
    ["expect_with_probability", defineFixed("long(long, long, float)")],
    ["unpredictable", defineFixed("long(long)")],
    ["assume", defineFixed("void(bool)")],
    ["assume_aligned", defineFixed("*void(const *void, uint)", "*void(const *void, uint, uint)")],
    ["prefetch", defineFixed("void(const *void)", "void(const *void, int)", "void(const *void, int, int)")],
    ["unreachable", defineFixed("void()")],
    ["trap", defineFixed("void()")],
    ["constant_p", defineScalar(valueTypes, "int(T)")],
    ["nontemporal_load", defineScalar(valueTypes, "T(const *T)")],
    ["nontemporal_store", defineScalar(valueTypes, "void(T, *T)")],
    ["shufflevector", { elements: valueTypes, widths: [2, 3, 4, 8, 16], forms: ["S2(T, T, int, int)"] }],
  ];
}

let builtinsByName: ReadonlyMap<string, ClangBuiltin> | undefined;

export function getClangBuiltins(): ReadonlyMap<string, ClangBuiltin> {
  builtinsByName ??= new Map(
    createEntries().map(([name, family, implementation]) => [`__builtin_${name}`, { family, implementation }]),
  );
  return builtinsByName;
}

export function findClangBuiltin(name: string): ClangBuiltin | undefined {
  return name.startsWith("__builtin_") ? getClangBuiltins().get(name) : undefined;
}
