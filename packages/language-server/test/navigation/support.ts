import { IndexedSource } from "../../src/navigation/index.ts";

const mathFeatures = { fusedMultiplyAdd: false, hardwareMath: false, ieeeFloats: true };
export const cpu = { ...mathFeatures, name: "cpu", extensions: ["cl_khr_fp64"] };
export const gpu = { ...mathFeatures, name: "webgpu", extensions: [] };

/** Indexes a text in which `^` marks the cursor. With `header`, the text is that file, and `main` includes it. */
export function indexAtCursor(markedText, { main, header, ...settings } = {}) {
  const text = markedText.replace("^", "");
  const files = { ...settings.files, ...(header && { [header]: text }) };
  const source = new IndexedSource(main ?? text, { target: cpu, name: "/a.cl", ...settings, files }, header);
  return [source, markedText.indexOf("^")];
}

/** The document with each span in brackets. */
export function markSpans({ file }, spans) {
  return spans
    .filter((span) => span.file.name === file.name)
    .reduceRight(
      (text, { start, end }) => `${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`,
      file.text,
    );
}

export function wrapInKernel(statements) {
  return `typedef struct { int count; float4 color; union { int bits; float real; }; } item;
#define FIRST(p) (p[0])
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
item make(int count, float scale);
kernel void k(global item *items, item one, float2 v2, float3 v3, float8 v8, read_only image2d_t image) {
  ${statements}
}`;
}
