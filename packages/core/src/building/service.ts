/** Takes the output of each stage of a large build from the disk cache, or else from the build thread. */
import { at, type CompiledKernel, type KernelParameter, restoreDiagnostics } from "@ndrange/compiler";
import { buildThreadPath } from "#platform";
import type { Build } from "../api/program.ts";
import { type BuildRequest, isCurrentOnDisk, type ProgramOrigin, rebuild } from "../runtime/build.ts";
import { runOnBuildThread } from "./build-thread-client.ts";
import { locateCacheEntry } from "./cache-entry.ts";
import { computeCacheKey, DiskCache } from "./disk-cache.ts";
import type { JobReference } from "./job.ts";
import { encodeKeyPart } from "./key-encoding.ts";
import type { KernelDescription, ProgramDescription, ThreadRequest } from "./messages.ts";
import { yieldToEventLoop } from "./yield.ts";

const { deserialize } = process.getBuiltinModule("node:v8");

const programKeys = new WeakMap<BuildRequest, string>();

function getProgramKey(request: BuildRequest): string {
  const { source, ...rest } = request;
  return programKeys.getOrInsertComputed(request, () => computeCacheKey(source, encodeKeyPart(rest)));
}

/** The build's kernels have no code on this thread, until a job supplies it or `getEntry` is called. */
export async function buildOffThread(request: BuildRequest): Promise<Build> {
  const { kernels, lookups, ...rest } = await getOutput<ProgramDescription>(
    { task: { kind: "describe", request }, programKey: getProgramKey(request) },
    buildThreadPath,
    undefined,
    (description) => isCurrentOnDisk(description.lookups),
  );
  restoreDiagnostics(rest.diagnostics);
  const origin = { request, lookups };
  let localBuild: Build | undefined;
  const getLocalKernel = (index: number): CompiledKernel => {
    localBuild ??= rebuildWithSameObjects(origin, kernels);
    return at(localBuild.kernels, index);
  };
  return {
    ...rest,
    origin,
    isCurrent: () => isCurrentOnDisk(lookups),
    kernels: kernels.map((description, index) => ({
      ...description,
      getEntry: (modes) => getLocalKernel(index).getEntry(modes),
      getLibraryProcedure: (name) => getLocalKernel(index).getLibraryProcedure(name),
    })),
  };
}

/** Passes compare memory objects by identity, so the local IR must refer to those of `descriptions`. */
function rebuildWithSameObjects(origin: ProgramOrigin, descriptions: readonly KernelDescription[]): Build {
  const build = rebuild(origin);
  const getParameters = (kernels: readonly KernelDescription[]): KernelParameter[] =>
    kernels.flatMap(({ parameters, programVariables }) => [...parameters, ...programVariables]);
  const originals = getParameters(descriptions);
  for (const [index, parameter] of getParameters(build.kernels).entries()) Object.assign(parameter, originals[index]);
  return build;
}

export function runJob<Input, Output>(
  origin: ProgramOrigin,
  kernelName: string,
  job: JobReference<Input, Output>,
  input: Input,
): Promise<Output> {
  const task = { kind: "job", origin, kernelName, job: job as JobReference<unknown, unknown>, input } as const;
  const programKey = getProgramKey(origin.request);
  return getOutput({ task, programKey }, job.path, [origin.lookups, kernelName, job.name, input]);
}

/** `inputs` is what the output depends on besides the program's request and the code at `modulePath`. */
async function getOutput<Output>(
  request: ThreadRequest,
  modulePath: string,
  inputs: unknown,
  isUsable: (cached: Output) => boolean = () => true,
): Promise<Output> {
  await yieldToEventLoop();
  const entry = locateCacheEntry(modulePath, request.programKey, encodeKeyPart([inputs]));
  const bytes = entry && new DiskCache(entry.directory).read(entry.key);
  const cached: Output | undefined = bytes && deserialize(bytes);
  const output = cached && isUsable(cached) ? cached : deserialize(await runOnBuildThread({ ...request, entry }));
  await yieldToEventLoop();
  return output;
}
