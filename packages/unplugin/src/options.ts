import type { BuildSettings } from "@ndrange/launch/project";

/** These settings are applied after those of `ndrange.json`, like CLI flags. */
export interface Options extends BuildSettings {
  /** Writes `blur.d.cl.ts` beside each imported `blur.cl`, as `ndrange types` does. */
  readonly types?: boolean;
}

/** An import with a query, such as Vite's `?raw`, is left to the bundler. */
export const kernelFilePattern: RegExp = /\.[oO]?[cC][lL]$/;
