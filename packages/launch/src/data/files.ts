/** Reads and writes data files. Each format's codec is loaded on first use. */
import { at, type ImageFormat, type Layout, type ScalarName } from "@ndrange/compiler";
import { DataError, throwLaunchError } from "../error.ts";
import type { JsonPath } from "../json/error.ts";
import type { Files } from "../launch.ts";
import { flattenElement } from "./element.ts";
import { type FileKind, getExtension, getFileKind, isImageFile, splitRawPrefix } from "./file-kinds.ts";
import { convertImageToPixels, convertPixelsToImage, getPixelFormat, type RasterImage } from "./pixels.ts";
import type { DecodedData } from "./shape.ts";

/** Storage format of one buffer element or one image pixel. */
export interface ElementFormat {
  readonly layout: Layout;
  readonly format?: ImageFormat;
}

/** A decoded file, before conversion to an element type. */
export interface DataFile {
  readonly kind: "array" | "image" | "raw";
  /** Array dimensions, outermost first. For an image, the last is the channel count. */
  readonly axes?: readonly number[];
  readonly scalar?: ScalarName;
  convertTo(element: ElementFormat): DecodedData;
}

const signatures = { ".npy": "\x93NUMPY", ".png": "\x89PNG\r\n\x1a\n" };

/** Runs `action`, and rethrows a `DataError` as a `LaunchError` that names the file. */
export function runWithFileContext<T>(name: string, path: JsonPath, action: () => T): T {
  try {
    return action();
  } catch (error) {
    rethrowWithFileContext(name, path, error);
  }
}

function rethrowWithFileContext(name: string, path: JsonPath, error: unknown): never {
  if (!(error instanceof DataError)) throw error;
  throwLaunchError(path, `${name}: ${error.message}`);
}

export async function openFile(name: string, files: Files | undefined, path: JsonPath): Promise<DataFile> {
  if (!files) throwLaunchError(path, `cannot read ${name}: there are no files here`);
  const bytes = await files
    .read(splitRawPrefix(name).path)
    .catch((error: Error) => throwLaunchError(path, `cannot read ${name}: ${error.message}`));
  const decodeFile = decoders[runWithFileContext(name, path, () => getFileKind(name))];
  const file = await decodeFile(bytes, name).catch((error) => rethrowWithFileContext(name, path, error));
  return { ...file, convertTo: (element) => runWithFileContext(name, path, () => file.convertTo(element)) };
}

const decoders: Record<FileKind, (bytes: Uint8Array, name: string) => Promise<DataFile>> = {
  async npy(bytes): Promise<DataFile> {
    const { convertArray, decodeNpy } = await import("./npy.ts");
    const array = decodeNpy(bytes);
    const scalar = array.item.kind === "scalar" ? array.item.scalar : undefined;
    return { kind: "array", axes: array.axes, scalar, convertTo: ({ layout }) => convertArray(array, layout) };
  },
  async csv(bytes): Promise<DataFile> {
    const [{ decodeCsv }, { convertTable }] = await Promise.all([import("./csv-table.ts"), import("./csv.ts")]);
    const table = decodeCsv(bytes);
    const axes = [table.rows.length, table.columns.length];
    return { kind: "array", axes, convertTo: ({ layout }) => convertTable(table, layout) };
  },
  png: async (bytes) => createImageFile((await import("./png.ts")).decodePng(bytes)),
  jpeg: async (bytes) => createImageFile(await (await import("./jpeg.ts")).decodeJpeg(bytes)),
  raw: async (bytes, name) => ({
    kind: "raw",
    convertTo({ layout, format }): DecodedData {
      const { size } = flattenElement(layout);
      // A kernel with a plain byte buffer may intentionally parse a file of any format.
      if (!splitRawPrefix(name).prefix && (format || size > 1)) checkNoSignature(bytes);
      if (bytes.length > 0 && bytes.length % size === 0) return { bytes };
      throw new DataError(`it has ${bytes.length} bytes, but must have ${size} for each ${layout.name}`);
    },
  }),
};

function createImageFile(image: RasterImage): DataFile {
  const { width, height, channels, samples } = image;
  return {
    kind: "image",
    axes: [height, width, channels],
    scalar: samples instanceof Uint16Array ? "ushort" : "uchar",
    convertTo: ({ layout, format }) => ({
      bytes: convertImageToPixels(image, getPixelFormat(layout, format)),
      shape: [width, height],
    }),
  };
}

/** Rejects a .npy or PNG file with another extension, whose header would be read as data. */
function checkNoSignature(bytes: Uint8Array): void {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  const [extension] = Object.entries(signatures).find(([, signature]) => start.startsWith(signature)) ?? [];
  if (extension)
    throw new DataError(`it is a ${extension} file and not raw bytes, so its name must end in ${extension}`);
}

const maxJpegSide = 65_500;

/** Throws unless memory of this type and shape can be saved under this name. */
export function checkSavable(name: string, element: ElementFormat, shape: readonly number[] | undefined): void {
  const kind = getFileKind(name);
  if (!isImageFile(name)) return;
  getPixelFormat(element.layout, element.format);
  if (shape?.length !== 2) throw new DataError("an image needs a shape of [width, height]");
  if (kind === "jpeg" && Math.max(...shape) > maxJpegSide)
    throw new DataError(`the shape is ${shape.join(" x ")}, but a JPEG has at most ${maxJpegSide} pixels on a side`);
}

export async function encodeFile(
  name: string,
  { layout, format }: ElementFormat,
  { bytes, shape }: DecodedData,
): Promise<Uint8Array> {
  const sizes = shape ?? [bytes.length / flattenElement(layout).size];
  const createImage = (): RasterImage =>
    convertPixelsToImage(bytes, getPixelFormat(layout, format), at(sizes, 0), at(sizes, 1));
  switch (getFileKind(name)) {
    case "raw":
      return bytes;
    case "npy":
      return (await import("./npy.ts")).encodeNpy(bytes, layout, sizes);
    case "csv":
      return (await import("./csv.ts")).encodeCsv(bytes, layout, sizes, getExtension(name) === ".tsv" ? "\t" : ",");
    case "png":
      return (await import("./png.ts")).encodePng(createImage());
    case "jpeg":
      return (await import("./jpeg.ts")).encodeJpeg(createImage());
  }
}
