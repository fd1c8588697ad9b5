/** Lists the devices of every OpenCL platform. */
import { isMainThread } from "node:worker_threads";
import { at } from "@ndrange/compiler";
import type { AdapterDevice, Unavailable } from "@ndrange/core";
import { findObstacle, OpenclDevice } from "./device.ts";
import { CL, type ForeignArgument, type Handle, type StatusFunction } from "./driver/api.ts";
import { type Driver, loadDriver } from "./driver/driver.ts";

const maximumHandleCount = 64;

export async function discoverDevices(): Promise<AdapterDevice | Unavailable> {
  const driver = loadDriver();
  if ("reason" in driver) return driver;
  const devices: OpenclDevice[] = [];
  const obstacles: string[] = [];
  for (const platform of await listHandles(driver, "clGetPlatformIDs")) {
    for (const handle of await listHandles(driver, "clGetDeviceIDs", platform, CL.DEVICE_TYPE_ALL)) {
      // One broken driver must not hide the devices of the others.
      try {
        const obstacle = findObstacle(driver, handle);
        if (obstacle) obstacles.push(obstacle);
        else devices.push(new OpenclDevice(driver, handle));
      } catch (error) {
        obstacles.push((error as Error).message);
      }
    }
  }
  // A driver's objects outlive the worker that created them.
  if (!isMainThread)
    process.once("exit", () => {
      for (const device of devices) device.discardSharedContext();
    });
  const getRank = ({ info }: OpenclDevice): number => (!info.isOptIn ? 0 : info.type === "gpu" ? 1 : 2);
  const [first, ...otherDevices] = devices.sort((a, b) => getRank(a) - getRank(b));
  if (first) return Object.assign(first, { otherDevices });
  return {
    reason: obstacles.join("; ") || "the OpenCL loader found no driver with a device",
    cure: "Install your GPU's OpenCL driver. On Linux, /etc/OpenCL/vendors or OCL_ICD_VENDORS must name it.",
  };
}

/** Both calls initialize drivers, so they may block. They fail if there is nothing to list. */
async function listHandles(driver: Driver, name: StatusFunction, ...args: ForeignArgument[]): Promise<Handle[]> {
  const [handles, count] = [driver.allocate(8 * maximumHandleCount).doubleWords, driver.allocate(4).words];
  const status = await driver.callInBackground(name, ...args, maximumHandleCount, handles, count);
  return status === 0 ? [...handles.subarray(0, at(count, 0))] : [];
}
