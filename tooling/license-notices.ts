import license from "rollup-plugin-license";

/** Writes the license of each bundled third-party package to `file`. */
export function createLicenseNoticesPlugin(file: string): { name: string } {
  return license({ thirdParty: { output: file } });
}
