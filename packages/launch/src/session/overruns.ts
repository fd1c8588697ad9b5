/** Reports the accesses past the end of a buffer, according to whether its length was specified or assumed. */
import type { Finding } from "ndrange";
import { LaunchError } from "../error.ts";
import type { ArgumentResult, Overrun, RunResult, RunStart } from "../results.ts";

/** An inferred length that is too short for the kernel, because of a bug or because its host allocates more. */
export interface LengthOffer {
  readonly name: string;
  /** The length that covers every access. */
  readonly length: number;
  /** For a `local` pointer: that length in bytes. */
  readonly localBytes?: number;
  /** Absent if a finding about the buffer already states the assumption. */
  readonly message?: string;
}

function describeOverrun(name: string, { globalId, isWrite, index }: Overrun): string {
  const workItem = globalId.length > 1 ? `(${globalId.join(", ")})` : globalId.join();
  return `work-item ${workItem} ${isWrite ? "writes" : "reads"} element ${index} of ${name}`;
}

function describeAssumption({ name, assumedLength, reach }: ArgumentResult): string {
  const assumption = `the length of ${name} is not given, and was assumed to be ${assumedLength}`;
  return reach ? `${assumption} from the launch's sizes, but the kernel may access ${reach} elements` : assumption;
}

function isAboutBuffer({ kind, variable }: Finding, name: string): boolean {
  return kind === "out-of-bounds" && variable === name;
}

/** Throws `LaunchError` for a proven overrun of a specified length, except on `check`, which exists to report it. */
export function checkOverruns({ device, launch }: RunStart, args: readonly ArgumentResult[]): void {
  for (const { name, assumedLength, reach, overrun } of args) {
    if (!overrun || assumedLength !== undefined || device.id === "check") continue;
    const { length, location } = overrun;
    const problem = `it has ${length} elements, but ${describeOverrun(name, overrun)}`;
    const sizes = `the global size (${launch.global?.join(" x ")}) and the size arguments`;
    const note = location ? `\n${location.file}:${location.line}:${location.column}: note: the access is here` : "";
    const message = `args.${name}: ${problem}. Give it ${reach} elements, or correct the index or ${sizes}${note}`;
    throw new LaunchError(message, { path: ["args", name], code: "INVALID_BUFFER_SIZE" });
  }
}

/** Adds the assumed length to each out-of-bounds finding about a buffer whose length was inferred. */
export function explainFindings({ findings, args }: Pick<RunResult, "findings" | "args">): Finding[] {
  return findings.map((finding) => {
    const argument = args.find(({ name, assumedLength }) => assumedLength && isAboutBuffer(finding, name));
    return argument ? { ...finding, message: `${finding.message}; ${describeAssumption(argument)}` } : finding;
  });
}

/** Has an offer for each inferred length that this run is known to exceed, or that may be why it faulted. */
export function getLengthOffers(run: Pick<RunResult, "findings" | "args" | "failure">): LengthOffer[] {
  const { findings, args, failure } = run;
  const hasUnexplainedFault = failure?.code === "KERNEL_FAULT" && findings.length === 0;
  return args.flatMap((argument): LengthOffer | [] => {
    const { name, assumedLength, reach: length, overrun, localElementSize } = argument;
    if (assumedLength === undefined || length === undefined) return [];
    const offer = { name, length, ...(localElementSize && { localBytes: length * localElementSize }) };
    if (findings.some((finding) => isAboutBuffer(finding, name))) return offer;
    if (overrun) return { ...offer, message: `${describeOverrun(name, overrun)}; ${describeAssumption(argument)}` };
    return hasUnexplainedFault ? { ...offer, message: describeAssumption(argument) } : [];
  });
}
