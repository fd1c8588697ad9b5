/** The calls that order commands and do no work of their own. */
import type { Context } from "../api/context.ts";
import { CommandEvent, UserEvent } from "../api/event.ts";
import type { CommandOptions, Queue } from "../api/queue.ts";
import type { Resource } from "../api/resource.ts";
import { getErrorMessage, NDRangeError } from "../error.ts";
import type { Scheduler } from "./scheduler.ts";
import { Task, type TaskRole } from "./task.ts";

export interface SyncCalls {
  createUserEvent(): UserEvent;
  completeUserEvent(event: UserEvent): void;
  failUserEvent(event: UserEvent, reason: unknown): void;
  marker(queue: Queue, options: CommandOptions): CommandEvent;
  barrier(queue: Queue, options: CommandOptions): CommandEvent;
  flush(queue: Queue): void;
  finish(queue: Queue): Promise<void>;
}

export function createSyncCalls(context: Context, scheduler: Scheduler): SyncCalls {
  function submit(queue: Queue, role: TaskRole, { waitFor, signal }: CommandOptions): CommandEvent {
    const task = new Task(queue.timeline, role, undefined, []);
    scheduler.submit(task, waitFor, signal);
    return new CommandEvent(context, task);
  }

  function setEvent(event: UserEvent, error?: NDRangeError): void {
    event.isSet = true;
    scheduler.setUserEvent(event.task, error);
  }

  return {
    createUserEvent: () => new UserEvent(context, scheduler.createUserEventTask()),
    completeUserEvent: (event) => setEvent(event),
    failUserEvent: (event, reason) => setEvent(event, createUserEventError(reason)),
    marker: (queue, options) => submit(queue, "marker", options),
    barrier: (queue, options) => submit(queue, "barrier", options),
    flush: () => scheduler.flush(),
    finish: (queue) => submit(queue, "finish", {}).wait(),
  };
}

/**
 * Fails the user events that can no longer be set, which would block their commands and retain their memory forever.
 */
export function abandonUserEvents(released: Resource, scheduler: Scheduler): void {
  if (released instanceof UserEvent && !released.isSet) {
    scheduler.setUserEvent(released.task, createUserEventError("it was released before it was set"));
  } else if (released.kind === "context") {
    scheduler.failUserEvents(createUserEventError("its context was released before it was set"));
  }
}

function createUserEventError(cause: unknown): NDRangeError {
  const message = cause === undefined ? "A user event failed" : `A user event failed: ${getErrorMessage(cause)}`;
  return new NDRangeError("EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", message, { cause });
}
