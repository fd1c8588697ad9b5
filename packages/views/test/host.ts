/** Runs kernels on the CPU for a view, as the editor and the playground do. */
import { parseLaunch, runLaunch } from "@ndrange/launch";
import { RunController } from "@ndrange/launch/controller";

export function createHost(session, onState) {
  const files = new Map();
  const storage = { readEdits: (path) => files.get(path) ?? {}, writeEdits: (path, edits) => files.set(path, edits) };
  const controller = new RunController({ storage, abort: async () => session.abort(), terminate() {}, onState });

  function run(source, launch, changes) {
    const subject = { path: launch.source, kernel: launch.kernel, kernelNames: [] };
    // Parsing shows that the form's values are valid in a launch file.
    const runOnDevice = (edited, options) =>
      runLaunch(parseLaunch(JSON.stringify(edited), "k.launch.json"), { ...options, source });
    const execute = (request, onProgress) => session.run(request, { runLaunch: runOnDevice, onProgress });
    return controller.run(subject, async () => ({ launch, devices: [launch.device ?? "cpu"], execute }), changes);
  }
  return { controller, run };
}
