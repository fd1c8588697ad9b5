export interface KnownFailure {
  /** The name of an adapter, such as "webgpu". */
  readonly device: string;
  /** Restricts the entry to the adapter's devices whose name matches. */
  readonly deviceName?: RegExp;
  /** Matched against `area/name`. */
  readonly cases: RegExp;
  readonly reason: string;
}

/** The known failures of ndrange's own adapters. These cases still run, and an unexpected pass fails the run. */
export const knownFailures: readonly KnownFailure[] = [];
