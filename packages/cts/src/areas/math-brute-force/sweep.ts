import type { CaseEnvironment, Mode } from "../../case.ts";
import { expectTrue, formatValue } from "../../support/expect.ts";
import { launch } from "../../support/kernel.ts";
import { getElement } from "../../support/lists.ts";
import type { Format } from "./format.ts";
import { type Column, countMultiple, generateInputs } from "./inputs.ts";
import type { MathFunction, Output } from "./math-function.ts";
import { UlpErrorMeter } from "./ulp-error-meter.ts";

const randomPointCounts: Readonly<Record<Mode, Record<Format["name"], number>>> = {
  quick: { half: 1000, float: 3000, double: 150 },
  full: { half: 200_000, float: 1_000_000, double: 4000 },
};

/** Vector overloads run the scalar code, so a subset of the points suffices. */
const vectorPointCounts: Readonly<Record<Format["name"], number>> = {
  half: 10 * countMultiple,
  float: 500 * countMultiple,
  double: 4 * countMultiple,
};

interface WorstResult {
  error: number;
  input: string;
  message: string;
}

/** Measures `mathFunction` at each of `widths`, records its worst error, and throws if that exceeds the bound. */
export async function sweepFunction(
  { context, mode, note }: CaseEnvironment,
  mathFunction: MathFunction,
  format: Format,
  widths: readonly number[],
): Promise<void> {
  const inputs = generateInputs(
    mathFunction,
    format,
    randomPointCounts[mode][format.name] / (mathFunction.isApproximate ? 10 : 1),
  );
  const pointCount = getElement(inputs, 0).length;
  const outputs = mathFunction.stored ? [mathFunction, mathFunction.stored] : [mathFunction];
  const meters = outputs.map(
    (output) => new UlpErrorMeter(mathFunction, output, format, context.device.flushesSubnormals),
  );
  const { bound } = getElement(meters, 0);
  const source = widths.map((width) => createKernelSource(mathFunction, outputs, format, width)).join("\n");
  const program = await context.buildProgram(source, { options: mathFunction.options });

  const worst: WorstResult = { error: 0, input: "", message: "" };
  let failureCount = 0;
  for (const width of widths) {
    const count = width === 1 ? pointCount : Math.min(pointCount, vectorPointCounts[format.name]);
    const results = outputs.map(({ isInteger }) => new (isInteger ? Int32Array : format.array)(count));
    const args = [...results, ...inputs.map((column) => column.slice(0, count))];
    await launch(program, { kernel: `width${width}`, global: [count / width], args });

    for (const [index, meter] of meters.entries()) {
      const actual = getElement(results, index);
      const { row, error, overBound } = findWorstRow(meter, actual, inputs);
      failureCount += overBound;
      if (error <= worst.error) continue;
      const point = inputs.map((column) => getElement(column, row));
      const expected = getElement(outputs, index).reference(getElement(point, 0), point[1] ?? 1, point[2] ?? 1, format);
      const verb = index === 0 ? "gives" : "stores";
      const outcome = `${verb} ${formatValue(actual[row])}, but should be ${formatValue(expected)}`;
      worst.error = error;
      worst.input = point.map(formatValue).join(", ");
      worst.message = `${mathFunction.name}(${worst.input}) at width ${width} ${outcome}`;
    }
  }

  note("bound", bound);
  note("points", pointCount);
  note("worstError", Number.isFinite(worst.error) ? worst.error : "wrong");
  note("worstInput", worst.input);
  const measured = Number.isFinite(worst.error) ? `: ${worst.error.toFixed(2)} ULP, with a bound of ${bound}` : "";
  expectTrue(failureCount === 0, `${worst.message}${measured} (${failureCount} results fail)`);
}

function findWorstRow(
  meter: UlpErrorMeter,
  actual: Column,
  inputs: Column[],
): { row: number; error: number; overBound: number } {
  const [x, y, z] = inputs;
  const worst = { row: 0, error: 0, overBound: 0 };
  for (let row = 0; row < actual.length; row++) {
    const error = meter.measureError(actual[row] ?? 0, x?.[row] ?? 1, y?.[row] ?? 1, z?.[row] ?? 1);
    if (!(error <= meter.bound)) worst.overBound++;
    if (error <= worst.error) continue;
    worst.row = row;
    worst.error = Number.isNaN(error) ? Number.POSITIVE_INFINITY : error;
  }
  return worst;
}

/** A scalar call stores through a global pointer, and a vector call through a private one. */
function createKernelSource(
  mathFunction: MathFunction,
  outputs: readonly Output[],
  format: Format,
  width: number,
): string {
  const letters = Array.from(mathFunction.parameters ?? "x");
  const isScalar = width === 1;
  const suffix = isScalar ? "" : String(width);
  const getElementType = (isInteger?: boolean): string => (isInteger ? "int" : format.name);
  const load = (array: string): string => (isScalar ? `${array}[i]` : `vload${width}(i, ${array})`);
  const store = (array: string, value: string): string =>
    isScalar ? `${array}[i] = ${value};` : `vstore${width}(${value}, i, ${array});`;

  const parameters = [
    ...outputs.map(({ isInteger }, index) => `global ${getElementType(isInteger)} *out${index}`),
    ...letters.map((letter) => `global const ${getElementType(letter === "n")} *${letter}s`),
  ];
  const pointer = mathFunction.stored ? [isScalar ? "out1 + i" : "&stored"] : [];
  const call = store(
    "out0",
    mathFunction.expression?.(suffix) ?? `${mathFunction.name}(${[...letters, ...pointer].join(", ")})`,
  );
  const statements = [
    "size_t i = get_global_id(0);",
    ...letters.map((letter) => `${getElementType(letter === "n")}${suffix} ${letter} = ${load(`${letter}s`)};`),
    ...(mathFunction.stored && !isScalar
      ? [`${getElementType(mathFunction.stored.isInteger)}${width} stored;`, call, store("out1", "stored")]
      : [call]),
  ];
  return `kernel void width${width}(${parameters.join(", ")}) {\n  ${statements.join("\n  ")}\n}`;
}
