import * as scenarios from "./scenarios.ts";

const byName = scenarios as Record<string, (...args: never[]) => Promise<unknown>>;

self.onmessage = ({ data: { name, args } }: MessageEvent<{ name: string; args: never[] }>) =>
  byName[name]?.(...args).then(
    (value) => postMessage({ value }),
    (error) => postMessage({ error }),
  );
