/** For `node --import @ndrange/unplugin/register`. */
import { registerHooks } from "node:module";
import { fileURLToPath } from "node:url";
import type { UnpluginMessage } from "unplugin";
import { type Host, loadKernelFile } from "./load.ts";
import { kernelFilePattern } from "./options.ts";

const getText = (message: string | UnpluginMessage): string =>
  typeof message === "string" ? message : message.message;

const host: Host = {
  addWatchFile() {},
  warn: (message) => console.warn(getText(message)),
  error(message) {
    throw new Error(getText(message));
  },
};

registerHooks({
  load(url, context, next) {
    if (!url.startsWith("file:") || !kernelFilePattern.test(fileURLToPath(url))) return next(url, context);
    return { format: "module", source: loadKernelFile(fileURLToPath(url), {}, host), shortCircuit: true };
  },
});
