import { checkArray, checkOverlap, type DeviceArray, writeOutput } from "./array.ts";
import { fftPassKernel } from "./kernels/fft.ts";
import { type ElementType, type FloatArray, promoteType } from "./support/element-types.ts";
import { checkBooleans, checkInteger, checkOptions, throwCallError, throwInvalidValue } from "./support/errors.ts";
import { createTwiddles, factorize, type Pass, planPasses, planStages } from "./support/fft-plan.ts";
import { type Macros, openWorkspace, type Workspace } from "./support/workspace.ts";

export interface FftOptions<T extends FloatArray = FloatArray> {
  /** The size of each transform in complex numbers: a length, or `[rows, columns]`. By default the whole array. */
  readonly shape?: number | readonly number[];
  /** The inverse transform, which is divided by the size. */
  readonly inverse?: boolean;
  /** Receives the results instead of a new array. It may be the input. */
  readonly output?: DeviceArray<T>;
}

interface Transform {
  readonly element: ElementType;
  readonly rowCount: number;
  readonly columnCount: number;
  /** The complex numbers of all signals together. */
  readonly totalCount: number;
  readonly isInverse: boolean;
}

interface Launch {
  readonly pass: Pass;
  readonly macros: Macros;
}

/** Planning a small transform takes as long as running it, so each workspace keeps its latest plans. */
const plansByWorkspace = new WeakMap<Workspace, Map<string, Launch[]>>();
const maximumPlanCount = 64;

const call = "fft";

/** Queues the discrete Fourier transform of each signal in `array`, whose real and imaginary parts alternate. */
export function fft<T extends FloatArray>(array: DeviceArray<T>, options: FftOptions<T> = {}): DeviceArray<T> {
  checkArray(call, "the array", array);
  checkOptions(call, options, ["shape", "inverse", "output"]);
  const { context, element, length } = array;
  if (element.kind !== "float")
    throwCallError(call, `the array has type ${element.arrayName}, but must have a float type`);
  if (length % 2 !== 0)
    throwCallError(call, `the array has length ${length}, but must hold pairs of real and imaginary parts`);
  const { shape = Math.max(1, length / 2), inverse = false } = options;
  checkBooleans(call, { inverse });
  if (options.shape === undefined && !factorize(shape as number))
    throwCallError(call, `the array has ${shape} complex numbers, but must have a product of 2, 3 and 5`);
  const [rowCount, columnCount] = resolveShape(shape);
  const size = rowCount * columnCount;
  if ((length / 2) % size !== 0)
    throwCallError(call, `the array has ${length / 2} complex numbers, which is not a multiple of the shape's ${size}`);

  return writeOutput(call, options.output, { context, element, length }, (output) => {
    checkOverlap(call, "output", output, { "the array": array }, true);
    if (length === 0) return;
    const workspace = openWorkspace(context);
    const number = promoteType(element);
    const launches = getPlan(workspace, { element, rowCount, columnCount, totalCount: length / 2, isInverse: inverse });
    let source = array.buffer;
    for (const [index, { pass, macros }] of launches.entries()) {
      const isLast = index === launches.length - 1;
      const destination = isLast ? output.buffer : workspace.getTemporary(`array ${index % 2}`, length * number.size);
      const kernel = workspace.getKernel(fftPassKernel, macros);
      const twiddles = workspace.getTable(`twiddles ${number.name} ${pass.length}`, () =>
        createTwiddles(pass.length, number),
      );
      const groupCount = pass.lineCount * Math.ceil(pass.extent / pass.width);
      const scale = inverse && isLast ? 1 / size : 1;
      workspace.launchGroups(kernel, groupCount, [source, destination, twiddles, pass.extent, scale]);
      source = destination;
    }
  });
}

function resolveShape(shape: number | readonly number[]): [number, number] {
  const sizes: readonly number[] = Array.isArray(shape) ? shape : [shape];
  if (sizes.length < 1 || sizes.length > 2) throwInvalidValue(call, "shape", shape, "a length or [rows, columns]");
  for (const size of sizes) {
    checkInteger(call, "a size in shape", size, 1);
    if (!factorize(size)) throwInvalidValue(call, "a size in shape", size, "a product of 2, 3 and 5");
  }
  return [sizes.at(-2) ?? 1, sizes.at(-1) ?? 1];
}

function getPlan(workspace: Workspace, transform: Transform): Launch[] {
  const { element, rowCount, columnCount, totalCount, isInverse } = transform;
  const plans = plansByWorkspace.getOrInsertComputed(workspace, () => new Map());
  if (plans.size > maximumPlanCount) plans.clear();
  return plans.getOrInsertComputed(`${element.name} ${rowCount} ${columnCount} ${totalCount} ${isInverse}`, () => {
    const number = promoteType(element);
    const passes = [
      ...planPasses(workspace, number, columnCount, 1, totalCount),
      ...(rowCount > 1 ? planPasses(workspace, number, rowCount, columnCount, totalCount) : []),
    ];
    return passes.map((pass, index) => {
      const input = index === 0 ? element : number;
      const output = index === passes.length - 1 ? element : number;
      return { pass, macros: getPassMacros(pass, input, output, isInverse) };
    });
  });
}

function getPassMacros(pass: Pass, input: ElementType, output: ElementType, isInverse: boolean): Macros {
  const number = promoteType(input);
  const { length, width } = pass;
  const stages = planStages(length);
  let divisor = 1;
  const digits = stages.map(({ radix, span }) => {
    const digit = `(index) / ${divisor} % ${radix} * ${span}`;
    divisor *= radix;
    return digit;
  });
  return {
    ...getAddressMacros(pass),
    INPUT: input.name,
    OUTPUT: output.name,
    NUMBER: number.name,
    COMPLEX: `${number.name}2`,
    "LITERAL(x)": number.size === 4 ? "x##f" : "x",
    IS_INVERSE: isInverse,
    GROUP_SIZE: pass.groupSize,
    WIDTH: width,
    LENGTH: length,
    STAGES: stages.map(({ radix, span, firstTwiddle }) => `STAGE(${radix}, ${span}, ${firstTwiddle})`).join(" "),
    "REVERSE_DIGITS(index)": `(${digits.join(" + ") || 0})`,
  };
}

/** Where the sequence at `line` and `column` starts, in complex numbers. */
function getAddressMacros({ length, inputStride, outputStride, previousLength, axisStride }: Pass): Macros {
  const strides = {
    INPUT_STRIDE: inputStride,
    OUTPUT_STRIDE: outputStride,
    PREVIOUS_LENGTH: previousLength,
    AXIS_STRIDE: axisStride,
  };
  if (inputStride === 1) return { ...strides, INPUT_START: "column * LENGTH", OUTPUT_START: "column * LENGTH" };
  if (outputStride === 1)
    return {
      ...strides,
      INPUT_START: `line * ${inputStride * length} + column`,
      OUTPUT_START: `(line * ${inputStride} + column) * LENGTH`,
    };
  const linesPerSignal = inputStride / outputStride;
  return {
    ...strides,
    INPUT_START:
      `line / ${linesPerSignal} * ${inputStride * length} + ` + `line % ${linesPerSignal} * ${outputStride} + column`,
    OUTPUT_START: `line * ${outputStride * length} + column`,
  };
}
