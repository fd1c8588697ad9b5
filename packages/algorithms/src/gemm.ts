import type { DeviceBuffer } from "@ndrange/core";
import { checkArray, checkOverlap, type DeviceArray, writeOutput } from "./array.ts";
import { cpuProductKernel, directKernel, gpuProductKernel, packKernel } from "./kernels/gemm.ts";
import { getArithmeticType, promoteType, type TypedArray, toElement } from "./support/element-types.ts";
import { checkBooleans, checkInteger, checkOptions, throwCallError } from "./support/errors.ts";
import { openWorkspace, type Workspace } from "./support/workspace.ts";

export interface GemmOptions<T extends TypedArray = TypedArray> {
  /** The rows of A and of the result. */
  readonly m: number;
  /** The columns of B and of the result. */
  readonly n: number;
  /** The columns of A and the rows of B. */
  readonly k: number;
  /** `a` holds the transpose of A, with `k` rows. */
  readonly transposeA?: boolean;
  /** `b` holds the transpose of B, with `n` rows. */
  readonly transposeB?: boolean;
  /** 1 by default. */
  readonly alpha?: number | bigint;
  /** 0 by default, and then `output` is not read. */
  readonly beta?: number | bigint;
  /** The matrix C, which receives the result instead of a new array. */
  readonly output?: DeviceArray<T>;
}

/** A smaller product, in multiplications, does not repay the launches that pack its operands. */
const minimumPackedWork = 2 ** 18;
const minimumPackedExtent = 16;

/** Queues `alpha * A * B + beta * C` for row-major matrices. */
export function gemm<T extends TypedArray>(
  a: DeviceArray<T>,
  b: DeviceArray<T>,
  options: GemmOptions<T>,
): DeviceArray<T> {
  const call = "gemm";
  checkOptions(call, options, ["m", "n", "k", "transposeA", "transposeB", "alpha", "beta", "output"]);
  const { m, n, k, transposeA = false, transposeB = false, alpha = 1, beta = 0 } = options;
  for (const [name, size] of Object.entries({ m, n, k })) checkInteger(call, name, size, 0);
  checkBooleans(call, { transposeA, transposeB });
  checkArray(call, "a", a, { length: m * k });
  const { context, element } = a;
  checkArray(call, "b", b, { context, element, length: k * n });
  const number = getArithmeticType(element);
  const factors = Object.entries({ alpha, beta }).map(([name, factor]) => {
    const value = toElement(call, name, factor, promoteType(element));
    return typeof value === "bigint" ? BigInt.asUintN(8 * number.size, value) : value;
  });
  const readsOutput = Number(beta) !== 0;
  if (readsOutput && !options.output) throwCallError(call, `beta is ${beta}, which needs the matrix C in output`);

  return writeOutput(call, options.output, { context, element, length: m * n }, (output) => {
    checkOverlap(call, "output", output, { a, b });
    const workspace = openWorkspace(context);
    const macros = {
      ELEMENT: element.name,
      NUMBER: number.name,
      READS_OUTPUT: readsOutput,
      "MULTIPLY_ADD(a, b, c)": number.kind === "float" ? "mad(a, b, c)" : "((a) * (b) + (c))",
    };
    const outputArgs = [output, m, n, k, ...factors];
    const { isGpu, groupSize } = workspace;
    const width = isGpu ? 8 * 2 ** Math.floor(Math.log2(groupSize) / 2) : 256 / number.size;
    const height = isGpu ? width : 6;
    const packedSize = (Math.max(m, n) + width) * k * number.size;
    if (
      m * n * k < minimumPackedWork ||
      Math.min(m, n) < minimumPackedExtent ||
      packedSize > context.device.limits.maxBufferSize
    ) {
      const kernel = workspace.getKernel(directKernel, {
        ...macros,
        TRANSPOSES_A: transposeA,
        TRANSPOSES_B: transposeB,
      });
      workspace.launch(kernel, [n, m], [a, b, ...outputArgs]);
      return;
    }
    const packedA = enqueuePacking(workspace, "array 0", a, m, height, transposeA);
    const packedB = enqueuePacking(workspace, "array 1", b, n, width, !transposeB);
    const kernel = workspace.getKernel(isGpu ? gpuProductKernel : cpuProductKernel, {
      ...macros,
      TILE_WIDTH: width,
      TILE_HEIGHT: height,
    });
    workspace.launchGroups(kernel, Math.ceil(m / height) * Math.ceil(n / width), [packedA, packedB, ...outputArgs]);
  });
}

/** `matrix` has `extent` rows of A or columns of B. They are adjacent in memory if `isDepthMajor`. */
function enqueuePacking(
  workspace: Workspace,
  slot: string,
  matrix: DeviceArray,
  extent: number,
  panelWidth: number,
  isDepthMajor: boolean,
): DeviceBuffer {
  const number = getArithmeticType(matrix.element);
  const depth = matrix.length / extent;
  const panelCount = Math.ceil(extent / panelWidth);
  const panels = workspace.getTemporary(slot, panelCount * panelWidth * depth * number.size);
  // A narrow panel would fill few SIMD lanes.
  const laneAxis = panelWidth < 16 ? 1 : 0;
  const kernel = workspace.getKernel(packKernel, {
    ELEMENT: matrix.scalarName,
    NUMBER: number.name,
    PANEL_WIDTH: panelWidth,
    LANE_AXIS: laneAxis,
    IS_DEPTH_MAJOR: isDepthMajor,
  });
  const global = laneAxis === 0 ? [panelWidth, depth, panelCount] : [depth, panelWidth, panelCount];
  workspace.launch(kernel, global, [matrix, panels, extent, depth]);
  return panels;
}
