import { runBatch } from "./batch.ts";
import { serveSeeds } from "./child.ts";
import { type Options, parseOptions } from "./options.ts";

async function runAndReport(options: Options): Promise<void> {
  const { devices, seed: first, count } = options;
  const seedsByKind = new Map<string, number[]>();
  let [doneCount, agreedCount] = [0, 0];
  await runBatch(process.argv[1] as string, options, (seed, failure) => {
    if (failure) {
      console.log(`Seed ${seed}: ${failure.kind}\n${failure.report}`);
      seedsByKind.set(failure.kind, [...(seedsByKind.get(failure.kind) ?? []), seed]);
    } else agreedCount++;
    if (++doneCount % 500 === 0 && doneCount < count) console.error(`${agreedCount} of ${doneCount} agree so far`);
  });
  for (const [kind, seeds] of seedsByKind) console.log(`${kind}: seeds ${seeds.join(" ")}`);
  const summary = `seeds ${first} to ${first + count - 1}, ${Math.round(process.uptime())} s`;
  console.log(`${agreedCount} of ${count} kernels agree on ${devices.join(", ")} (${summary})`);
  if (agreedCount < count) process.exitCode = 1;
}

try {
  await (process.env.NDRANGE_DIFFERENTIAL_CHILD ? serveSeeds : runAndReport)(parseOptions());
} catch (error) {
  console.error((error as Error).message);
  process.exit(2);
}
