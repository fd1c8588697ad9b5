import { type ComponentChild, h } from "preact";
import type { Playground } from "../playground.ts";
import type { DeviceList } from "../runs/runner.ts";
import { type Choice, Picker } from "./picker.ts";

export function Controls({ playground }: { readonly playground: Playground }): ComponentChild {
  const { examples, example, kernels, kernel, devices, device, isBusy } = playground.state;
  const runAttributes = {
    title: "Ctrl+Enter",
    "aria-keyshortcuts": "Control+Enter Meta+Enter",
    onClick: () => playground.run(),
  };
  return [
    h(Picker, {
      label: "Example",
      choices: examples.map(({ title, launch }) => ({ value: launch.source, label: title })),
      value: example.launch.source,
      onSelect: (file) => playground.openExample(file),
    }),
    h(Picker, {
      label: "Kernel",
      choices: kernels.map((name) => ({ value: name, label: name })),
      value: kernel,
      onSelect: (name) => playground.selectKernel(name),
    }),
    h(Picker, {
      label: "Device",
      choices: devices ? createDeviceChoices(devices) : [],
      value: device,
      onSelect: (id) => playground.selectDevice(id),
    }),
    h("button", { type: "button", class: "run", disabled: device === undefined, ...runAttributes }, "Run"),
    // A `disabled` button would lose the keyboard focus when the run ends.
    h("button", { type: "button", class: "stop", "aria-disabled": !isBusy, onClick: () => playground.stop() }, "Stop"),
  ];
}

function createDeviceChoices({ present, missing }: DeviceList): Choice[] {
  return [
    ...present.map(({ id, name }) => ({ value: id, label: `${id} (${name})` })),
    ...missing.map(({ id, reason, cure }) => ({ value: id, label: `${id}: ${reason}`, title: cure, disabled: true })),
  ];
}
