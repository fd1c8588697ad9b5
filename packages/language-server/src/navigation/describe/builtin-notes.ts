/** Descriptions and parameter names of the built-in functions. Their types come from the compiler's tables. */
import { clangFunctions } from "./clang-notes.ts";
import { subGroupFunctions } from "./sub-group-notes.ts";

export interface BuiltinNote {
  /** One list of parameter names, or one per arity if truncating the first list would give wrong names. */
  readonly parameters: readonly (readonly string[])[];
  readonly description: string;
}

/** A name pattern, the parameter names with `|` between lists, and the description. The first matching row applies. */
export type Row = readonly [names: string, parameters: string, description: string];

const mathFunctions: readonly Row[] = [
  ["(sin|cos|tan)", "x", "The sine, cosine or tangent of an angle in radians."],
  ["(sin|cos|tan)pi", "x", "The sine, cosine or tangent of pi times `x`."],
  ["(sin|cos|tan)h", "x", "The hyperbolic sine, cosine or tangent."],
  ["a(sin|cos|tan)", "x", "The inverse sine, cosine or tangent, in radians."],
  ["a(sin|cos|tan)pi", "x", "The inverse sine, cosine or tangent, divided by pi."],
  ["a(sin|cos|tan)h", "x", "The inverse hyperbolic sine, cosine or tangent."],
  ["atan2", "y x", "The angle of the point (`x`, `y`), from -pi to pi."],
  ["atan2pi", "y x", "The angle of the point (`x`, `y`) divided by pi, from -1 to 1."],
  ["sincos", "x cosine", "Returns the sine of `x`, and stores its cosine."],
  ["sqrt", "x", "The square root."],
  ["rsqrt", "x", "One over the square root."],
  ["cbrt", "x", "The cube root."],
  ["hypot", "x y", "The square root of `x*x + y*y`, without overflow on the way."],
  ["exp(2|10)?", "x", "Raises e, 2 or 10 to the power `x`."],
  ["expm1", "x", "`exp(x) - 1`, accurate for small `x`."],
  ["log(2|10)?", "x", "The logarithm to base e, 2 or 10."],
  ["log1p", "x", "`log(1 + x)`, accurate for small `x`."],
  ["i?logb", "x", "The binary exponent of `x`: its base-2 logarithm, rounded down."],
  ["pow", "x y", "`x` to the power `y`."],
  ["powr", "x y", "`x` to the power `y`, for `x` that is not negative."],
  ["pown", "x n", "`x` to the whole power `n`."],
  ["rootn", "x n", "The `n`th root of `x`."],
  ["erf", "x", "The error function."],
  ["erfc", "x", "`1 - erf(x)`, accurate for large `x`."],
  ["tgamma", "x", "The gamma function."],
  ["lgamma(_r)?", "x sign", "The logarithm of the gamma function's magnitude. `lgamma_r` also stores its sign."],
  ["ceil", "x", "Rounds up to a whole number."],
  ["floor", "x", "Rounds down to a whole number."],
  ["trunc", "x", "Rounds towards zero to a whole number."],
  ["rint", "x", "Rounds to the nearest whole number; a half goes to the even one."],
  ["round", "x", "Rounds to the nearest whole number; a half goes away from zero."],
  ["fract", "x whole", "Returns `x - floor(x)`, kept below 1, and stores `floor(x)`."],
  ["modf", "x whole", "Returns the fraction of `x` and stores its whole part, both with the sign of `x`."],
  ["frexp", "x exponent", "Splits `x` into a mantissa of magnitude 0.5 up to 1, and a power of two that it stores."],
  ["ldexp", "x exponent", "`x` times two to the power `exponent`."],
  ["fmod", "x y", "What is left of `x` after dividing by `y` and rounding towards zero."],
  ["remainder", "x y", "What is left of `x` after dividing by `y` and rounding to nearest."],
  ["remquo", "x y quotient", "Returns `remainder(x, y)`, and stores the quotient's sign and low seven bits."],
  ["fabs", "x", "The magnitude of `x`."],
  ["sign", "x", "1 or -1 by the sign of `x`. A zero stays as it is, and a NaN gives 0."],
  ["copysign", "x y", "The magnitude of `x` with the sign of `y`."],
  ["fdim", "x y", "`x - y` if that is positive, else 0."],
  ["f(min|max)", "x y", "The lesser or greater of the two. If one is a NaN, the other."],
  ["(min|max)mag", "x y", "Whichever of the two has the lesser or greater magnitude."],
  ["nextafter", "x y", "The representable value next to `x` in the direction of `y`."],
  ["nan", "code", "A quiet NaN, which may carry `code` in its mantissa."],
  ["fma", "a b c", "`a * b + c`, rounded once."],
  ["mad", "a b c", "`a * b + c`, rounded in whichever way is quickest."],
  ["degrees", "radians", "Converts radians to degrees."],
  ["radians", "degrees", "Converts degrees to radians."],
  ["native_\\w+", "x y", "A quick form of the maths function, whose range and accuracy depend on the device."],
  ["half_\\w+", "x y", "A quick form of the maths function on floats, accurate to at least 10 bits."],
  ["min|max", "x y", "The lesser or greater of the two."],
  ["clamp", "x low high", "`x`, held between `low` and `high`."],
  ["mix", "x y weight", "Blends from `x` at weight 0 to `y` at weight 1."],
  ["step", "edge x", "0 where `x` is below `edge`, else 1."],
  ["smoothstep", "low high x", "Rises from 0 at `low` to 1 at `high` along a cubic curve."],
  ["dot", "a b", "The dot product."],
  ["cross", "a b", "The cross product of the first three components. A fourth comes out as 0."],
  ["length", "v", "The Euclidean length."],
  ["distance", "a b", "The Euclidean length of `a - b`."],
  ["normalize", "v", "The vector of length 1 in the direction of `v`."],
  ["fast_(length|distance|normalize)", "a b|v", "A quicker and less accurate form of the geometric function."],
];

const integers: readonly Row[] = [
  ["abs", "x", "The magnitude of an integer, as an unsigned one."],
  ["abs_diff", "x y", "The magnitude of `x - y`, without overflow."],
  ["c[lt]z", "x", "Counts the zero bits at the top (`clz`) or the bottom (`ctz`)."],
  ["popcount", "x", "Counts the bits that are set."],
  ["(add|sub)_sat", "x y", "Adds or subtracts, stopping at the type's limits."],
  ["r?hadd", "x y", "Half of `x + y` without overflow, rounded down (`hadd`) or up (`rhadd`)."],
  ["mul_hi", "x y", "The upper half of the full product."],
  ["mad_hi", "a b c", "`mul_hi(a, b) + c`."],
  ["mad_sat", "a b c", "`a * b + c`, stopping at the type's limits."],
  ["mul24|mad24", "a b c", "Multiplies integers that fit in 24 bits. `mad24` then adds `c`."],
  ["dot_4x8packed_\\w+", "a b", "The dot product of the four bytes of each word: signed for `s`, unsigned for `u`."],
  ["dot_acc_sat\\w*", "a b accumulator", "Adds the dot product of four bytes to `accumulator`, with saturation."],
  ["rotate", "x count", "Rotates the bits to the left."],
  ["upsample", "high low", "Joins two integers into one of twice the width."],
];

const vectors: readonly Row[] = [
  ["is(finite|inf|nan|normal)|signbit", "x", "Tests a float. True is 1 for a scalar, and -1 in a vector."],
  [
    "is(un)?ordered",
    "x y",
    "Tests whether neither is a NaN, or either is. True is 1 for a scalar, and -1 in a vector.",
  ],
  ["is\\w+", "x y", "Compares two floats. True is 1 for a scalar, and -1 in a vector."],
  ["any|all", "x", "1 if the top bit is set in any, or in all, of the components."],
  ["bitselect", "a b mask", "Takes each bit from `b` where `mask` has it set, else from `a`."],
  ["select", "a b condition", "`b` where `condition` holds, else `a`. In a vector the top bit decides."],
  ["shuffle", "x indices", "Picks components of `x` by their numbers."],
  ["shuffle2", "x y indices", "Picks components by their numbers, which run through `x` and then `y`."],
  ["as_\\w+", "x", "The same bits, read as another type of the same size."],
  ["convert_\\w+", "x", "Converts each component. `_sat` clamps; `_rte`, `_rtz`, `_rtp` and `_rtn` set the rounding."],
  ["vload\\d+", "offset p", "Reads an n-vector at `p + offset * n`, which needs only an element's alignment."],
  ["vstore\\d+", "data offset p", "Writes an n-vector at `p + offset * n`, which needs only an element's alignment."],
  ["vload_half\\d*", "offset p", "Reads n halves at `p + offset * n` as floats."],
  ["vstore_half\\w*", "data offset p", "Rounds n values to halves, and writes them at `p + offset * n`."],
  ["vloada_half\\d*", "offset p", "Reads an aligned vector of halves as floats. A 3-vector takes the room of four."],
  ["vstorea_half\\w*", "data offset p", "Writes an aligned vector of halves. A 3-vector takes the room of four."],
];

const execution: readonly Row[] = [
  ["get_work_dim", "", "How many dimensions the launch has."],
  ["get_global_id", "dimension", "This work-item's index in the launch, the global offset included."],
  ["get_global_size", "dimension", "How many work-items the launch has along a dimension."],
  ["get_global_offset", "dimension", "The global id at which the launch starts."],
  ["get_local_id", "dimension", "This work-item's index in its group."],
  ["get_local_size", "dimension", "How many work-items this group has along a dimension."],
  ["get_enqueued_local_size", "dimension", "The group size that was asked for, even in a smaller group at the edge."],
  ["get_group_id", "dimension", "This group's index in the launch."],
  ["get_num_groups", "dimension", "How many groups the launch has along a dimension."],
  ["get_(global|local)_linear_id", "", "This work-item's index in the launch or its group, over all dimensions."],
  ["(work_group_)?barrier", "flags scope", "Waits for the whole group, all of which must come to this same call."],
  ["(read_|write_)?mem_fence", "flags", "Orders this work-item's accesses to memory. It waits for no other."],
  ["atomic_work_item_fence", "flags order scope", "Orders this work-item's accesses to memory, as a C11 fence does."],
  ["atom(ic)?_(inc|dec)", "p", "Adds or subtracts 1 atomically, and returns the old value."],
  ["atom(ic)?_cmpxchg", "p expected value", "Stores `value` if `*p` is `expected`, atomically. Returns the old value."],
  ["atom(ic)?_(xchg|exchange\\w*)", "p value order scope", "Stores `value` atomically, and returns the old value."],
  ["atomic_init", "p value", "Gives an atomic object its first value. The store itself is not atomic."],
  ["atomic_load\\w*", "p order scope", "Reads an atomic object."],
  ["atomic_store\\w*", "p value order scope", "Writes an atomic object."],
  [
    "atomic_compare_exchange\\w*",
    "p expected value success failure scope",
    "Stores `value` and returns true if `*p` is `*expected`; else copies `*p` there. A weak one may fail anyway.",
  ],
  ["atomic_flag_test_and_set\\w*", "flag order scope", "Sets a flag atomically, and returns whether it was set."],
  ["atomic_flag_clear\\w*", "flag order scope", "Clears a flag atomically."],
  ["atom(ic)?_\\w+", "p value order scope", "Combines `*p` with `value` atomically, and returns the old value."],
  ["work_group_(all|any)", "condition", "Whether `condition` holds for all, or any, of the group. All must call it."],
  ["work_group_broadcast", "value x y z", "Gives the whole group the `value` of the work-item with this local id."],
  ["work_group_reduce_\\w+", "value", "Combines `value` over the whole group. All must call it."],
  ["work_group_scan_inclusive_\\w+", "value", "Combines `value` over this work-item and those before it in the group."],
  ["work_group_scan_exclusive_\\w+", "value", "Combines `value` over the work-items before this one in the group."],
  ["async_work_group_copy", "to from count event", "Starts a copy that the whole group shares. All must call it."],
  [
    "async_work_group_strided_copy",
    "to from count stride event",
    "Starts a shared copy with a stride in global memory.",
  ],
  ["wait_group_events", "count events", "Waits for the group's copies to finish. All must call it."],
  ["prefetch", "p count", "Hints that these elements will be read soon."],
  ["to_(global|local|private)", "p", "The same pointer in that address space, or null if it points elsewhere."],
  ["get_fence", "p", "The fence flags for the memory that `p` points to."],
  ["printf", "format", "Prints from a kernel. A vector takes a format such as `%v4hlf`."],
];

const images: readonly Row[] = [
  ["read_image[fh]", "image sampler position|image position", "Reads a pixel of a float or normalised image."],
  ["read_imageu?i", "image sampler position|image position", "Reads a pixel of an integer image."],
  ["write_image\\w+", "image position colour", "Writes a pixel, converted to the image's format."],
  ["get_image_(width|height|depth|dim)", "image", "The image's size in pixels."],
  ["get_image_array_size", "image", "How many images the array holds."],
  ["get_image_channel_data_type", "image", "How a channel is stored, such as `CLK_UNORM_INT8`."],
  ["get_image_channel_order", "image", "Which channels a pixel has, such as `CLK_RGBA`."],
];

const noteCache = new Map<string, BuiltinNote>();

/** `name` is that of a built-in. */
export function getBuiltinNote(name: string): BuiltinNote | undefined {
  if (noteCache.has(name)) return noteCache.get(name);
  const rows = [
    ...mathFunctions,
    ...integers,
    ...vectors,
    ...execution,
    ...subGroupFunctions,
    ...images,
    ...clangFunctions,
  ];
  const findRow = (candidate: string): Row | undefined =>
    rows.find(([names]) => new RegExp(`^(?:${names})$`).test(candidate));
  // `__builtin_sqrtf` is described as `sqrt`.
  const standardName = name.replace(/^__builtin_/, "");
  const row = findRow(name) ?? findRow(standardName) ?? findRow(standardName.replace(/f$/, ""));
  if (row) noteCache.set(name, { parameters: row[1].split("|").map((list) => list.split(" ")), description: row[2] });
  return noteCache.get(name);
}
