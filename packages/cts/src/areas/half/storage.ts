import type { Case, CaseEnvironment } from "../../case.ts";
import { expectEqual } from "../../support/expect.ts";
import { runKernel } from "../../support/kernel.ts";
import { createRange, getElement } from "../../support/lists.ts";
import { createRandomSource } from "../../support/random.ts";
import { formats, roundings, roundToFormat } from "../../support/rounding.ts";
import { float, floatTypes, getTestedWidths, getWidthSuffix, type ScalarType } from "../../support/types.ts";
import { decodeHalves, encodeHalves } from "./encoding.ts";

const area = "half";

export function createStorageCases(): Case[] {
  return [
    { area, name: "vload_half of every half", run: loadEveryHalf },
    ...floatTypes.map((type) => ({
      area,
      name: `vstore_half of ${type.name}`,
      requires: type.requires,
      run: (environment: CaseEnvironment) => storeRounded(environment, type),
    })),
    { area, name: "vectors and address spaces", run: checkVectorLoadStore },
  ];
}

async function loadEveryHalf({ context }: CaseEnvironment): Promise<void> {
  const halves = Uint16Array.from(createRange(2 ** 16));
  const out = new Float32Array(halves.length);
  const source = `kernel void k(global const half *in, global float *out) {
    out[get_global_id(0)] = vload_half(get_global_id(0), in);
  }`;
  await runKernel(context, source, { global: [halves.length], args: [halves, out] });
  expectEqual(out, decodeHalves(halves));
}

/** Stores every half value, and values at and next to the midpoints between adjacent halves. */
async function storeRounded({ context, mode }: CaseEnvironment, type: ScalarType): Promise<void> {
  const random = createRandomSource(1);
  const halves = decodeHalves(Uint16Array.from(createRange(2 ** 16)));
  const step = type === float ? 2 ** -23 : 2 ** -52;
  const ties = createRange(mode === "full" ? 200_000 : 3000, () => {
    const i = random.drawBelow(0x7bff) + random.pick([0, 0x8000]);
    return ((getElement(halves, i) + getElement(halves, i + 1)) / 2) * (1 + random.pick([-step, 0, step]));
  });
  const extremes = [65_519, 65_520, 1e30, 2 ** -25, 1e-30, Infinity].flatMap((value) => [value, -value]);
  const exact = mode === "full" ? halves : halves.filter((_, i) => i % 31 === 0);
  const inputs = (type === float ? Float32Array : Float64Array).from([...extremes, -0, ...exact, ...ties]);
  const forms = [undefined, ...roundings];
  const stores = forms.map((form, j) => `vstore_half${form ? `_${form}` : ""}(in[i], ${j * inputs.length} + i, out);`);
  const source = `kernel void k(global const ${type.name} *in, global half *out) {
    size_t i = get_global_id(0);
    ${stores.join("\n")}
  }`;
  const out = new Uint16Array(forms.length * inputs.length);
  await runKernel(context, source, { global: [inputs.length], args: [inputs, out] });
  for (const [j, rounding = "rte"] of forms.entries()) {
    const expected = Array.from(inputs, (value) => roundToFormat(value, formats.half, rounding));
    expectEqual(
      decodeHalves(out.subarray(j * inputs.length, (j + 1) * inputs.length)),
      expected,
      getElement(stores, j),
    );
  }
}

/** The aligned forms use a stride of four halves for a three-component vector. */
async function checkVectorLoadStore({ context, mode }: CaseEnvironment): Promise<void> {
  const workItemCount = 8;
  for (const width of getTestedWidths(mode, [3]).filter((candidate) => candidate > 1)) {
    const n = getWidthSuffix(width);
    const stride = width === 3 ? 4 : width;
    const source = `kernel void k(constant half *in, global half *out) {
      local ushort${stride} shared[${workItemCount}];
      ushort${stride} own;
      size_t i = get_local_id(0);
      vstorea_half${n}(vload_half${n}(i, in), i, (local half *)shared);
      barrier(CLK_LOCAL_MEM_FENCE);
      vstore_half${n}_rtz(vloada_half${n}(${workItemCount - 1} - i, (local half *)shared), 0, (half *)&own);
      vstorea_half${n}(2 * vload_half${n}(0, (half *)&own), i, out);
    }`;
    const out = encodeHalves(createRange(workItemCount * stride, () => -1));
    await runKernel(context, source, {
      global: [workItemCount],
      local: [workItemCount],
      args: [encodeHalves(createRange(workItemCount * width)), out],
    });
    const expected = createRange(workItemCount, (i) =>
      createRange(stride, (j) => (j < width ? 2 * ((workItemCount - 1 - i) * width + j) : -1)),
    );
    expectEqual(decodeHalves(out), expected.flat(), `half${n}`);
  }
}
