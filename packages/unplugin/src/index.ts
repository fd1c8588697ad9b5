import { createUnplugin, type UnpluginInstance } from "unplugin";
import { kernelFilePattern, type Options } from "./options.ts";

export type { Options };

export const unplugin: UnpluginInstance<Options | undefined, false> = createUnplugin((options = {}) => ({
  name: "ndrange",
  load: {
    filter: { id: kernelFilePattern },
    async handler(path) {
      // A build that imports no kernel never loads the compiler.
      const { loadKernelFile } = await import("./load.ts");
      return { code: loadKernelFile(path, options, this), map: null };
    },
  },
  esbuild: { onLoadFilter: kernelFilePattern, loader: "js" },
}));
