/** The macros with which clang and GCC describe their target. `__clang__` and `__GNUC__` are not among them. */

type Entry = readonly [name: string, body: string];

/** For each width in bits: the signed type, and the suffix of its literals. */
const INTEGER_TYPES = { 8: ["char", ""], 16: ["short", ""], 32: ["int", ""], 64: ["long", "L"] } as const;

function describeIntegers(name: string, bits: keyof typeof INTEGER_TYPES): Entry[] {
  const [type, suffix] = INTEGER_TYPES[bits];
  const limit = 2n ** BigInt(bits);
  return [
    [`__${name}_TYPE__`, type],
    [`__U${name}_TYPE__`, `unsigned ${type}`],
    [`__${name}_MAX__`, `${limit / 2n - 1n}${suffix}`],
    [`__U${name}_MAX__`, `${limit - 1n}${bits < 32 ? "" : "U"}${suffix}`],
  ];
}

export function createCompilerMacros(): Record<string, string> {
  const sizes = { SHORT: 2, INT: 4, LONG: 8, FLOAT: 4, DOUBLE: 8, POINTER: 4, SIZE_T: 4, PTRDIFF_T: 4 };
  return Object.fromEntries([
    ...([8, 16, 32, 64] as const).flatMap((bits) => describeIntegers(`INT${bits}`, bits)),
    ...describeIntegers("INTPTR", 32),
    ...describeIntegers("INTMAX", 64),
    ...Object.entries(sizes).map(([name, size]) => [`__SIZEOF_${name}__`, String(size)]),
    ...Object.entries({
      __STDC__: "1",
      __STDC_VERSION__: "199901L",
      __BYTE_ORDER__: "__ORDER_LITTLE_ENDIAN__",
      __ORDER_LITTLE_ENDIAN__: "1234",
      __ORDER_BIG_ENDIAN__: "4321",
      __ORDER_PDP_ENDIAN__: "3412",
      __LITTLE_ENDIAN__: "1",
      __CHAR_BIT__: "8",
      __SCHAR_MAX__: "__INT8_MAX__",
      __SHRT_MAX__: "__INT16_MAX__",
      __INT_MAX__: "__INT32_MAX__",
      __LONG_MAX__: "__INT64_MAX__",
      __SIZE_MAX__: "__UINT32_MAX__",
      __SIZE_TYPE__: "unsigned int",
      __PTRDIFF_TYPE__: "int",
      __FLT_MAX__: "0x1.fffffep127f",
      __FLT_MIN__: "0x1p-126f",
      __FLT_EPSILON__: "0x1p-23f",
      __FLT_DENORM_MIN__: "0x1p-149f",
      __FLT_MANT_DIG__: "24",
      _Nonnull: "",
      _Nullable: "",
      _Null_unspecified: "",
    }),
  ]);
}
