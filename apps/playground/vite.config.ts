import { defineConfig } from "vite";

/** Cross-origin isolation enables `SharedArrayBuffer`, which the CPU device needs for threads. */
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  build: { cssTarget: ["chrome123", "firefox120", "safari17.5"], chunkSizeWarningLimit: 800 },
  server: { headers },
  preview: { headers },
});
