/** Runs Vite with default settings, except for the address and the response headers. */
import { build, createLogger, createServer, type InlineConfig, preview, type Rolldown } from "vite";

export interface Site {
  readonly url: string;
  close(): Promise<void>;
}

type Headers = Readonly<Record<string, string>>;

const createServerOptions = (headers: Headers) => ({ host: "127.0.0.1", port: 0, headers });

function createViteConfig(root: string, warnings: string[] = []): InlineConfig {
  const recordWarning = (message: string) => void warnings.push(message);
  return {
    root,
    configFile: false,
    logLevel: "warn",
    customLogger: { ...createLogger("silent"), warn: recordWarning, warnOnce: recordWarning, error: recordWarning },
  };
}

export async function serveForDevelopment(root: string, headers: Headers, warnings: string[]): Promise<Site> {
  const server = await (
    await createServer({ ...createViteConfig(root, warnings), server: createServerOptions(headers) })
  ).listen();
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}

/** Builds one page into the application's dist directory, minified. */
export async function buildPage(root: string, page: string) {
  const warnings: string[] = [];
  const result = await build({
    ...createViteConfig(root, warnings),
    build: { rolldownOptions: { input: `${root}/${page}` } },
  });
  return { files: (result as Rolldown.RolldownOutput).output, warnings };
}

export async function serveBuilt(root: string, headers: Headers): Promise<Site> {
  const server = await preview({ ...createViteConfig(root), preview: createServerOptions(headers) });
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}
