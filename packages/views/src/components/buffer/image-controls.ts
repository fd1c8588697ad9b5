import { type ComponentChild, h } from "preact";
import { colorMaps } from "../../colors.ts";
import type { ColorMap } from "../../model.ts";
import { Select } from "../controls/select.ts";
import { TextBox } from "../controls/text-box.ts";
import type { ImageSettings, TextSetting } from "./image-settings.ts";

const gradientStopCount = 16;

export function ImageControls(settings: ImageSettings): ComponentChild {
  const { shape, layer, layers, range, colorMap, usesAlpha, channels } = settings;
  const renderTextSetting = (label: string, { text, error, onEdit }: TextSetting<unknown>): ComponentChild => {
    const testId = `image-${label.toLowerCase()}`;
    const input = h(TextBox, { label, testId, value: text, placeholder: "auto", error, onEdit });
    return h("label", { class: `control ${testId}` }, h("span", null, label), input);
  };
  const stops = Array.from({ length: gradientStopCount + 1 }, (_, stop) =>
    colorMaps[colorMap](stop / gradientStopCount),
  );
  const onChange = (event: Event): void => settings.onAlpha((event.target as HTMLInputElement).checked);
  return h(
    "div",
    { class: "toolbar settings" },
    renderTextSetting("Shape", shape),
    layers > 1 && renderTextSetting("Layer", layer),
    renderTextSetting("Range", range),
    channels.length === 1 &&
      h(
        "span",
        { class: "control" },
        h(Select, {
          label: "Colour map",
          testId: "image-color-map",
          options: Object.keys(colorMaps).map((map) => [map, map] as const),
          value: colorMap,
          onSelect: (map) => settings.onColorMap(map as ColorMap),
        }),
        h("span", { class: "ramp", style: { backgroundImage: `linear-gradient(to right, ${stops})` } }),
      ),
    usesAlpha !== undefined &&
      h("label", { class: "control" }, h("input", { type: "checkbox", checked: usesAlpha, onChange }), "Alpha"),
  );
}
