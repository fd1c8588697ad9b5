import type { Case, CaseEnvironment } from "../../case.ts";
import { casesByType } from "../../support/cases.ts";
import { expectEqual } from "../../support/expect.ts";
import { runKernel } from "../../support/kernel.ts";
import { createRange } from "../../support/lists.ts";
import type { Operation, OperationTable } from "../../support/operations/index.ts";
import { createRandomSource } from "../../support/random.ts";
import {
  formatTypeName,
  getTestedWidths,
  integerTypes,
  readValue,
  type ScalarType,
  scalarTypes,
  writeValue,
} from "../../support/types.ts";

const area = "basic";
const workItemCount = 24;

export function createMemoryCases(): Case[] {
  return [
    ...scalarTypes.map((type) => ({
      area,
      name: `vload and vstore ${type.name}`,
      requires: type.requires,
      run: (environment: CaseEnvironment) => checkVectorLoadStore(environment, type),
    })),
    ...casesByType({ area, name: "as_type" }, scalarTypes, [2], createReinterpretTable),
  ];
}

/**
 * Copies vectors in reverse order through each address space, misaligned by one element, and checks that no other byte
 * changes.
 */
async function checkVectorLoadStore({ context, mode }: CaseEnvironment, type: ScalarType): Promise<void> {
  const random = createRandomSource(1);
  for (const n of getTestedWidths(mode, [type.kind === "unsigned" ? 8 : 3]).filter((width) => width > 1)) {
    const source = `kernel void k(constant ${type.name} *in, global ${type.name} *out) {
      local ${type.name} shared[${workItemCount * n + 1}];
      ${type.name} own[${2 * n + 1}];
      size_t i = get_global_id(0);
      vstore${n}(vload${n}(i, in + 1), i, shared + 1);
      barrier(CLK_LOCAL_MEM_FENCE);
      vstore${n}(vload${n}(${workItemCount - 1} - i, shared + 1), i & 1, own + 1);
      vstore${n}(vload${n}(i & 1, own + 1), i, out + 1);
    }`;
    const size = type.bits / 8;
    // Small byte values produce no NaN and no subnormal.
    const input = Uint8Array.from(
      createRange((workItemCount * n + 2) * size, () => 1 + random.drawBelow(type.kind === "float" ? 126 : 255)),
    );
    const expected = new Uint8Array(input.length);
    for (const i of createRange(workItemCount)) {
      expected.set(
        input.subarray((i * n + 1) * size, (i * n + n + 1) * size),
        ((workItemCount - 1 - i) * n + 1) * size,
      );
    }
    const out = new Uint8Array(input.length);
    await runKernel(context, source, { global: [workItemCount], local: [workItemCount], args: [input, out] });
    expectEqual(out, expected, `the bytes of ${formatTypeName(type, n)}`);
  }
}

function createReinterpretTable(from: ScalarType, width: number): OperationTable | undefined {
  if (width === 3) return undefined;
  const operations = integerTypes.flatMap((to): Operation[] => {
    const resultWidth = (from.bits * width) / to.bits;
    if (resultWidth < 1 || resultWidth > 16) return [];
    const computeExpected: Operation["expected"] = (lanes) => {
      // A NaN has many bit patterns, so any result is accepted.
      if (lanes.some(Number.isNaN)) return [];
      const view = new DataView(new ArrayBuffer(128));
      for (const [i, value] of lanes.entries()) writeValue(view, (i * from.bits) / 8, from, value);
      return createRange(resultWidth, (i) => readValue(view, (i * to.bits) / 8, to));
    };
    return [{ code: `as_${formatTypeName(to, resultWidth)}(a)`, result: to, resultWidth, expected: computeExpected }];
  });
  return { operands: [from], operations };
}
