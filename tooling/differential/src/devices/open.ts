import type { InstructionSetOption } from "../options.ts";
import type { Device } from "./device.ts";
import { openNdrangeDevice } from "./ndrange.ts";

/** Opens each compiling device twice, to test both its generic and its specialized code. */
export async function openDevices(
  names: readonly string[],
  instructionSets: readonly InstructionSetOption[] = ["auto"],
): Promise<Device[]> {
  const devices: Device[] = [];
  for (const device of names) {
    if (device === "native") devices.push((await import("./native.ts")).openNativeDevice());
    else if (device === "check") devices.push(await openNdrangeDevice(device, { device }));
    else {
      for (const instructionSet of device === "cpu" ? instructionSets : ["auto" as const]) {
        const name = instructionSet === "auto" ? device : `${device} ${instructionSet}`;
        const options = { device, instructionSet };
        devices.push(await openNdrangeDevice(`${name} (general)`, { ...options, specialise: "never" }));
        devices.push(
          await openNdrangeDevice(`${name} (specialized)`, { ...options, specialise: "always", threads: 2 }),
        );
      }
    }
  }
  return devices;
}
