import { expect, test } from "vitest";
import { SymbolKind } from "vscode-languageserver";
import { getOutline } from "../../src/navigation/index.ts";
import { indexAtCursor } from "./support.ts";

function formatOutline(entries, indent = "") {
  return entries.flatMap(({ name, kind, detail, children }) => [
    `${indent}${Object.keys(SymbolKind).find((key) => SymbolKind[key] === kind)} ${name}: ${detail}`,
    ...formatOutline(children, `${indent}  `),
  ]);
}

test("the outline lists what the document declares, errors or not", () => {
  const text = `#include "a.h"
#define N 4
typedef struct { int a[N]; union { int i; }; } pair;
struct node { pair p; };
enum mode { OFF, ON };
typedef float4 pixel;
constant float gain = 2;
int 1 broken;
#define MAKE(n) int get_##n(void);
MAKE(x)
kernel void k(global pixel *out) { int hidden = out[`;
  expect(formatOutline(getOutline(indexAtCursor(text, { files: { "/a.h": "#define H\nint h();" } })[0]))).toEqual([
    "Constant N: 4",
    "Struct pair: struct",
    "  Field a: int[4]",
    "  Field i: int",
    "Struct node: struct",
    "  Field p: pair",
    "Enum mode: enum",
    "  EnumMember OFF: 0",
    "  EnumMember ON: 1",
    "Class pixel: float4",
    "Constant gain: float",
    "Constant MAKE: (n)",
    "Function get_x: int ()",
    "Function k: kernel void (global pixel *out)",
  ]);
});
