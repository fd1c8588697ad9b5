import leven from "leven";

/** The name in `knownNames` with the smallest edit distance to `text`, if that is small enough for a typo. */
export function findNearestName(text: string, knownNames: Iterable<string>): string | undefined {
  let nearest: string | undefined;
  let bound = Math.floor(text.length / 3) + 1;
  for (const name of knownNames) {
    if (Math.abs(name.length - text.length) >= bound) continue;
    const distance = isTransposition(text, name) ? 1 : leven(text, name);
    if (distance > 0 && distance < bound) [nearest, bound] = [name, distance];
  }
  return nearest;
}

/** An adjacent transposition is the most common typo, but has a Levenshtein distance of 2. */
function isTransposition(a: string, b: string): boolean {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (
    index + 1 < a.length &&
    a[index] === b[index + 1] &&
    a[index + 1] === b[index] &&
    a.slice(index + 2) === b.slice(index + 2)
  );
}
