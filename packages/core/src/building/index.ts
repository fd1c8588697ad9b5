/** `@ndrange/core/cache`, for Node. The disk cache, for a backend that stores code of its own. */
export * from "./cache-entry.ts";
export * from "./disk-cache.ts";
