/** A real VS Code, served to a browser, with the packed extension installed in a fresh profile. */
import { execFile, spawn } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const prefix = resolve(import.meta.dirname, "../../../..", process.env.NDRANGE_CODE_SERVER ?? ".cache/code-server");

const quietSettings = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.enableExperiments": false,
  "workbench.tips.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "remote.autoForwardPorts": false,
  "editor.autoClosingBrackets": "never",
  "editor.quickSuggestions": { other: "off" },
  "editor.parameterHints.enabled": false,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
};

export async function startCodeServer({ home, vsix, settings = {}, asksForTrust = false, environment = {} }) {
  // Use the bundled Node directly. bin/code-server would use the first Node on the PATH.
  const node = join(prefix, "bin/node");
  if (!existsSync(node))
    throw new Error(`There is no code-server in ${prefix}. docs/contributing.md says how to install it.`);
  mkdirSync(join(home, "data/User"), { recursive: true });
  writeFileSync(join(home, "data/User/settings.json"), JSON.stringify({ ...quietSettings, ...settings }));
  writeFileSync(join(home, "config.yaml"), "auth: none\n");
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: join(home, "xdg"), ...environment };
  const command = [
    join(prefix, "share/code-server/out/node/entry.js"),
    ...["--config", join(home, "config.yaml"), "--user-data-dir", join(home, "data")],
    ...["--extensions-dir", join(home, "extensions")],
  ];
  await promisify(execFile)(node, [...command, "--install-extension", vsix], { env });

  const disabledFeatures = [
    "telemetry",
    "update-check",
    "getting-started-override",
    "proxy",
    ...(asksForTrust ? [] : ["workspace-trust"]),
  ];
  const flags = ["--bind-addr", "127.0.0.1:0", ...disabledFeatures.map((feature) => `--disable-${feature}`)];
  const server = spawn(node, [...command, ...flags], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  for await (const line of createInterface(server.stdout)) {
    const url = /listening on (http:\S+)/.exec(line)?.[1];
    if (!url) continue;
    setImmediate(() => server.stdout.resume());
    return { url, [Symbol.dispose]: () => process.kill(-server.pid, "SIGKILL") };
  }
  throw new Error("code-server ended before it listened.");
}
