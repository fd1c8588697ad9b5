// Importing node:process as a module, as libraries for this do, would initialize the standard streams.
const { isAbsolute, join } = process.getBuiltinModule("node:path");

/** Undefined if the cache is off. Throws if it needs a home directory and the user has none. */
export function getCacheDirectory(): string | undefined {
  const { NDRANGE_CACHE: setting, LOCALAPPDATA, XDG_CACHE_HOME = "" } = process.env;
  if (setting) return setting === "off" ? undefined : setting;
  const getHomePath = (path: string): string => join(process.getBuiltinModule("node:os").homedir(), path);
  if (process.platform === "darwin") return getHomePath("Library/Caches/ndrange");
  if (process.platform === "win32") return join(LOCALAPPDATA || getHomePath("AppData/Local"), "ndrange/Cache");
  return join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : getHomePath(".cache"), "ndrange");
}
