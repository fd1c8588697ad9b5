/** What differs between processors with the same instruction set. It changes only the speed of the code. */
export interface Tuning {
  /**
   * Whether a gather instruction beats a load for each lane. It does on Intel's processors from Alder Lake and Sapphire
   * Rapids on. Earlier ones run it slowly since the microcode update for Gather Data Sampling, and AMD's always have.
   */
  readonly hasFastGather: boolean;
  /** Whether a jump that crosses or ends at a 32-byte boundary bypasses the micro-operation cache, as on Skylake. */
  readonly hasJumpErratum: boolean;
}

/** `cpuInfo` is the text of /proc/cpuinfo. Ice Lake introduced `gfni`, and Alder Lake `serialize`. */
export function parseTuning(cpuInfo: string): Tuning {
  const isIntel = /^vendor_id\s*: GenuineIntel/m.test(cpuInfo);
  const flags = cpuInfo.match(/^flags\s*:(.*)/m)?.[1]?.split(" ") ?? [];
  return { hasFastGather: isIntel && flags.includes("serialize"), hasJumpErratum: isIntel && !flags.includes("gfni") };
}

/** What selection and encoding know about the processor. */
export interface Processor extends Tuning {
  readonly hasAvx512: boolean;
}
