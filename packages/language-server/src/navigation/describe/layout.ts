import { type CType, getCTypeSize, getNaturalAlignment } from "@ndrange/compiler";
import { formatCDeclaration, isComplete, isStructOrUnion, type StructType } from "@ndrange/compiler/editor";

const maxFieldRows = 64;

export function formatByteCount(count: number): string {
  return `${count} byte${count === 1 ? "" : "s"}`;
}

/** Undefined where there is no layout that a host would need to match. */
export function formatSizeAndAlignment(
  type: CType,
  typeAlignment: number = getNaturalAlignment(type),
  minimumAlign = 1,
): string | undefined {
  if (!isComplete(type) || ["error", "image", "sampler", "event"].includes(type.kind)) return undefined;
  return `${formatByteCount(getCTypeSize(type))}, aligned to ${Math.max(typeAlignment, minimumAlign)}`;
}

/** Bytes of padding between the field at `index` and the next field or the end of the type. */
export function getPaddingAfter({ kind, fields, size }: StructType, index: number): number {
  const field = fields[index];
  if (!field) return 0;
  if (kind === "struct") return (fields[index + 1]?.offset ?? size) - field.offset - getCTypeSize(field.type);
  const largest =
    index === fields.length - 1 ? fields.reduce((maximum, { type }) => Math.max(maximum, getCTypeSize(type)), 0) : size;
  return size - largest;
}

type Row = readonly [code: string, remark: string];

function createFieldRows(structType: StructType, base: number, indent: string): Row[] {
  return structType.fields.flatMap(({ name, type, offset }, index): Row[] => {
    const remark = `offset ${base + offset}, ${formatByteCount(getCTypeSize(type))}`;
    const rows: Row[] =
      name === "" && isStructOrUnion(type)
        ? [
            [`${indent}${type.kind} {`, remark],
            ...createFieldRows(type, base + offset, `${indent}  `),
            [`${indent}};`, ""],
          ]
        : [[`${indent}${formatCDeclaration(type, name)};`, remark]];
    const padding = getPaddingAfter(structType, index);
    return padding > 0 ? [...rows, ["", `${formatByteCount(padding)} of padding`]] : rows;
  });
}

/** The body of a struct or union, with each field's offset and size in a comment. */
export function formatStructLayout(structType: StructType): string {
  const all = createFieldRows(structType, 0, "  ");
  const rows = all.length > maxFieldRows ? [...all.slice(0, maxFieldRows), ["  ...", ""]] : all;
  const width = Math.max(0, ...rows.map(([code]) => code.length));
  const lines = rows.map(([code, remark]) => (remark ? `${code.padEnd(width)}  // ${remark}` : code));
  return ["{", ...lines, "}"].join("\n");
}
