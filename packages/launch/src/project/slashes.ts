/** Makes paths in a project or launch file written on Windows portable. */
export function toForwardSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}
