/** A small kernel with one fault, and its corrected variant. */
export interface Fault {
  readonly name: string;
  readonly kind: string;
  /** The variable that the finding must name. Absent for a barrier. */
  readonly variable?: string;
  /** The global ids of the work-items involved. Omitted if the finding may name any. */
  readonly items?: readonly number[];
  /** The finding names a single work-item, whatever its kind. */
  readonly isOneItem?: boolean;
  /**
   * `@{faulty => corrected}` marks where the variants differ, and `// here` marks each line that the finding must name.
   */
  readonly body: string;
  /** Declarations ahead of the kernel. */
  readonly prelude?: string;
  /** The access flags of `a`. */
  readonly access?: "read-only" | "write-only";
  /** Makes `a` a sub-buffer in the middle of a larger buffer. */
  readonly subBuffer?: boolean;
}

/** Every kernel runs as two groups of 8. Buffers hold the ints 0 to 15, and `l` has 8 elements. */
export const launchGeometry = { global: 16, local: 8 };

export function createFaultSource(
  { prelude = "", body }: Pick<Fault, "prelude" | "body">,
  variant: "faulty" | "corrected",
): string {
  const source = `${prelude}
    kernel void k(global int *a, global int *b, constant int *c, local int *l) {
      int g = get_global_id(0), i = get_local_id(0);
      ${body}
    }`;
  return source.replace(/@\{(.*?) ?=> ?(.*?)\}/g, variant === "faulty" ? "$1" : "$2");
}

export function findMarkedLines(source: string): number[] {
  return source.split("\n").flatMap((line, index) => (line.endsWith("// here") ? [index + 1] : []));
}
