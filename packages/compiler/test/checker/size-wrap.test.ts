import { expect, test } from "vitest";
import { getDiagnosticMessages, wrapInFunction } from "./support.ts";

const createSource = (statements) => `typedef size_t index_t; size_t getIndex(void) { return 0; }
  ${wrapInFunction(`size_t id = get_global_id(0); ${statements}`)}`;

test.each([
  "long left = get_global_id(0) - 1;",
  "l = id - i;",
  "l = id + -1;",
  "l = id + i;",
  "l = -id;",
  "ul = ~id;",
  "ul = id * 2654435761u;",
  "ul = id * u + 1;",
  "ul = id << 32;",
  "l = (long)(id - 1);",
  "l = convert_long(id - 1);",
  "l += id - 1;",
  "b = id - 1 < l;",
  "l4 = id - 1;",
  "l = (id - 1) / 2;",
  "l = (size_t)u - 1;",
  "l = sizeof(int) - i;",
  "l = getIndex() - 1;",
  "index_t left = id - 1; l = left;",
  "struct { size_t counts[2]; } t = { 0 }; l = t.counts[0] - 1;",
  "for (size_t n = 1; n < 9; n++) l = n - 2;",
])("%s warns", (statements) => {
  expect(getDiagnosticMessages(createSource(statements), { options: "-Werror" })).toEqual([
    expect.stringContaining("warning: 'size_t' arithmetic may wrap at 32 bits"),
  ]);
});

test.each([
  "long index = get_global_id(0);",
  "l = id + 1;",
  "l = id * 4 + 3;",
  "ul = id + i;",
  "l = id / u + id % u;",
  "l = get_group_id(0) * get_local_size(0) + get_local_id(0);",
  "l = get_global_id(1) * get_global_size(0) + id;",
  "l = get_global_size(0) - 1 - id;",
  "l = id - get_global_offset(0);",
  "l = id - get_local_id(0);",
  "l = (long)id - 1;",
  "l = id - 1L;",
  "l = (int)(id - 1);",
  "l = (uint)(id - 1);",
  "l = (uint)id - 1;",
  "l = (id - 1) & 255;",
  "l = u - 1;",
  "i = id - 1;",
  "l = sizeof(pair) * u;",
  "size_t n = id - 1; n = id; l = n;",
  "if (0) l = id - 1;",
])("%s does not warn", (statements) => {
  expect(getDiagnosticMessages(createSource(statements))).toEqual([]);
});
