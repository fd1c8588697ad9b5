import { checkArray, checkOverlap, DeviceArray, writeOutput } from "./array.ts";
import { type ArrayType, resolveArrayType, type TypedArray } from "./support/element-types.ts";
import { checkOptions, checkPlainObject, throwCallError } from "./support/errors.ts";
import {
  checkVariableName,
  declareVariable,
  defineFunction,
  resolveScalar,
  type Scalar,
} from "./support/expressions.ts";
import { type KernelSource, openWorkspace } from "./support/workspace.ts";

export interface MapOptions<Result extends TypedArray = TypedArray> {
  /** The type of the result. By default that of `output`, else the one that all arrays have. */
  readonly type?: ArrayType<Result>;
  /** Receives the results instead of a new array. It may be one of the inputs. */
  readonly output?: DeviceArray<Result>;
}

const call = "map";

const mapKernel: KernelSource = {
  name: "map_elements",
  text: /* c */ `
kernel void map_elements(PARAMETERS) {
  uint i = get_global_id(0);
  output[i] = apply_expression(ARGUMENTS);
}`,
};

/** Queues `expression` for each index `i`. In it, the name of an array in `inputs` is that array's element. */
export function map<T extends TypedArray, Result extends TypedArray = T>(
  expression: string,
  inputs: Readonly<Record<string, DeviceArray<T> | Scalar>>,
  options?: MapOptions<Result>,
): DeviceArray<Result>;
export function map<Result extends TypedArray = TypedArray>(
  expression: string,
  inputs: Readonly<Record<string, DeviceArray | Scalar>>,
  options?: MapOptions<Result>,
): DeviceArray<Result>;
export function map(
  expression: string,
  inputs: Readonly<Record<string, DeviceArray | Scalar>>,
  options: MapOptions = {},
): DeviceArray {
  checkPlainObject(call, "inputs", inputs);
  checkOptions(call, options, ["type", "output"]);
  if (options.output !== undefined) checkArray(call, "output", options.output);
  const entries = Object.entries(inputs);
  const arrays = entries.filter((entry): entry is [string, DeviceArray] => entry[1] instanceof DeviceArray);
  const first =
    arrays[0]?.[1] ??
    options.output ??
    throwCallError(call, "it needs an array from createArray in inputs, or an output");
  const { context, length } = first;
  for (const [name] of entries) checkVariableName(call, name, ["i"]);
  for (const [name, array] of arrays) checkArray(call, name, array, { context, length });
  if (options.type === undefined && options.output === undefined) checkCommonType(arrays);
  const element =
    options.type === undefined ? (options.output ?? first).element : resolveArrayType(call, "type", options.type);
  const arrayTypes = [...arrays.map(([, array]) => array.element), element];

  const variables = entries.map(([name, value], index) => {
    if (value instanceof DeviceArray) {
      const type = value.scalarName;
      // Reading through the output's own pointer tells the compiler that the addresses are equal.
      const isOutput = value === options.output;
      return {
        declaration: declareVariable(value.element, name),
        parameter: `global const ${type} *input${index}`,
        use: isOutput ? "output[i]" : `input${index}[i]`,
        value: isOutput ? null : value,
      };
    }
    const scalar = resolveScalar(call, name, value, arrayTypes);
    const type = scalar.type.name;
    return {
      declaration: declareVariable(scalar.type, name),
      parameter: `${type} input${index}`,
      use: `input${index}`,
      value: scalar.value,
    };
  });
  const parameters = ["int i", ...variables.map(({ declaration }) => declaration)];
  const signature = { returnType: element.name, name: "apply_expression", parameters };
  const prelude = defineFunction(call, signature, "expression", expression);
  const macros = {
    PARAMETERS: [`global ${element.name} *output`, ...variables.map(({ parameter }) => parameter)].join(", "),
    ARGUMENTS: ["i", ...variables.map(({ use }) => use)].join(", "),
  };
  return writeOutput(call, options.output, { context, element, length }, (output) => {
    checkOverlap(call, "output", output, Object.fromEntries(arrays), true);
    const workspace = openWorkspace(context);
    workspace.launch(workspace.getKernel(mapKernel, macros, prelude), length, [
      output,
      ...variables.map(({ value }) => value),
    ]);
  });
}

/** No array's type is a safe default for the result of arrays that differ: that of a mask would truncate floats. */
function checkCommonType(arrays: readonly (readonly [string, DeviceArray])[]): void {
  if (new Set(arrays.map(([, array]) => array.element)).size <= 1) return;
  const types = arrays.map(([name, array]) => `${name}: ${array.type.name}`).join(", ");
  throwCallError(call, `the arrays differ in type (${types}), so the result needs the option type or output`);
}
