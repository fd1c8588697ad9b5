import type { Context } from "../api/context.ts";
import { Mapping } from "../api/mapping.ts";
import type { Calls } from "../layer.ts";
import type { MapCalls } from "../runtime/map-calls.ts";
import { checkChoice, checkHostAccess, checkUnmapped } from "./access.ts";
import { checkObject, checkOptions, checkWaitList, throwCallError, throwInvalidValue } from "./checks.ts";
import { checkElements } from "./memory.ts";

export function validateMaps(next: Calls, context: Context): MapCalls {
  return {
    map(queue, buffer, type, options) {
      const call = "map";
      checkObject(call, "the queue", queue, "queue", context);
      checkObject(call, "the buffer", buffer, "buffer", context);
      checkOptions(call, options, ["mode", "offset", "size", "waitFor"]);
      checkChoice(call, "mode", options.mode, ["read", "write", "write-invalidate"]);
      checkWaitList(call, options.waitFor, context);
      const size = checkElements(call, buffer, type, options);
      if (size === 0) throwInvalidValue("INVALID_SIZE", call, "size", size, "at least 1");
      const { mode = "read", offset = 0 } = options;
      const use = mode === "read" ? "read" : "write";
      checkHostAccess(call, buffer, use);
      checkUnmapped(call, buffer, offset, size, use);
      return next.map(queue, buffer, type, options);
    },
    unmap(queue, mapping, options) {
      const call = "unmap";
      checkObject(call, "the queue", queue, "queue", context);
      if (!(mapping instanceof Mapping))
        throwInvalidValue("INVALID_VALUE", call, "mapping", mapping, "what map() gave");
      if (mapping.buffer.context !== context)
        throwCallError("INVALID_CONTEXT", call, "the mapping belongs to another context");
      if (!mapping.mapped) throwCallError("INVALID_VALUE", call, "the mapping has already been unmapped");
      if (mapping.mode !== "read" && mapping.data.byteLength !== mapping.range.size) {
        throwCallError(
          "INVALID_VALUE",
          call,
          "the mapping's data has been transferred, so there is nothing to write back",
        );
      }
      checkOptions(call, options, ["waitFor"]);
      checkWaitList(call, options.waitFor, context);
      return next.unmap(queue, mapping, options);
    },
  };
}
