import { type Context, createContext } from "preact";
import { useContext, useReducer } from "preact/hooks";

/** The user's view settings for one kernel. They persist across tab changes and failed runs. */
export const ViewSettings: Context<Map<string, unknown>> = createContext(new Map<string, unknown>());

/** The value is undefined until the user sets it. */
export function useViewSetting<T>(key: string): [T | undefined, (value: T | undefined) => void] {
  const viewSettings = useContext(ViewSettings);
  const [, forceUpdate] = useReducer<number, void>((count) => count + 1, 0);
  function setValue(value: T | undefined): void {
    viewSettings.set(key, value);
    forceUpdate();
  }
  return [viewSettings.get(key) as T | undefined, setValue];
}
