import { interpolateInferno, interpolateRdBu, interpolateViridis } from "d3-scale-chromatic";
import type { ColorMap } from "./model.ts";

/** Each function maps a fraction in [0, 1] to a CSS color. */
export const colorMaps: Readonly<Record<ColorMap, (fraction: number) => string>> = {
  grey: (fraction) => `rgb(${Array(3).fill(Math.round(255 * fraction))})`,
  viridis: interpolateViridis,
  inferno: interpolateInferno,
  diverging: (fraction) => interpolateRdBu(1 - fraction),
};

/** Magenta, which occurs in none of the color maps. */
export const nanColor = "#ff00ff";
