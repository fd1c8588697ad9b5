/** The objects that each rule is tested with. */
import type { Context, DeviceBuffer, ErrorCode, Image, ImageOptions, Queue } from "@ndrange/core";
import { rgba8 } from "../samples.ts";

export interface ImageFixture {
  readonly context: Context;
  readonly queue: Queue;
  /** A 2D array of 4 by 3 pixels, with 2 layers. */
  readonly image: Image;
  readonly secondImage: Image;
  /** Has the same size as `image`. */
  readonly buffer: DeviceBuffer;
  readonly data: Uint8Array;
  /** Creates another context on the same device. */
  createForeignContext(): Promise<Context>;
  /** Creates an image of width 4, with `changes` overriding its options. */
  createImage(changes?: object): Image;
  launch(...args: unknown[]): Promise<unknown>;
}

export type Rule = readonly [
  name: string,
  code: ErrorCode,
  message: RegExp,
  action: (fixture: ImageFixture) => unknown,
];

export const arrayImageOptions: ImageOptions = { width: 4, height: 3, arraySize: 2, format: rgba8 };
export const imageByteSize: number = 4 * 3 * 2 * 4;
export const white: readonly number[] = [1, 1, 1, 1];

export async function createMappedImage({ createImage, queue }: ImageFixture): Promise<Image> {
  const image = createImage(arrayImageOptions);
  await queue.mapImage(image, Uint8Array, { mode: "write" });
  return image;
}
