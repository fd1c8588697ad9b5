import { expect, test } from "vitest";
import { checkSource } from "../../src/analysis/analyze.ts";
import { resolveTarget } from "../../src/analysis/index.ts";

const target = await resolveTarget("portable");
const helpers = `
  #define B barrier(CLK_LOCAL_MEM_FENCE)
  typedef struct { int id, count; } Position;
  void sync(void) { B; }
  void syncIf(int x) { if (x) B; }
  int id(void) { return get_local_id(0); }
  int isOdd(int x) { if (x & 1) return 1; return 0; }
  void findPosition(Position *position) { position->id = get_local_id(0); position->count = get_local_size(0); }
`;

function getDiagnostics(body, attribute = "") {
  const start = "int lid = get_local_id(0), gid = get_global_id(0); local int shared[64];";
  const source = `${helpers} ${attribute} kernel void k(global int *p, int n) { ${start} ${body} }`;
  return checkSource(source, { target, options: "-cl-std=CL2.0" }).diagnostics;
}
const getSpanText = ({ file, start, end, expansion }) => (expansion ? expansion.macro : file.text.slice(start, end));

test.each([
  ["if (lid < 4) B;", "lid < 4"],
  ["if (lid < 4) p[0] = 1; else B;", "lid < 4"],
  ["if (gid >= n) return; B;", "gid >= n"],
  ["if (gid >= n) goto end; B; end:;", "gid >= n"],
  ["for (int i = lid; i < n; i++) B;", "i < n"],
  ["do B; while (p[gid]);", "p[gid]"],
  ["for (int i = 0; i < n; i++) { B; if (i > lid) break; }", "i > lid"],
  ["for (int i = 0; i < n; i++) { if (i > lid) continue; B; }", "i > lid"],
  ["for (int i = 0; i < n; i++) { if (i > lid) break; if (p[0]) return; } B;", "i > lid"],
  ["for (;;) { if (lid) break; else return; } B;", "lid"],
  ["int i = 0; while (i < lid) i++; if (i) B;", "i"],
  ["int a = 0, b = 0; for (int i = 0; i < n; i++) { if (a) B; a = b; b = lid; }", "a"],
  ["int last = 0; if (lid == 3) last = 1; if (last) B;", "last"],
  ["switch (lid) { case 1: B; }", "lid"],
  ["lid && (B, 1);", "lid"],
  ["if (shared[lid]) B;", "shared[lid]"],
  ["if (atomic_inc(p) == 0) B;", "atomic_inc(p) == 0"],
  ["if (id()) B;", "id()"],
  ["if (isOdd(lid)) B;", "isOdd(lid)"],
  ["if (lid) sync();", "lid"],
  ["syncIf(n); syncIf(lid);", "x"],
  ["Position position; findPosition(&position); if (position.id) B;", "position.id"],
  ["int2 v = (int2)(n, lid) * 2; if (v.y) B;", "v.y"],
  ["int a[2] = {0, 1}; if (a[lid & 1]) B;", "a[lid & 1]"],
  ["if (get_global_id(1) > n) return; p[get_local_id(1)] = 0; B;", "get_global_id(1) > n"],
  ["if (gid / 32) B;", "gid / 32"],
  ["if (lid) p[0] = work_group_reduce_add(1);", "lid"],
  ["if (lid) async_work_group_copy(shared, p, 4, 0);", "lid"],
])("warns of %s", (body, condition) => {
  const diagnostics = getDiagnostics(body);
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining("may not be reached by all")]);
  expect(getSpanText(diagnostics[0].notes[0].span)).toBe(condition);
});

test.each([
  "if (n > 4) B;",
  "if (get_group_id(0) >= n) return; B;",
  "if (p[get_group_id(0)]) B;",
  "for (int s = get_local_size(0) / 2; s > 0; s >>= 1) { if (lid < s) shared[lid] += shared[lid + s]; B; }",
  "if (lid == 0) shared[0] = p[gid]; B; if (shared[0]) B;",
  "int i; for (i = lid; i < n; i += 64) p[i] = 0; for (i = 0; i < n; i++) B;",
  "for (int i = 0; i < n; i++) { B; if (lid) continue; p[i] = 0; }",
  "for (int i = 0; i < n; i++) { for (int j = 0; j < n; j++) if (j == lid) break; B; }",
  "for (int i = 0; i < n; i++) { switch (lid) { case 0: break; default: p[0] = 1; } B; }",
  "for (int i = 0; i < n; i++) { B; if (gid < n) p[gid] = isOdd(gid); }",
  "if (n) { if (lid) return; } else B;",
  "if (lid) goto end; p[0] = 1; end: B;",
  "again: if (p[lid]++ < n) goto again; B;",
  "B; if (gid >= n) return; p[gid] = 1;",
  "if (0) { if (lid) B; }",
  "p[0] = isOdd(lid); if (isOdd(n)) sync(); syncIf(n);",
  "Position position; findPosition(&position); if (position.count) B;",
  "Position a = { lid, n }, b = a; if (b.count) B;",
  "int2 v = (int2)(n, lid) * 2; if (v.x) B;",
  "int2 v; v.x = lid; v.y = n; if (v.y) B;",
  "if (gid - lid >= n) return; B;",
  "if (gid / get_local_size(0) >= n) return; B;",
  "if (lid < get_local_size(0)) B;",
  "if (work_group_any(lid == n)) B;",
  "if (get_global_id(1) >= n) return; B;",
])("is silent on %s", (body) => {
  expect(getDiagnostics(body)).toEqual([]);
});

test.each([
  ["if (gid / 64 > n || gid >> 7) B;", 0],
  ["if (lid < 64) B;", 0],
  ["if (get_local_id(1)) B;", 0],
  ["if (gid / 32) B;", 1],
  ["if (lid < 63) B;", 1],
])("a required group size decides %s", (body, count) => {
  expect(getDiagnostics(body, "__attribute__((reqd_work_group_size(64, 1, 1)))")).toHaveLength(count);
});

test("a helper's barrier is reported at the call, with the early return", () => {
  const [{ message, span, notes }] = getDiagnostics("if (gid >= n) return; sync();");
  expect([getSpanText(span), message]).toEqual([
    "sync()",
    "'barrier' in 'sync' may not be reached by all work-items of the group",
  ]);
  expect(notes.map((note) => `${getSpanText(note.span)}: ${note.message}`)).toEqual([
    "gid >= n: this condition depends on 'get_global_id'",
    "return: some work-items take this 'return'",
    "B: 'barrier' is called here",
  ]);
});

test("an exponential call tree does not stall the analysis", () => {
  const levels = Array.from({ length: 60 }, (_, n) => `void f${n + 1}(int x) { f${n}(x); f${n}(x); }`);
  const source = `void f0(int x) { if (x) barrier(1); } ${levels.join("")} void top(void) { f60(get_local_id(0)); }`;
  expect(checkSource(source, { target }).diagnostics).toHaveLength(1);
});

test.each([
  ["if (get_sub_group_local_id() < 4) p[0] = sub_group_reduce_add(n);", "'sub_group_reduce_add'", "sub-group"],
  ["if (gid >= n) return; sub_group_barrier(CLK_LOCAL_MEM_FENCE);", "'sub_group_barrier'", "sub-group"],
  ["if (lid / 16 == n) p[0] = sub_group_any(n);", "'sub_group_any'", "sub-group"],
  ["if (get_sub_group_id() == 0) B;", "'barrier'", "group"],
  ["if (sub_group_elect()) B;", "'barrier'", "group"],
])("%s diverges in its scope", (body, name, scope) => {
  const messages = getDiagnostics(body).map(({ message }) => message);
  expect(messages).toEqual([`${name} may not be reached by all work-items of the ${scope}`]);
});

test.each([
  "if (get_sub_group_id() >= n) return; p[0] = sub_group_reduce_add(lid);",
  "for (int i = gid / 32; i < n; i += 4) p[i] = sub_group_broadcast(lid, 0);",
  "if (lid < 32 && get_local_id(1) == n) p[0] = sub_group_scan_inclusive_add(lid);",
  "while (sub_group_any(p[lid])) p[lid] = sub_group_reduce_min(lid);",
  "if (lid & 1) p[lid] = sub_group_ballot(n).x + sub_group_shuffle(n, 1);",
])("%s is convergent in a sub-group", (body) => {
  expect(getDiagnostics(body)).toEqual([]);
});
