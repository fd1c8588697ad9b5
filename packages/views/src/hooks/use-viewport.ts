import { useRef, useState } from "preact/hooks";
import {
  clampViewport,
  type Frame,
  fullViewport,
  panViewport,
  type Viewport,
  zoomViewport,
} from "../geometry/viewport.ts";
import { useViewSetting } from "./use-view-setting.ts";

export interface ViewportControl {
  readonly viewport: Viewport;
  readonly canZoomIn: boolean;
  /** In pixels from the frame's top left corner. Keyboard input sets it to the center. */
  readonly pointer: { readonly x: number; readonly y: number } | undefined;
  zoomBy(factor: number): void;
  /** The attributes and event handlers of the frame element. */
  readonly attributes: object;
}

export const zoomStep = 2;
const pixelsPerZoomStep = 200;
const keyPanFraction = 0.1;

/** The wheel, `+`, `-` and `0` zoom. Dragging and the arrow keys pan. */
export function useViewport(key: string, frame: Frame): ViewportControl {
  const [storedViewport = fullViewport, setViewport] = useViewSetting<Viewport>(key);
  const [pointer, setPointer] = useState<ViewportControl["pointer"]>();
  const dragStart = useRef<{ readonly from: PointerEvent; readonly viewport: Viewport }>(undefined);
  const viewport = clampViewport(storedViewport, frame);
  const zoomBy = (factor: number): void => setViewport(zoomViewport(viewport, frame, factor));
  const getTargetRect = (event: Event): DOMRect => (event.currentTarget as HTMLElement).getBoundingClientRect();

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { left, top, width, height } = getTargetRect(event);
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY))
      setViewport(panViewport(viewport, frame, event.deltaX / width, 0));
    else {
      const factor = zoomStep ** (-event.deltaY / pixelsPerZoomStep);
      setViewport(
        zoomViewport(
          viewport,
          frame,
          factor,
          (event.clientX - left) / width - 0.5,
          (event.clientY - top) / height - 0.5,
        ),
      );
    }
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    dragStart.current = { from: event, viewport };
  }

  function onPointerMove(event: PointerEvent): void {
    const { left, top, width, height } = getTargetRect(event);
    setPointer({ x: event.clientX - left, y: event.clientY - top });
    if (!dragStart.current) return;
    const { from, viewport } = dragStart.current;
    setViewport(
      panViewport(viewport, frame, (from.clientX - event.clientX) / width, (from.clientY - event.clientY) / height),
    );
  }

  function onKeyDown(event: KeyboardEvent): void {
    const viewportsByKey: Record<string, Viewport> = {
      "+": zoomViewport(viewport, frame, zoomStep),
      "=": zoomViewport(viewport, frame, zoomStep),
      "-": zoomViewport(viewport, frame, 1 / zoomStep),
      "0": fullViewport,
      ArrowLeft: panViewport(viewport, frame, -keyPanFraction, 0),
      ArrowRight: panViewport(viewport, frame, keyPanFraction, 0),
      ArrowUp: panViewport(viewport, frame, 0, -keyPanFraction),
      ArrowDown: panViewport(viewport, frame, 0, keyPanFraction),
    };
    if (!viewportsByKey[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    setViewport(viewportsByKey[event.key]);
    const { width, height } = getTargetRect(event);
    setPointer({ x: width / 2, y: height / 2 });
  }

  const attributes = {
    tabIndex: 0,
    role: "application",
    "aria-description": "Plus and minus zoom, the arrow keys pan, and 0 shows all.",
    "data-zoomed": viewport.zoom > 1,
    onWheel,
    onPointerDown,
    onPointerMove,
    onKeyDown,
    onLostPointerCapture(): void {
      dragStart.current = undefined;
    },
    onPointerLeave: () => setPointer(undefined),
    onDblClick: () => setViewport(fullViewport),
  };
  return { viewport, canZoomIn: viewport.zoom < frame.maxZoom, pointer, zoomBy, attributes };
}
