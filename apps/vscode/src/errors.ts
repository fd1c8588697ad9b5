import { window } from "vscode";

/** Wraps `action` so that an error it throws is shown in a notification. */
export function wrapWithErrorMessage<Args extends unknown[]>(
  action: (...args: Args) => unknown,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    try {
      await action(...args);
    } catch (error) {
      void window.showErrorMessage((error as Error).message);
    }
  };
}
