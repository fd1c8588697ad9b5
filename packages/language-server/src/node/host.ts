import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createBuildOptions, findProject, JsonError, projectFileName } from "@ndrange/launch/project";
import type { ConfigFileError, Host, Settings } from "../server/host.ts";
import { isHostSource } from "../server/includers.ts";
import { convertUriToPath, toFileUri } from "../server/locations.ts";
import { getFileIdentity, getFileStamp, readFile } from "./files.ts";
import { createIndexer, listDirectory } from "./indexer.ts";
import type { LoweringThread } from "./lowering-thread.ts";

/** Limits on the search for a header's includers. */
const searchLimits = { directoryCount: 200, fileCount: 500 };

export function createDiskHost(createThread: () => LoweringThread): Host {
  const [thread, explainer, indexingThread] = [createThread(), createThread(), createThread()];
  return {
    readFile,
    getFileIdentity,
    getFileStamp,
    getProjectFileCandidates,
    getSettings,
    checkJson,
    findNearbySources,
    lower: (job, signal) => thread.lower(job, signal),
    explain: (job, signal) => explainer.explain(job, signal),
    indexer: createIndexer((job) => indexingThread.index(job)),
    dispose(): void {
      thread.stop();
      explainer.stop();
      indexingThread.stop();
    },
  };
}

/** Candidate project file paths, from the nearest up to the first that exists. */
function getProjectFileCandidates(path: string): string[] {
  const candidate = join(dirname(path), projectFileName);
  const isLast = existsSync(candidate) || dirname(dirname(path)) === dirname(path);
  return [canonicalizePath(candidate), ...(isLast ? [] : getProjectFileCandidates(dirname(path)))];
}

function getSettings(path: string): Settings {
  try {
    const project = findProject(path);
    return { options: createBuildOptions(path, project ?? {}).options, target: project?.target };
  } catch (error) {
    return { fileError: toFileError(error) };
  }
}

/** A project file is validated from disk, not from `text`, because builds use the saved version. */
async function checkJson(path: string, text: string): Promise<ConfigFileError | undefined> {
  if (basename(path) === projectFileName) return getSettings(path).fileError;
  if (!path.endsWith(".launch.json")) return undefined;
  const { LaunchError, parseLaunch } = await import("@ndrange/launch");
  try {
    parseLaunch(text, path);
    return undefined;
  } catch (error) {
    if (!(error instanceof LaunchError)) throw error;
    return { file: path, line: error.line ?? 1, column: error.column ?? 1, reason: error.reason };
  }
}

function toFileError(error: unknown): ConfigFileError {
  if (!(error instanceof JsonError)) throw error;
  const { file, line, column, reason } = error;
  return { file: canonicalizePath(file), line, column, reason };
}

/** Breadth-first search from the file's directory, its parent and the project's directory. */
function findNearbySources(path: string): string[] {
  const project = getProjectFileCandidates(path).filter(existsSync);
  const directories = new Set([path, dirname(path), ...project].map((each) => canonicalizePath(dirname(each))));
  const sources: string[] = [];
  for (const directory of directories) {
    const listing = listDirectory(directory);
    for (const each of listing.directories) if (directories.size < searchLimits.directoryCount) directories.add(each);
    for (const each of listing.files) if (!isHostSource(each)) sources.push(each);
  }
  return sources.slice(0, searchLimits.fileCount);
}

/** Converts `path` to the canonical form that the server uses. */
function canonicalizePath(path: string): string {
  return convertUriToPath(toFileUri(path));
}
