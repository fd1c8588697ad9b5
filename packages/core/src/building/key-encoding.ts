/** Text that determines `value`: plain data, with maps, sets, typed arrays and every number. */
export function encodeKeyPart(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) => {
    if (item instanceof Map || item instanceof Set) return [...item];
    if (typeof item === "bigint" || (typeof item === "number" && !Number.isFinite(item))) return { number: `${item}` };
    return Object.is(item, -0) ? { number: "-0" } : item;
  });
}
