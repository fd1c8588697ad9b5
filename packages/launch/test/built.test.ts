import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

test("the build holds the parts of zod that it needs, so that importing it never loads the rest", () => {
  const dist = join(import.meta.dirname, "../dist");
  const scripts = readdirSync(dist, { recursive: true }).filter((name) => name.endsWith(".js"));
  const code = scripts.map((name) => readFileSync(join(dist, name), "utf8")).join("\n");
  expect(scripts).toContain(join("project", "index.js"));
  expect(code.match(/from "zod.*/g)).toBeNull();
});
