import { at, loadArgumentWord } from "@ndrange/compiler";
import { Builder, createBinding, i32, type Procedure, type Value, type Variable } from "@ndrange/compiler/ir";
import { replaceIds } from "@ndrange/compiler/passes";

/**
 * Wraps the program for one group in a loop over a run of groups, numbered along x first.
 * Its parameters are the first group and the one past the last.
 */
export function createChunkLoop(procedure: Procedure, tileCountOffset: number): Procedure {
  const [first, end] = [createBinding("i32"), createBinding("i32")];
  const ids = ["x", "y", "z"].map((name): Variable => ({ name, type: "i32" }));
  const [x, y, z] = [at(ids, 0), at(ids, 1), at(ids, 2)];
  const group = replaceIds(procedure, (id, builder) => (id.scope === "group" ? builder.get(at(ids, id.axis)) : id));

  const builder = new Builder();
  const body = builder.buildRegion(() => {
    const width = loadArgumentWord(builder, tileCountOffset);
    const height = loadArgumentWord(builder, tileCountOffset + 4);
    const row = builder.op("udiv", first, width);
    builder.set(x, builder.op("urem", first, width));
    builder.set(y, builder.op("urem", row, height));
    builder.set(z, builder.op("udiv", row, height));

    const advance = (id: Variable, step: Value, limit: Value): Value => {
      const next = builder.op("add", builder.get(id), step);
      const wraps = builder.op("eq", next, limit);
      builder.set(id, builder.op("select", wraps, i32(0), next));
      return builder.op("select", wraps, i32(1), i32(0));
    };
    builder.buildCountedLoop(first, end, () => {
      for (const instruction of group.body.instructions) builder.append(instruction);
      advance(z, advance(y, advance(x, i32(1), width), height), i32(0));
    });
  });
  return { name: procedure.name, parameters: [first, end], body };
}
