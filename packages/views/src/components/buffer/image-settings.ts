/** The user's settings for the image view, and their defaults. */
import type { ScalarType } from "@ndrange/launch/elements";
import { FieldError, parseCount, parseList, parseSizes, tryParse } from "../../editing/parse.ts";
import { formatCount, formatNumber } from "../../format.ts";
import { useSlice } from "../../hooks/use-slice.ts";
import { useViewSetting } from "../../hooks/use-view-setting.ts";
import type { ColorMap, ImageQuery, Statistics } from "../../model.ts";
import type { BufferProps } from "./members.ts";

type Range = ImageQuery["range"];

/** A setting entered as text. While `text` is invalid, `value` is the default. */
export interface TextSetting<T> {
  readonly value: T;
  readonly text: string;
  readonly error: string | undefined;
  onEdit(text: string | undefined): void;
}

export interface ImageSettings {
  readonly shape: TextSetting<readonly [width: number, height: number, ...layers: number[]]>;
  readonly layer: TextSetting<number>;
  readonly layers: number;
  readonly range: TextSetting<Range>;
  readonly colorMap: ColorMap;
  onColorMap(map: ColorMap): void;
  /** Undefined if there is no fourth channel. */
  readonly usesAlpha: boolean | undefined;
  onAlpha(uses: boolean): void;
  /** In the order of `ImageQuery.columns`. */
  readonly channels: readonly number[];
  /** Whether the defaults were computed from the current run's data. */
  readonly isReady: boolean;
}

export function useImageSettings(bufferProps: BufferProps, inferredShape: readonly number[]): ImageSettings {
  const { memory, source, members, columns } = bufferProps;
  const { name, length } = memory;
  const colorColumns = columns.length > 1 ? (members.color ?? columns) : columns;
  const colorStatistics = useSlice(source, { kind: "statistics", columns: colorColumns.slice(0, 3) });
  const alphaStatistics = useSlice(source, { kind: "statistics", columns: colorColumns.slice(3) });
  const [colorMap = "grey", onColorMap] = useViewSetting<ColorMap>(`${name} color map`);
  const [alphaOverride, onAlpha] = useViewSetting<boolean>(`${name} alpha`);

  const completeShape = ([width = 1, height = Math.ceil(length / width), ...rest]: readonly number[]) =>
    [width, height, ...rest] as const;
  const shape = useTextSetting(`${name} shape`, completeShape(inferredShape), inferredShape.join(" × "), (text) =>
    completeShape(parseSizes(text, 2)),
  );
  const layers = Math.min(shape.value[2] ?? 1, Math.ceil(length / (shape.value[0] * shape.value[1])));
  const layer = useTextSetting(`${name} layer`, 0, "0", (text) => {
    const index = parseCount(text, 0);
    if (index >= layers) throw new FieldError(`Give a layer from 0 to ${formatCount(layers - 1)}.`);
    return index;
  });

  const isByte = members.slots[0]?.type.size === 1;
  const defaultRange =
    colorColumns.length > 1
      ? computeChannelRange(colorStatistics.response, isByte)
      : (findGreyRange(colorStatistics.response, colorMap, members.slots[columns[0] ?? 0]?.type) ??
        computeColorMapRange(colorStatistics.response, colorMap));
  const defaultRangeText = defaultRange.map((end) => formatNumber(end, 4)).join(", ");
  const range = useTextSetting(`${name} range ${columns}`, defaultRange, defaultRangeText, parseRange);

  // A fourth lane that is far from opaque is padding or data. Using it as alpha would hide the image.
  const isOpaque = (alphaStatistics.response?.finite?.max.value ?? 0) > range.value[1] / 2;
  const usesAlpha = colorColumns.length === 4 ? (alphaOverride ?? isOpaque) : undefined;
  const channels = usesAlpha ? colorColumns : colorColumns.slice(0, 3);
  const isReady = colorStatistics.isCurrent && alphaStatistics.isCurrent;
  return { shape, layer, layers, range, colorMap, onColorMap, usesAlpha, onAlpha, channels, isReady };
}

function useTextSetting<T>(
  key: string,
  defaultValue: T,
  defaultText: string,
  parse: (text: string) => T,
): TextSetting<T> {
  const [text, onEdit] = useViewSetting<string>(key);
  const { value = defaultValue, error } = text?.trim() ? tryParse(() => parse(text)) : { error: undefined };
  return { value, text: text ?? defaultText, error, onEdit };
}

function parseRange(text: string): Range {
  const [low = Number.NaN, high = Number.NaN, ...rest] = parseList(text, undefined).map(Number);
  if (rest.length > 0 || !Number.isFinite(low) || !Number.isFinite(high) || low >= high) {
    throw new FieldError("Give a low and a high value, such as 0, 1.");
  }
  return [low, high];
}

/** The range of a diverging map is symmetric around zero. */
function computeColorMapRange(statistics: Statistics | undefined, map: ColorMap): Range {
  const { min, max } = statistics?.finite ?? { min: { value: 0 }, max: { value: 1 } };
  const maxMagnitude = Math.max(-min.value, max.value) || 1;
  return map === "diverging" ? [-maxMagnitude, maxMagnitude] : [min.value, max.value];
}

/** An image whose brightest value is below this fraction of white is stretched instead. */
const minGreyPeak = 1 / 8;

/** The conventional range from black to white, if the values look like the intensities of a greyscale image. */
function findGreyRange(
  statistics: Statistics | undefined,
  map: ColorMap,
  type: ScalarType | undefined,
): Range | undefined {
  const white = type?.isFloat ? 1 : type?.name === "uchar" || type?.name === "ushort" ? Number(type.max) : undefined;
  if (map !== "grey" || white === undefined || !statistics?.finite) return undefined;
  const { min, max } = statistics.finite;
  return min.value >= 0 && max.value <= white && max.value >= minGreyPeak * white ? [0, white] : undefined;
}

/** The conventional range, [0, 255] for bytes or else [0, 1], extended if the values exceed it. */
function computeChannelRange(statistics: Statistics | undefined, isByte: boolean): Range {
  const [low, high] = computeColorMapRange(statistics, "grey");
  return isByte && low >= 0 ? [0, 255] : [Math.min(low, 0), Math.max(high, 1)];
}
