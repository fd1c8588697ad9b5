/** Prepares a launch as `ndrange run` does: from its launch file and project file, with inferred arguments. */
import { basename, dirname, resolve } from "node:path";
import { type Launch, parseLaunch } from "@ndrange/launch";
import { readLaunchFile, runLaunchFrom } from "@ndrange/launch/node";
import { RunSession } from "@ndrange/launch/session";
import type { LaunchArguments } from "./arguments.ts";
import { type DebugTarget, interceptLaunch } from "./intercept.ts";

/** The launch stays pending, and its buffers allocated, until `release` resolves. */
export function loadTarget(
  args: LaunchArguments,
  release: Promise<void>,
  log: (text: string) => void,
): Promise<DebugTarget> {
  const { promise, resolve: onTarget, reject } = Promise.withResolvers<DebugTarget>();
  const { launch, ...paths } = readLaunch(args);
  const layer = interceptLaunch((target) => {
    onTarget(target);
    return release;
  });
  const session = new RunSession({ layers: [layer] });
  session
    .run(
      { launch: args.kernel ? { ...launch, kernel: args.kernel } : launch, edits: args.edits, devices: ["check"] },
      {
        runLaunch: (specified, options) =>
          runLaunchFrom(specified, { ...options, ...paths, source: args.document?.text }),
        onProgress({ notices = [], start }): void {
          for (const notice of notices) log(`${notice}\n`);
          if (start?.buildLog) log(start.buildLog);
        },
      },
    )
    .then(({ errors, runs }) => {
      throw new Error((errors[0] ?? runs[0]?.failure)?.message ?? "The launch has no work-items.");
    })
    .catch(reject)
    .finally(() => session.release());
  return promise;
}

function readLaunch({ program, cwd = ".", launch }: LaunchArguments): {
  launch: Launch;
  folder: string;
  launchFile?: string;
} {
  const path = resolve(cwd, program);
  if (launch) return { launch: parseLaunch(JSON.stringify(launch), "launch"), folder: resolve(cwd) };
  if (/\.jsonc?$/i.test(path)) return { launch: readLaunchFile(path), folder: dirname(path), launchFile: path };
  return { launch: { version: 1, source: basename(path) }, folder: dirname(path) };
}
