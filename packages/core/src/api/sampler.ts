import { type AddressingMode, encodeSampler, type FilterMode } from "@ndrange/compiler";
import type { Context } from "./context.ts";
import { Resource } from "./resource.ts";

export interface SamplerOptions {
  /** Coordinates range from 0 to 1 across the image. By default they are in pixels. */
  readonly normalizedCoords?: boolean;
  /** How coordinates outside the image are handled; "clamp" by default. Repeating needs `normalizedCoords`. */
  readonly addressing?: AddressingMode;
  /** "nearest" by default. */
  readonly filter?: FilterMode;
}

/** The argument of a `sampler_t` parameter. */
export class Sampler extends Resource {
  readonly kind = "sampler";
  readonly context: Context;
  readonly normalizedCoords: boolean;
  readonly addressing: AddressingMode;
  readonly filter: FilterMode;
  /** @internal The encoded value that a kernel receives. */
  readonly word: number;

  constructor(
    context: Context,
    { normalizedCoords = false, addressing = "clamp", filter = "nearest" }: SamplerOptions,
  ) {
    super();
    this.context = context;
    this.normalizedCoords = normalizedCoords;
    this.addressing = addressing;
    this.filter = filter;
    this.word = encodeSampler(normalizedCoords, addressing, filter);
  }
}
