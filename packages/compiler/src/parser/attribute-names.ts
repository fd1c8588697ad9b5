/** Classifies attribute names, so that none which changes a value or a layout is dropped without a diagnostic. */
import type { Diagnostics } from "../source/diagnostics.ts";
import { findNearestName } from "../source/spelling.ts";
import type { Attribute } from "./ast.ts";

const IMPLEMENTED: readonly string[] = `aligned packed overloadable ext_vector_type vector_size reqd_work_group_size
  work_group_size_hint vec_type_hint intel_reqd_sub_group_size`.split(/\s+/);

/**
 * These affect only optimization, linkage or another compiler's warnings. `endian` has no effect: host and device have
 * the same byte order.
 */
const HINTS: ReadonlySet<string> = new Set(
  `always_inline noinline flatten gnu_inline artificial optnone minsize hot cold const pure leaf nothrow noreturn malloc
  convergent noduplicate nomerge nonnull returns_nonnull noescape align_value assume_aligned may_alias nosvm endian
  opencl_unroll_hint unused maybe_unused used deprecated warn_unused_result fallthrough format annotate nodebug
  visibility weak internal_linkage`.split(/\s+/),
);

const USE_QUALIFIER = "use an address space qualifier such as 'global'";

/** Attributes that change a program's meaning in other compilers, each with its replacement. */
const UNSUPPORTED: ReadonlyMap<string, string> = new Map([
  ["mode", "use a type of the required size"],
  ["address_space", USE_QUALIFIER],
  ...["global", "local", "constant", "private", "generic"].map((space) => [`opencl_${space}`, USE_QUALIFIER] as const),
  ["cleanup", "call the function at each exit from the scope"],
  ["constructor", "call the function from the kernel"],
  ["destructor", "call the function from the kernel"],
  ["alias", "define a function that calls the target"],
  ["enable_if", "select the overload explicitly"],
  ["transparent_union", "pass the union itself"],
  ["scalar_storage_order", "every device is little-endian"],
  ["ms_struct", "use '#pragma pack'"],
  ["matrix_type", "use an array of vectors"],
  ["neon_vector_type", "use 'ext_vector_type'"],
]);

export function validateAttributeName({ name, span }: Attribute, diagnostics: Diagnostics): void {
  if (IMPLEMENTED.includes(name) || HINTS.has(name)) return;
  const advice = UNSUPPORTED.get(name);
  if (advice) {
    diagnostics.error(span, `'${name}' attribute is not supported; ${advice}`);
    return;
  }
  const nearest = findNearestName(name, IMPLEMENTED);
  // Another vendor's attribute is valid, so `-Werror` rejects only a likely misspelling.
  if (nearest) diagnostics.warning(span, `unknown attribute '${name}' ignored; did you mean '${nearest}'?`);
  else diagnostics.reportAdvisory(span, `unknown attribute '${name}' ignored`);
}
