/** Feeds the compiler damaged copies of the project's own kernels. */
import { readdirSync, readFileSync } from "node:fs";
import { compile, renderDiagnostics } from "@ndrange/compiler";
import { validate, walk } from "@ndrange/compiler/ir";
import { observePasses } from "@ndrange/compiler/passes";
import { generate } from "../../src/pipeline/generate.ts";
import type { Tiling } from "../../src/pipeline/tiles.ts";
import { vectorPasses } from "../../src/pipeline/vector-passes.ts";
import { cpuTarget } from "../../src/target.ts";
import { createRandomSource, mutate } from "./mutate.ts";

const root = new URL("../../../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const readSources = (directory) =>
  readdirSync(new URL(directory, root), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".cl"))
    .sort()
    .map((path) => read(`${directory}/${path}`));

/** Each kernel with what precedes it, since small sources make quick cases. */
const splitKernels = (text) =>
  text.split(/(?<=^kernel [\s\S]*?\n)\n(?=\S)/m).filter((part) => part.includes("kernel "));

const types = "#define T int\n#define U uint\n#define I int\n#define S int\n#define T_BITS 32\n";

/** Groups of sources. A case draws on each group equally often. */
function loadCorpus() {
  const constructs = splitKernels(read("packages/backend-cpu/test/fuzz/constructs.cl"));
  const workloads = readSources("tooling/bench/src/workloads").flatMap(splitKernels);
  const library = readSources("packages/compiler/library").map((text) => types + text);
  return [constructs, constructs, workloads, [...library, read("examples/mandelbulb/mandelbulb.cl")]];
}

/** An odd number of them, so that each meets both kinds of launch facts. */
const tilings: Tiling[] = [
  { size: [8, 1, 1], remainderAxes: [], laneAxis: 0 },
  { size: [64, 1, 1], remainderAxes: [0], laneAxis: 0 },
  { size: [16, 4, 1], remainderAxes: [], laneAxis: 0 },
  { size: [4, 16, 1], remainderAxes: [0, 1], laneAxis: 1 },
  { size: [6, 2, 2], remainderAxes: [], laneAxis: 0 },
  { size: [2, 1, 8], remainderAxes: [2], laneAxis: 2 },
  { size: [1, 4, 1], remainderAxes: [], laneAxis: 0 },
];

const specializedFacts = { disjointBuffers: true, largestSize: 2 ** 15 };

function validateWithCallees(procedure, seen) {
  if (seen.has(procedure)) return;
  seen.add(procedure);
  validate(procedure);
  walk(procedure.body.instructions, (each) => each.kind === "call" && validateWithCallees(each.callee, seen));
}

/** Runs the cases with seeds from `first` on. Every `generateEvery`th one that builds goes on to WebAssembly. */
export function fuzz({ first, count, generateEvery }) {
  const sources = loadCorpus();
  const validated = new WeakSet();
  const tally = { refused: 0, built: 0, lowered: 0, generated: 0, vectorized: 0, crashes: [] };
  const stopVerifying = observePasses((run) => run.table === vectorPasses && run.verify());
  for (let seed = first; seed < first + count; seed++) {
    const source = mutate(sources, createRandomSource(seed));
    try {
      const options = seed % 3 === 0 ? "-cl-std=CL2.0" : "";
      const { diagnostics, kernels } = compile(source, { target: cpuTarget, options });
      renderDiagnostics(diagnostics);
      tally[kernels ? "built" : "refused"]++;
      for (const kernel of kernels ?? []) {
        validateWithCallees(kernel.getEntry(), validated);
        tally.lowered++;
        if (seed % generateEvery !== 0) continue;
        const variant = seed / generateEvery;
        const tiling = tilings[variant % tilings.length];
        const { code, lanes } = generate(kernel, variant % 2 ? specializedFacts : {}, tiling);
        new WebAssembly.Module(code);
        tally.generated++;
        if (lanes > 1) tally.vectorized++;
      }
    } catch (error) {
      tally.crashes.push({ seed, source, stack: error.stack });
    }
  }
  stopVerifying();
  return tally;
}
