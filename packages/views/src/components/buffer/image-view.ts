import { type ComponentChild, Fragment, h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { getCoveringSpan } from "../../geometry/viewport.ts";
import { useSize } from "../../hooks/use-size.ts";
import { useSlice } from "../../hooks/use-slice.ts";
import { useViewport } from "../../hooks/use-viewport.ts";
import type { ImageQuery, Span } from "../../model.ts";
import { SaveButton } from "../controls/save-button.ts";
import { ImageControls } from "./image-controls.ts";
import { useImageSettings } from "./image-settings.ts";
import type { BufferProps } from "./members.ts";
import { Readout } from "./readout.ts";
import { ZoomButtons } from "./zoom-buttons.ts";

/** In pixels: the side of an element at maximum zoom, and the side from which it is drawn without smoothing. */
const maxElementPixels = 64;
const minPixelatedScale = 2;
/** Per axis. With two samples per screen pixel, at least one remains after the stride is rounded up. */
const samplesPerPixel = 2;
const maxSampleCount = 1280;

export function ImageView(props: BufferProps & { readonly inferredShape: readonly number[] }): ComponentChild {
  const { memory, source, onSave } = props;
  const frameRef = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(frameRef);
  const settings = useImageSettings(props, props.inferredShape);
  const [width, height] = settings.shape.value;
  const origin = settings.layer.value * width * height;

  const fitScale = Math.min(size.width / width, size.height / height) || 1;
  const frame = {
    width: size.width / fitScale / width,
    height: size.height / fitScale / height,
    maxZoom: maxElementPixels / fitScale,
  };
  const control = useViewport(`${memory.name} image`, frame);
  const { viewport, pointer } = control;
  const scale = fitScale * viewport.zoom;
  const left = size.width / 2 - viewport.x * width * scale;
  const top = size.height / 2 - viewport.y * height * scale;

  const x = getCoveringSpan(-left / scale, (size.width - left) / scale, width);
  const y = getCoveringSpan(-top / scale, (size.height - top) / scale, height);
  const getSampleCount = ({ count }: Span): number =>
    Math.min(Math.ceil(samplesPerPixel * scale * count), count, maxSampleCount);
  const { channels: columns, colorMap, range, isReady } = settings;
  const region = { origin, pitch: width, x, y, width: getSampleCount(x), height: getSampleCount(y) };
  const query: ImageQuery = { kind: "image", columns, colorMap, range: range.value, ...region };
  const fullQuery = { ...query, x: { start: 0, count: width }, y: { start: 0, count: height }, width, height };
  const { request, response, isCurrent } = useSlice(source, isReady && x.count * y.count > 0 ? query : undefined);

  useLayoutEffect(() => {
    if (!response || !canvas.current) return;
    const image = new ImageData(new Uint8ClampedArray(response.pixels), response.width, response.height);
    Object.assign(canvas.current, { width: response.width, height: response.height });
    canvas.current.getContext("2d")?.putImageData(image, 0, 0);
  }, [response]);

  const getCanvasStyle = (x: Span, y: Span): Record<string, string> => ({
    left: `${left + x.start * scale}px`,
    top: `${top + y.start * scale}px`,
    width: `${x.count * scale}px`,
    height: `${y.count * scale}px`,
  });
  const column = Math.floor(((pointer?.x ?? Number.NaN) - left) / scale);
  const row = Math.floor(((pointer?.y ?? Number.NaN) - top) / scale);
  const index = origin + row * width + column;
  const isInside = column >= 0 && column < width && row >= 0 && row < height && index < memory.length;
  const attributes = { "aria-label": `Image of ${memory.name}`, "aria-busy": !isCurrent, ...control.attributes };
  return h(
    Fragment,
    null,
    h(
      "div",
      { class: "toolbar" },
      onSave && h(SaveButton, { label: "Save image", testId: "save-image", onClick: () => onSave(fullQuery) }),
      h(ZoomButtons, control),
    ),
    h(ImageControls, settings),
    h(
      "div",
      { class: "canvas image" },
      h(
        "div",
        { ref: frameRef, class: "frame", ...attributes },
        request &&
          h("canvas", {
            ref: canvas,
            "data-sharp": scale >= minPixelatedScale,
            style: getCanvasStyle(request.x, request.y),
          }),
      ),
    ),
    h(Readout, { ...props, index: isInside ? index : undefined, text: isInside ? `x ${column}, y ${row}` : "" }),
  );
}
