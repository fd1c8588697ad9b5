/** Runs the other libraries. One that is not installed has no measurements. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createCpuPeers } from "../peers.ts";
import type { Measurement } from "./measure.ts";

export const cpuLibraries: readonly string[] = ["Boost.Compute", "PyOpenCL", "CLBlast", "clFFT"];
export const gpuLibraries: readonly string[] = ["PyTorch"];

const script = join(import.meta.dirname, "peers.py");

function runPeer(command: string, args: readonly (string | number)[], env = process.env): Measurement[] {
  const { stdout, error, signal } = spawnSync(command, args.map(String), {
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (error || signal) console.error(`${command} failed: ${error?.message ?? signal}`);
  return (stdout ?? "").split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));
}

export function measureGpuPeers(filter: string, lengths: readonly number[]): Measurement[] {
  return runPeer("python3", [script, "cuda", filter, ...lengths]);
}

/** `directory` has the prefixes `pocl` and `intel`, and `libraries` with Python and the libraries. */
export function measureCpuPeers(directory: string, filter: string, lengths: readonly number[]): Measurement[] {
  const prefix = join(directory, "libraries");
  if (!existsSync(prefix)) return [];
  const boostProgram = join(prefix, "bin/time-boost-compute");
  const source = join(import.meta.dirname, "boost-compute.cpp");
  runPeer("c++", [
    "-std=c++17",
    "-O1",
    "-w",
    `-I${prefix}/include`,
    source,
    "-o",
    boostProgram,
    `${prefix}/lib/libOpenCL.so.1`,
  ]);
  return createCpuPeers(directory, prefix).flatMap(({ name, env }) =>
    [
      ...runPeer(boostProgram, [filter, ...lengths], env),
      ...runPeer(join(prefix, "bin/python"), [script, "opencl", filter, ...lengths], env),
    ].map((result) => ({ ...result, library: `${result.library} on ${name}` })),
  );
}
