import { pointerType } from "@ndrange/core/ffi";
import { expect, test } from "vitest";
import { signatures } from "../../src/native/runtime/signatures.ts";

test.for(Object.entries(signatures))("%s stays off V8's Fast API", ([, signature]) => {
  expect(signature.arguments).toContain(pointerType);
});
