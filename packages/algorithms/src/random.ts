import { checkArray, type DeviceArray } from "./array.ts";
import { randomKernel } from "./kernels/random.ts";
import {
  type ElementType,
  elementTypes,
  getArithmeticType,
  getIntegerLimits,
  toBigInt,
} from "./support/element-types.ts";
import { checkFinite, checkOptions, throwCallError, throwInvalidValue } from "./support/errors.ts";
import { openWorkspace } from "./support/workspace.ts";

interface UniformOptions {
  readonly distribution?: "uniform";
  /** By default 0 for floats, and the type's minimum for integers. */
  readonly min?: number | bigint;
  /** Excluded. By default 1 for floats, and one more than the type's maximum for integers. */
  readonly max?: number | bigint;
}

interface NormalOptions {
  readonly distribution: "normal";
  readonly mean?: number;
  readonly standardDeviation?: number;
}

export type RandomOptions = (UniformOptions | NormalOptions) & {
  /** An unsigned 64-bit integer. By default a random one. */
  readonly seed?: number | bigint;
};

/** The kernel's `offset`, `scale` and `limit`. */
type Transform = readonly (number | bigint)[];

const call = "fillRandom";

/** Queues random values for all of `array`. An element depends only on the options, the type and its index. */
export function fillRandom(array: DeviceArray, options: RandomOptions = {}): void {
  checkArray(call, "the array", array);
  const isNormal = options?.distribution === "normal";
  checkOptions(call, options, ["seed", "distribution", ...(isNormal ? ["mean", "standardDeviation"] : ["min", "max"])]);
  const { distribution = "uniform", seed = crypto.getRandomValues(new BigUint64Array(1))[0] } = options;
  if (!isNormal && distribution !== "uniform")
    throwInvalidValue(call, "distribution", distribution, '"uniform" or "normal"');
  const key = toBigInt(call, "seed", seed, getIntegerLimits(elementTypes.ulong));
  const { context, element, length } = array;
  const isFloat = element.kind === "float";
  const transform = isNormal
    ? planNormal(element, options)
    : isFloat
      ? planFloats(element, options)
      : planIntegers(element, options);
  const valueCount = element.size === 8 ? 2 : 4;
  const workspace = openWorkspace(context);
  const kernel = workspace.getKernel(randomKernel, {
    ELEMENT: element.name,
    NUMBER: getArithmeticType(element).name,
    VALUE_COUNT: valueCount,
    IS_FLOAT: isFloat,
    IS_NORMAL: isNormal,
  });
  workspace.launch(kernel, Math.ceil(length / valueCount), [
    array,
    length,
    [key & 0xffffffffn, key >> 32n],
    ...transform,
  ]);
}

function planNormal({ kind, arrayName }: ElementType, { mean = 0, standardDeviation = 1 }: NormalOptions): Transform {
  if (kind !== "float") throwCallError(call, `a normal distribution needs floats, but the array has type ${arrayName}`);
  checkFinite(call, { mean, standardDeviation });
  if (standardDeviation < 0) throwInvalidValue(call, "standardDeviation", standardDeviation, "at least 0");
  return [mean, standardDeviation, 0];
}

function planFloats({ size, name }: ElementType, { min = 0, max = 1 }: UniformOptions): Transform {
  checkFinite(call, { min, max });
  const round = size === 2 ? Math.f16round : size === 4 ? Math.fround : Number;
  const [minimum, limit] = [round(Number(min)), round(Number(max))];
  const width = size === 8 ? limit - minimum : Math.fround(limit - minimum);
  if (!(width > 0 && width < Infinity))
    throwCallError(call, `the range from min ${min} to max ${max} must have a positive, finite width in ${name}`);
  return [minimum, width, limit];
}

function planIntegers(element: ElementType, { min, max }: UniformOptions): Transform {
  const [lowest, highest] = getIntegerLimits(element);
  const minimum = toBigInt(call, "min", min ?? lowest, [lowest, highest]);
  const limit = toBigInt(call, "max", max ?? highest + 1n, [minimum + 1n, highest + 1n]);
  const bitCount = 8 * getArithmeticType(element).size;
  return [BigInt.asUintN(bitCount, minimum), BigInt.asUintN(bitCount, limit - minimum), 0];
}
