/** Lets a backend get its own objects from the public ones, to share them with an application. */
import type { AdapterContext, Memory } from "./adapter.ts";
import type { DeviceBuffer } from "./api/buffer.ts";
import type { Context } from "./api/context.ts";
import { Resource, type ResourceKind } from "./api/resource.ts";
import { checkObject, throwInvalidValue } from "./validation/checks.ts";

/** `call` names the caller in errors. */
export function getAdapterContext(call: string, context: Context): AdapterContext {
  checkKind(call, context, "context");
  return context.backend;
}

/** The whole allocation: a sub-buffer starts at its `offset` in it. */
export function getBufferMemory(call: string, buffer: DeviceBuffer): Memory {
  checkKind(call, buffer, "buffer");
  return buffer.allocation.memory;
}

function checkKind(call: string, value: Resource, kind: ResourceKind): void {
  if (!(value instanceof Resource)) throwInvalidValue("INVALID_VALUE", call, `the ${kind}`, value, `a ${kind}`);
  checkObject(call, `the ${kind}`, value, kind, value.context);
}
