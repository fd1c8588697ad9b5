import { basename, resolve } from "node:path";
import { projectFileName } from "@ndrange/launch/project";
import type { OnDependency } from "@ndrange/unplugin/declarations";
import { watch } from "chokidar";
import { reportError } from "./exit.ts";

/**
 * Calls `processFile` for each file from `listFiles`, and again whenever that file or one of its dependencies changes.
 */
export function watchSources(
  paths: readonly string[],
  listFiles: () => Promise<string[]>,
  processFile: (file: string, onDependency: OnDependency) => Promise<void>,
): void {
  const roots = paths.map((path) => resolve(path));
  const dependencies = new Map<string, Set<string>>();
  const changed = new Set<string>();
  const isDependency = (path: string): boolean => [...dependencies.values()].some((each) => each.has(path));
  const watcher = watch(roots, {
    ignoreInitial: true,
    // An editor may empty a file before it writes the text.
    awaitWriteFinish: { stabilityThreshold: 50, pollInterval: 10 },
    ignored: (path) => /^(node_modules$|\.)/.test(basename(path)) && !roots.includes(resolve(path)),
  });
  let queue = Promise.resolve();

  async function processChanges(): Promise<void> {
    const changedPaths = [...changed];
    changed.clear();
    for (const file of await listFiles()) {
      const known = dependencies.get(file);
      if (known && !changedPaths.some((path) => known.has(path) || basename(path) === projectFileName)) continue;
      const needed = new Set([resolve(file)]);
      dependencies.set(file, needed);
      await processFile(file, (path, exists) => {
        needed.add(path);
        if (exists) watcher.add(path);
      });
    }
  }

  function scheduleRefresh(): void {
    queue = queue.then(processChanges).catch(reportError);
  }

  watcher.on("error", reportError);
  watcher.once("ready", scheduleRefresh);
  watcher.on("all", (_, path) => {
    if (!isDependency(path) && !/\.o?cl$/i.test(path) && basename(path) !== projectFileName) return;
    changed.add(path);
    if (changed.size === 1) scheduleRefresh();
  });
}
