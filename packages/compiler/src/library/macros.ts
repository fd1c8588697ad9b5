/** The macros that library code sees, besides the standard ones. library/README.md lists them. */

import {
  formatTypeName,
  getElementScalar,
  getIntegerTypeOfSize,
  getNumericType,
  getVectorWidth,
  type NumericType,
} from "../checker/types.ts";
import { printBufferSize } from "../printf/buffer.ts";
import type { Target } from "../target.ts";

export type Macros = Readonly<Record<string, string | number>>;

export function createTargetMacros(target: Target): Macros {
  return {
    HAS_EXACT_DIVISION: Number(target.ieeeFloats && !target.approximatesDivision),
    HAS_FMA: Number(target.fusedMultiplyAdd),
    HAS_HARDWARE_MATH: Number(target.hardwareMath),
    HAS_IEEE_FLOATS: Number(target.ieeeFloats),
    HAS_PRECISE_HARDWARE_MATH: Number(target.preciseHardwareMath ?? false),
    HAS_SOFTWARE_FLOATS: Number(target.softwareFloats ?? false),
    PRINT_BUFFER_SIZE: printBufferSize,
  };
}

/** Software `double` follows IEEE 754, whatever the device does with `float`. */
export const softwareDoubleMacros: Macros = { HAS_FMA: 1, HAS_IEEE_FLOATS: 1, ROUNDS_IN_SOFTWARE: 0 };

export function createTypeMacros(type: NumericType): Macros {
  const element = getElementScalar(type);
  const width = getVectorWidth(type);
  const getIntegerName = (isSigned: boolean): string =>
    formatTypeName(getNumericType(getIntegerTypeOfSize(element.size, isSigned), width));
  const limitPrefix = element.name
    .toUpperCase()
    .replace("SHORT", "SHRT")
    .replace("FLOAT", "FLT")
    .replace("DOUBLE", "DBL");
  return {
    T: formatTypeName(type),
    S: element.name,
    I: getIntegerName(true),
    U: getIntegerName(false),
    ATOMIC_T: `atomic_${element.name}`,
    as_T: `as_${formatTypeName(type)}`,
    as_I: `as_${getIntegerName(true)}`,
    as_U: `as_${getIntegerName(false)}`,
    T_BITS: element.size * 8,
    T_WIDTH: width,
    T_IS_SIGNED: Number(element.isSigned),
    T_IS_FLOAT: Number(element.isFloat),
    T_MIN: element.isSigned || element.isFloat ? `${limitPrefix}_MIN` : 0,
    T_MAX: `${limitPrefix}_MAX`,
  };
}
