import type { BuildOptions, LanguageVersion } from "./build-options.ts";
import type { Target } from "./target.ts";

/** The dialect that a target and build options select. */
export interface Language {
  readonly version: LanguageVersion;
  readonly hasDouble: boolean;
  /** Otherwise a literal without a suffix is a `float`. */
  readonly hasDoubleLiterals: boolean;
  readonly hasGenericSpace: boolean;
  readonly hasUnsafeMath: boolean;
  readonly hasRelaxedMath: boolean;
  readonly hasCorrectlyRoundedDivideSqrt: boolean;
}

/** `namesDouble` says whether the program does, which matters only on a target with `softwareFloats`. */
export function selectLanguage(target: Target, { version = 120, flags }: BuildOptions, namesDouble = true): Language {
  const hasDouble = target.extensions.includes("cl_khr_fp64") || (namesDouble && target.softwareFloats === true);
  return {
    version,
    hasDouble,
    hasDoubleLiterals: hasDouble && !flags.has("single-precision-constant"),
    hasGenericSpace: version >= 200,
    hasUnsafeMath: flags.has("unsafe-math-optimizations"),
    hasRelaxedMath: flags.has("fast-relaxed-math"),
    hasCorrectlyRoundedDivideSqrt: flags.has("fp32-correctly-rounded-divide-sqrt"),
  };
}
