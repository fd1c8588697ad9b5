import type { AccessName, AddressSpaceName, StorageClass } from "./ast.ts";

export type CompoundTypeKeyword = "struct" | "union" | "enum" | "typeof" | "typeof_unqual" | "auto_type";

export type Keyword =
  | { readonly role: "primitive"; readonly name: string }
  | { readonly role: "storage"; readonly name: StorageClass }
  | { readonly role: "qualifier"; readonly name: "const" | "volatile" | "restrict" }
  | { readonly role: "space"; readonly name: AddressSpaceName }
  | { readonly role: "access"; readonly name: AccessName }
  | { readonly role: "function"; readonly name: "inline" | "kernel" | "noreturn" }
  | { readonly role: "type"; readonly name: CompoundTypeKeyword }
  | { readonly role: "attribute"; readonly name: "attribute" | "alignas" }
  | { readonly role: "query"; readonly name: "sizeof" | "alignof" | "vec_step" }
  | { readonly role: "other"; readonly name: string };

/** Each keyword in all its spellings. Its name is its first spelling, in lower case and trimmed of `_`. */
const SPELLINGS: Record<Keyword["role"], string> = {
  primitive:
    "void bool,_Bool char short int long half,_Float16,__fp16 float double signed,__signed,__signed__ unsigned",
  storage: "typedef extern static auto register",
  qualifier: "const,__const,__const__ volatile,__volatile,__volatile__ restrict,__restrict,__restrict__",
  space: "private,__private local,__local global,__global constant,__constant generic,__generic",
  access: "read_only,__read_only write_only,__write_only read_write,__read_write",
  function: "inline,__inline,__inline__ kernel,__kernel _Noreturn",
  type: "struct union enum typeof,__typeof,__typeof__ __typeof_unqual__,__typeof_unqual __auto_type",
  attribute: "__attribute__,__attribute _Alignas",
  query: "sizeof _Alignof,__alignof,__alignof__ vec_step",
  other: `if else while do for switch case default goto break continue return _Static_assert _Generic __asm,__asm__
    __extension__ __label__ __builtin_offsetof __builtin_choose_expr __builtin_types_compatible_p __builtin_astype
    __builtin_bit_cast __builtin_convertvector`,
};

let table: Map<string, Keyword> | undefined;

export function getKeywords(): ReadonlyMap<string, Keyword> {
  table ??= new Map(
    Object.entries(SPELLINGS).flatMap(([role, words]) =>
      words.split(/\s+/).flatMap((word) => {
        const keyword = { role, name: word.replace(/^_+|_*(?:,.*)?$/g, "").toLowerCase() } as Keyword;
        return word.split(",").map((spelling) => [spelling, keyword] as const);
      }),
    ),
  );
  return table;
}
