import type { Location } from "../ir/nodes.ts";
import { getSpanLocation, type Span } from "../source/source-file.ts";

/** Valid source that cannot be lowered. `CompiledKernel.getEntry` throws it, after the build has succeeded. */
export class LoweringError extends Error {
  override readonly name = "LoweringError";
  /** Absent where the cause is the kernel as a whole. */
  readonly location: Location | undefined;

  constructor(span: Span | undefined, reason: string) {
    const location = span && getSpanLocation(span);
    super(location ? `${location.file}:${location.line}:${location.column}: error: ${reason}` : reason);
    this.location = location;
  }
}
