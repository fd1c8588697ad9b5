import { type BirpcReturn, createBirpc } from "birpc";

/** Sets up bidirectional RPC over `port`. `MessagePort` and `OffscreenCanvas` arguments are transferred. */
export function connect<Remote extends object>(port: MessagePort, localFunctions: object): BirpcReturn<Remote, object> {
  const isTransferable = (value: unknown): boolean => value instanceof MessagePort || value instanceof OffscreenCanvas;
  return createBirpc<Remote, object>(localFunctions, {
    post: (message) => port.postMessage(message, message.a?.filter(isTransferable) ?? []),
    on(listener) {
      port.onmessage = ({ data }) => listener(data);
    },
    off: () => port.close(),
    timeout: -1,
  });
}
