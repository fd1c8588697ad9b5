import type { Context } from "../api/context.ts";
import type { UserEvent } from "../api/event.ts";
import type { CommandOptions, Queue, QueueOptions } from "../api/queue.ts";
import type { SyncCalls } from "../runtime/sync-calls.ts";
import { checkLive, checkObject, checkOptions, checkWaitList, throwCallError, throwInvalidValue } from "./checks.ts";

export function checkCreateQueue(context: Context, options: QueueOptions): void {
  const call = "createQueue";
  checkLive(call, context);
  checkOptions(call, options, ["outOfOrder", "profiling"]);
  for (const [name, value = false] of Object.entries(options)) {
    if (typeof value !== "boolean") throwInvalidValue("INVALID_VALUE", call, name, value, "a boolean");
  }
}

export function validateSync(next: SyncCalls, context: Context): SyncCalls {
  function checkUnset(call: string, event: UserEvent): void {
    checkLive(call, context);
    if (event.released) throwCallError("INVALID_EVENT", call, "the event has been released");
    if (event.isSet)
      throwCallError("INVALID_OPERATION", call, "the event has been set already, and can be set only once");
  }

  function checkCommand(call: string, queue: Queue, options: CommandOptions): void {
    checkObject(call, "the queue", queue, "queue", context);
    checkOptions(call, options, ["waitFor"]);
    checkWaitList(call, options.waitFor, context);
  }

  return {
    createUserEvent() {
      checkLive("createUserEvent", context);
      return next.createUserEvent();
    },
    completeUserEvent(event) {
      checkUnset("complete", event);
      next.completeUserEvent(event);
    },
    failUserEvent(event, reason) {
      checkUnset("fail", event);
      next.failUserEvent(event, reason);
    },
    marker(queue, options) {
      checkCommand("marker", queue, options);
      return next.marker(queue, options);
    },
    barrier(queue, options) {
      checkCommand("barrier", queue, options);
      return next.barrier(queue, options);
    },
    flush(queue) {
      checkObject("flush", "the queue", queue, "queue", context);
      next.flush(queue);
    },
    finish(queue) {
      checkObject("finish", "the queue", queue, "queue", context);
      return next.finish(queue);
    },
  };
}
