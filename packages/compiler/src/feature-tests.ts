/** The answers to clang's feature tests, such as `__has_builtin(name)`. */
import { findClangBuiltin } from "./checker/builtins/clang/signatures.ts";
import { validateAttributeName } from "./parser/attribute-names.ts";
import { getKeywords } from "./parser/keywords.ts";
import { Diagnostics } from "./source/diagnostics.ts";
import { SourceFile } from "./source/source-file.ts";

/** Clang's names for the features that OpenCL C has beyond C99. */
const EXTENSIONS: readonly string[] = `c_alignas c_alignof c_generic_selections c_static_assert attribute_overloadable
  attribute_ext_vector_type enumerator_attributes nullability`.split(/\s+/);

export function testFeature(operator: string, name: string): boolean {
  switch (operator) {
    case "__has_builtin":
      return findClangBuiltin(name) !== undefined || (name.startsWith("__builtin_") && getKeywords().has(name));
    case "__has_attribute":
      return isKnownAttribute(name.replace(/^__(.+)__$/, "$1"));
    case "__has_extension":
      return EXTENSIONS.includes(name);
    case "__has_feature":
      return EXTENSIONS.includes(name) && !name.startsWith("c_");
    case "__is_identifier":
      return !getKeywords().has(name);
    default:
      return false;
  }
}

function isKnownAttribute(name: string): boolean {
  const diagnostics = new Diagnostics();
  validateAttributeName({ name, args: [], span: new SourceFile("", "").createSpan(0, 0) }, diagnostics);
  return diagnostics.list.length === 0;
}
