import { LaunchError } from "../error.ts";

/** Must run before other validation, since a later version may have unknown keys. */
export function checkVersion({ version }: { readonly version?: unknown }): void {
  if (version === 1) return;
  const reason =
    Number.isInteger(version) && Number(version) > 1
      ? `this launch has version ${version}, but this release of ndrange reads only version 1; upgrade ndrange`
      : 'a launch must say "version": 1';
  throw new LaunchError(reason, { path: ["version"] });
}
