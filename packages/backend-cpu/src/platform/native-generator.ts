/** The entry point of the thread that generates native code. */
import { deserialize, serialize } from "node:v8";
import { type MessagePort, workerData } from "node:worker_threads";
import { DiskCache } from "@ndrange/core/cache";
import { nativeBackends } from "../native/backends.ts";
import { generateNativeCode, NativeLimitError } from "../native/generate.ts";
import { decodeEntry, locateCode } from "../native/runtime/code-cache.ts";
import { type GenerationRequest, type GenerationResult, unpackProgram } from "../native/runtime/messages.ts";
import { buildLegalFunction } from "../pipeline/vector-passes.ts";

/** Returns no bytes if the program exceeds a limit of native code. */
function generateCode({ program, instructionSet }: GenerationRequest): Uint8Array {
  const backend = nativeBackends[instructionSet];
  const gang = unpackProgram(program instanceof Uint8Array ? deserialize(program) : program);
  try {
    return generateNativeCode(buildLegalFunction(gang, backend.target), backend).code;
  } catch (error) {
    if (error instanceof NativeLimitError) return new Uint8Array();
    throw error;
  }
}

function getCode(request: GenerationRequest): Uint8Array {
  const { program, instructionSet } = request;
  const bytes = program instanceof Uint8Array ? program : serialize(program);
  const entry = locateCode(import.meta.filename, instructionSet, bytes);
  if (!entry) return generateCode(request);
  const cache = new DiskCache(entry.directory);
  const cached = cache.read(entry.key);
  if (cached) return cached;
  const code = generateCode(request);
  cache.write(entry.key, code);
  return code;
}

function handleRequest(request: GenerationRequest): GenerationResult {
  try {
    return decodeEntry(getCode(request));
  } catch (error) {
    return { error };
  }
}

const port: MessagePort = workerData;
port.on("message", (request: GenerationRequest) => port.postMessage(handleRequest(request)));
