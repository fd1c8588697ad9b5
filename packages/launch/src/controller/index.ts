/** The user interface's side of a run session. This entry point does not load the runtime. */
export * from "../edits.ts";
export { formatErrorMessage } from "../error.ts";
export { describeLostOutput } from "../session/lost-output.ts";
export type * from "../session/messages.ts";
export { getLengthOffers, type LengthOffer } from "../session/overruns.ts";
export * from "../session/verdict.ts";
export * from "./edit-store.ts";
export * from "./run-controller.ts";
export * from "./state.ts";
