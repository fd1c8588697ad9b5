/** The values of `--arg` for images and samplers: words in any order, joined by colons. */
import { channelOrders, channelTypes, samplerBits } from "@ndrange/compiler";
import type { Contents, MemoryArgument, SamplerArgument } from "@ndrange/launch";
import { UsageError } from "./exit.ts";

export function isGenerator(word: string): word is NonNullable<Contents["generate"]> {
  return word === "zeros" || word === "random" || word === "iota";
}

export function parseImage(text: string): MemoryArgument {
  // The file comes last, since its path may hold colons.
  const [, words = "", file] = /^([^@]*)(?:@(.*))?$/s.exec(text) ?? [];
  let image: MemoryArgument = file === undefined ? {} : { file };
  for (const word of words.split(":").filter(Boolean)) {
    if (/^[1-9]\d*(x[1-9]\d*)*$/.test(word)) image = { ...image, shape: word.split("x").map(Number) };
    else if (isKey(channelOrders, word)) image = { ...image, format: { ...image.format, order: word } };
    else if (isKey(channelTypes, word)) image = { ...image, format: { ...image.format, type: word } };
    else if (isGenerator(word) && file === undefined) image = { ...image, generate: word };
    else throw new UsageError("an image takes a size, a format and contents, such as 640x480:RGBA:UNORM_INT8:random");
  }
  return image;
}

export function parseSampler(text: string): SamplerArgument {
  let sampler: SamplerArgument = {};
  for (const word of text.split(":")) {
    if (word === "normalized") sampler = { ...sampler, normalizedCoords: true };
    else if (isKey(samplerBits.addressing, word)) sampler = { ...sampler, addressing: word };
    else if (isKey(samplerBits.filter, word)) sampler = { ...sampler, filter: word };
    else throw new UsageError("a sampler takes its modes, such as normalized:repeat:linear");
  }
  return sampler;
}

function isKey<T extends object>(table: T, word: string): word is string & keyof T {
  return Object.hasOwn(table, word);
}
