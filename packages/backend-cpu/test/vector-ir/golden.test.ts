/** Pins the vector IR of each input in golden/, after vectorization and after legalization for three kinds of target. */
import { readdirSync, readFileSync } from "node:fs";
import { parseProcedure } from "@ndrange/compiler/ir";
import { observePasses } from "@ndrange/compiler/passes";
import { expect, onTestFinished, test } from "vitest";
import { buildLegalFunction } from "../../src/pipeline/vector-passes.ts";
import { createWasmTarget } from "../../src/wasm/target.ts";

const wasm = createWasmTarget({ fusedMultiplyAdd: true, relaxedSimd: true });
const targets = {
  "16-byte registers": wasm,
  "32-byte registers, gathers": { ...wasm, registerSize: 32, supportsAccess: ({ kind }) => kind === "load" },
  "64-byte registers, masks": { ...wasm, registerSize: 64, hasMaskRegisters: true, supportsAccess: () => true },
};
const directory = new URL("golden/", import.meta.url);

test.each(readdirSync(directory).filter((name) => name.endsWith(".ir")))("%s", async (name) => {
  const procedure = parseProcedure(readFileSync(new URL(name, directory), "utf8"));
  const labelsByListing = new Map();
  let targetName = "";
  onTestFinished(
    observePasses(({ cleanupOf, print, verify }) => {
      verify();
      if (cleanupOf) labelsByListing.getOrInsert(print(), []).push(`; ${cleanupOf}: ${targetName}\n`);
    }),
  );
  for (targetName of Object.keys(targets)) buildLegalFunction({ procedure, lanes: 16 }, targets[targetName]);
  const text = [...labelsByListing].map(([listing, labels]) => labels.join("") + listing).join("\n");
  await expect(text).toMatchFileSnapshot(`golden/${name.replace(/\.ir$/, ".txt")}`);
});
