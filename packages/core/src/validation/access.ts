/** Checks an access against a buffer's flags and mappings. */
import type { DeviceBuffer, HostAccess } from "../api/buffer.ts";
import { throwCallError, throwInvalidValue } from "./checks.ts";

export type AccessKind = "read" | "write";

const hostAccesses: readonly HostAccess[] = ["read-write", "read-only", "write-only", "none"];

/** A sub-buffer may only narrow what its parent allows. */
export function checkHostFlag(call: string, flag: HostAccess | undefined, widest: HostAccess = "read-write"): void {
  const allowed = hostAccesses.filter((access) => widest === "read-write" || access === widest || access === "none");
  checkChoice(call, "hostAccess", flag, allowed);
}

export function checkChoice(call: string, name: string, value: string | undefined, allowed: readonly string[]): void {
  if (value === undefined || allowed.includes(value)) return;
  throwInvalidValue("INVALID_VALUE", call, name, value, `"${allowed.join('" or "')}"`);
}

/** Copies and fills run on the device, so this check does not apply to them. */
export function checkHostAccess(call: string, { hostAccess }: DeviceBuffer, accessKind: AccessKind): void {
  if (hostAccess === "read-write" || hostAccess === `${accessKind}-only`) return;
  throwCallError(
    "INVALID_OPERATION",
    call,
    `the buffer's hostAccess is "${hostAccess}", so the host may not ${accessKind} it`,
  );
}

/** Mapped bytes may have many readers or one writer. Any other use would behave differently for a view and a copy. */
export function checkUnmapped(
  call: string,
  buffer: DeviceBuffer,
  offset: number,
  size: number,
  accessKind: AccessKind,
): void {
  const start = buffer.offset + offset;
  for (const range of buffer.allocation.mapped) {
    if (accessKind === "read" && range.mode === "read") continue;
    if (Math.max(start, range.start) >= Math.min(start + size, range.start + range.size)) continue;
    const mapped = `${range.size} bytes at ${range.start} that are mapped with mode "${range.mode}"`;
    throwCallError("INVALID_OPERATION", call, `the ${size} bytes at ${start} overlap ${mapped}; unmap them first`);
  }
}
