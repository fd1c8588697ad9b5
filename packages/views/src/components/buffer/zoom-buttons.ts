import { type ComponentChild, h } from "preact";
import { type ViewportControl, zoomStep } from "../../hooks/use-viewport.ts";
import { Icon, type IconName } from "../controls/icon.ts";

export function ZoomButtons({ viewport, canZoomIn, zoomBy }: ViewportControl): ComponentChild {
  const renderButton = (name: IconName, title: string, factor: number, isEnabled: boolean): ComponentChild =>
    h(
      "button",
      {
        type: "button",
        class: "action",
        title,
        "aria-label": title,
        "aria-disabled": !isEnabled,
        onClick: () => zoomBy(factor),
      },
      h(Icon, { name }),
    );
  return h(
    "span",
    { class: "actions" },
    renderButton("zoomIn", "Zoom in", zoomStep, canZoomIn),
    renderButton("zoomOut", "Zoom out", 1 / zoomStep, viewport.zoom > 1),
    renderButton("fit", "Show all", 0, viewport.zoom > 1),
  );
}
