import { createRequire } from "node:module";

const { resolve } = createRequire(new URL("../packages/launch/package.json", import.meta.url));

/**
 * The `copy` entries for a Node bundle of `@ndrange/launch`. Its JPEG library loads these files beside its own code.
 */
export const jpegCodecs: { from: string; to: string }[] = ["dec", "enc"].map((codec) => ({
  from: resolve(`@jsquash/jpeg/codec/${codec}/mozjpeg_${codec}.wasm`),
  to: `dist/codec/${codec}`,
}));
