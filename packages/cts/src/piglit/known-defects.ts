/** Known defects in piglit's test files, by file name. */

/** One expected value of a file's first argument that the standards do not require. */
export interface ExcludedExpectation {
  /** The name of the affected test. Defaults to every test in the file. */
  readonly test?: string;
  /** The index among the `rows` scalar results. A vector test repeats each row in every lane. */
  readonly row: number;
  readonly rows: number;
  /** The incorrect value in the file. If the file later expects another value, that value is compared. */
  readonly written: number;
  readonly reason: string;
}

export interface KnownTestDefect {
  readonly excluded?: ExcludedExpectation;
  /** Extensions that the file uses without declaring them. */
  readonly requires?: readonly string[];
  /** Headers that are missing from the package. */
  readonly files?: Readonly<Record<string, string>>;
  /** Tests that store past the end of a buffer and rely on driver padding. Their buffers are padded. */
  readonly overruns?: { readonly tests: readonly string[]; readonly reason: string };
}

const written = Number.NaN;
const divisionByZero: KnownTestDefect = {
  excluded: { test: "fdiv 4.0, y", row: 10, rows: 12, written, reason: "4 / 0 is infinity, not NaN" },
};
const logGammaPole: KnownTestDefect = {
  excluded: { row: 3, rows: 6, written, reason: "lgamma(0) is infinity, not NaN" },
};

/**
 * Files that no conforming device passes as written. Piglit misses this, because its checker accepts any value for a
 * NaN.
 */
export const knownDefects: Readonly<Record<string, KnownTestDefect>> = {
  "builtin-float-copysign-1.0.generated.cl": {
    excluded: { row: 5, rows: 9, written, reason: "copysign(-4, NaN) is 4, not NaN" },
  },
  "builtin-float-fmod-1.0.generated.cl": {
    excluded: { row: 5, rows: 6, written, reason: "fmod(3, infinity) is 3, not NaN" },
  },
  "builtin-float-pow-1.0.generated.cl": {
    excluded: { row: 5, rows: 6, written: Infinity, reason: "pow(2147483647, -infinity) is 0, not infinity" },
  },
  "builtin-float-lgamma-1.0.generated.cl": logGammaPole,
  "builtin-float-lgamma_r-1.0.generated.cl": logGammaPole,
  "builtin-float-tgamma-1.0.generated.cl": {
    excluded: { row: 3, rows: 6, written, reason: "tgamma(0) is infinity, not NaN" },
  },
  "fdiv-modifiers-f32.cl": divisionByZero,
  "fdiv-modifiers-f64.cl": divisionByZero,
  "include-directories.cl": { files: { "tests/cl/program/build/include_test.h": "#define BUILD_OPT 1\n" } },
  // Tests piglit's own runner, with a work-group size that no device supports.
  "program-tester-check-local-size-test-should-skip.cl": {},
};

/**
 * Files that drivers pass, and that are not classed as flawed, but that rely on behavior that OpenCL does not
 * guarantee.
 */
export const nonportableAssumptions: Readonly<Record<string, KnownTestDefect>> = {
  "amdgcn-f32-inline-immediates.cl": {
    excluded: {
      test: "add integer 64",
      row: 0,
      rows: 10,
      written: 0,
      reason: "-cl-denorms-are-zero lets a device flush 0 + 2^-143 to 0, but does not make it",
    },
  },
  "bswap.cl": { overruns: { tests: ["v_bswap_v2u16"], reason: "24 work-items store to 8 elements" } },
  "clz-optimizations.cl": {
    overruns: { tests: ["v_clz_u16", "v_firstbit_u16"], reason: "34 work-items store to 18 elements" },
  },
  "constant-load.cl": {
    overruns: { tests: ["constant load global write int"], reason: "an int2 is stored to one int" },
  },
  "pyrit-wpa-psk.cl": { overruns: { tests: ["Full"], reason: "10 words are stored to 8" } },
  "vector-data-types.cl": { requires: ["cl_khr_fp64"] },
};

export function isExcluded(
  exclusion: ExcludedExpectation,
  expected: readonly (number | bigint)[],
  position: number,
): boolean {
  const lanes = expected.length / exclusion.rows;
  return Math.floor(position / lanes) === exclusion.row && Object.is(expected[position], exclusion.written);
}
