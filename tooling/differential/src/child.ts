/**
 * The child process that runs samples. It handles one seed at a time, so that the parent knows which seed caused a
 * crash.
 */
import { compareDevices, type Disagreement } from "./compare.ts";
import { createTestInput } from "./devices/device.ts";
import { openDevices } from "./devices/open.ts";
import { generateSample, type Sample } from "./generator/sample.ts";
import type { Options } from "./options.ts";
import { shrinkSample } from "./shrink.ts";

export interface Failure {
  readonly kind: string;
  readonly report: string;
}

/** `ready` requests a seed. Each `Failure` replaces the previous one for that seed. `alive` only resets the timeout. */
export type Message = "ready" | "alive" | Failure;

const send = (message: Message): unknown => process.send?.(message);

export async function serveSeeds(options: Options): Promise<void> {
  const devices = await openDevices(options.devices, options.instructionSets);
  // Most native CPU drivers do not support non-uniform work-groups.
  const allowNonUniform = !options.devices.includes("native");
  process.on("disconnect", () => process.exit());
  process.on("message", async (seed: number) => {
    const sample = generateSample(seed, { allowNonUniform, isSmall: options.small });
    const turn = 1 + (seed % (devices.length - 1));
    const selected = options.rotate ? devices.filter((_, index) => index === 0 || index === turn) : devices;
    const disagreement = await compareDevices(sample, selected);
    if (disagreement) await shrinkAndReport(sample, disagreement, options.shrink);
    send("ready");
  });
  send("ready");
}

async function shrinkAndReport(sample: Sample, disagreement: Disagreement, seconds: number): Promise<void> {
  send(describeFailure(sample, disagreement));
  const reproducesFailure = async (smaller: Sample): Promise<boolean> => {
    const retry = await compareDevices(smaller, disagreement.devices);
    const isSame = retry?.kind === disagreement.kind;
    send(retry && isSame ? describeFailure(smaller, retry) : "alive");
    return isSame;
  };
  await shrinkSample(sample, reproducesFailure, performance.now() + 1000 * seconds);
}

function describeFailure(sample: Sample, { kind, detail }: Disagreement): Failure {
  const { source, scalars } = createTestInput(sample);
  const { global, local = "none", offset = "none", bufferOffsets = "none", aliased } = sample.launch;
  const launch =
    `global ${global}; local ${local}; offset ${offset}; buffer offsets ${bufferOffsets}; ` +
    `w, h, n, m, salt = ${scalars.join(", ")}`;
  return { kind, report: `${detail}\n${launch}${aliased ? "; alias is out" : ""}\n\n${source}` };
}
