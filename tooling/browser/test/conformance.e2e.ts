import { getShard } from "@ndrange/testing";
import { isolationHeaders } from "@ndrange/testing/chromium";
import { expect, test } from "vitest";
import { buildPage, serveBuilt } from "../src/vite.ts";
import { setUpApp } from "./site.ts";

const { root, launch, visit } = setUpApp();
await buildPage(root, "conformance.html");

const runs = [
  { title: "webgpu", device: "webgpu", headers: isolationHeaders, shard: getShard(37) },
  { title: "cpu", device: "cpu", headers: isolationHeaders, shard: getShard(11) },
  { title: "cpu without isolation", device: "cpu", headers: {}, shard: getShard(23) },
];

test.concurrent.for(runs)("the quick mode on $title", { timeout: 1_800_000 }, async (run) => {
  const { title, device, headers, shard } = run;
  const browser = await launch({ webgpu: device === "webgpu" });
  const page = await visit(browser, serveBuilt(root, headers), "conformance.html");
  const { counts, results } = await page.call("runConformance", device, shard);
  console.log(`${title}: ${counts.pass} pass, ${counts.skip} skipped, ${counts.fail} fail`);
  expect(results.filter(({ outcome }) => outcome !== "pass" && outcome !== "skip")).toEqual([]);
  // Skipped cases do not fail, so most must have run.
  expect(counts.pass).toBeGreaterThan(results.length / 2);
  expect(page.messages).toEqual([]);
});
