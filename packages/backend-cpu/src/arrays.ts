/** Several times faster than `Array.from`, which code generation would spend much of its time in. */
export function createArray<T>(length: number, create: (index: number) => T): T[] {
  const array: T[] = [];
  for (let index = 0; index < length; index++) array.push(create(index));
  return array;
}
