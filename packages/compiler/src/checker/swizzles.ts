/** The lane indices of a vector accessor such as `.xy`, `.s3a` or `.hi`, or the kind of error. */
export function parseSwizzle(accessor: string, width: number): number[] | "illegal" | "out of range" {
  const half = Math.ceil(width / 2);
  const selectHalf = (first: number, step: number): number[] =>
    Array.from({ length: half }, (_, i) => first + i * step);
  switch (accessor) {
    case "lo":
      return selectHalf(0, 1);
    case "hi":
      return selectHalf(half, 1);
    case "even":
      return selectHalf(0, 2);
    case "odd":
      return selectHalf(1, 2);
  }
  const isNumbered = accessor.length > 1 && (accessor[0] === "s" || accessor[0] === "S");
  const letters = isNumbered ? accessor.slice(1).toLowerCase() : accessor;
  const named = "xyzw".includes(accessor.charAt(0)) ? "xyzw" : "rgba";
  const alphabet = isNumbered ? "0123456789abcdef" : named;
  const indices: number[] = [];
  for (const letter of letters) indices.push(alphabet.indexOf(letter));
  if (indices.includes(-1)) return "illegal";
  return indices.every((index) => index < width) ? indices : "out of range";
}
