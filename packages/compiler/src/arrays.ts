/** `list[index]`, for an `index` that must exist. Throws otherwise. */
export function at<T>(list: ArrayLike<T>, index: number): T {
  const element = list[index];
  if (element === undefined) throw new Error(`Internal error: no element ${index} among ${list.length}`);
  return element;
}
