import { pointerType } from "@ndrange/core/ffi";
import { expect, test } from "vitest";
import { getForeignSignatures } from "../src/driver/api.ts";

test.for(Object.entries(getForeignSignatures()))("%s stays off V8's Fast API", ([, signature]) => {
  expect(signature.arguments).toContain(pointerType);
});
