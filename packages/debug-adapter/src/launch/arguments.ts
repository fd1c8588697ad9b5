import type { LaunchEdits } from "@ndrange/launch/controller";
import { z } from "zod";

const index = z.int().nonnegative();

const schema = z.object({
  program: z.string().min(1),
  kernel: z.string().optional(),
  cwd: z.string().optional(),
  workItem: z.union([index.transform((id) => [id]), z.array(index).min(1).max(3)]).optional(),
  stopOnEntry: z.boolean().optional(),
  noDebug: z.boolean().optional(),
  finding: z.object({ kind: z.string(), line: index, variable: z.string().optional() }).optional(),
  lastWrite: z.object({ argument: z.string(), byteOffset: index, size: z.int().positive() }).optional(),
  document: z.object({ uri: z.string().min(1), text: z.string() }).optional(),
  launch: z.looseObject({}).optional(),
  edits: z.custom<LaunchEdits>((value) => typeof value === "object" && value !== null).optional(),
});

/** The attributes of a launch request. docs/debugging.md describes them. */
export interface LaunchArguments {
  readonly program: string;
  readonly kernel?: string;
  readonly cwd?: string;
  readonly workItem?: readonly number[];
  readonly stopOnEntry?: boolean;
  readonly noDebug?: boolean;
  readonly finding?: { readonly kind: string; readonly line: number; readonly variable?: string };
  readonly lastWrite?: { readonly argument: string; readonly byteOffset: number; readonly size: number };
  /** A source that is not on disk: the client's name for it, and its text. `program` is the path that it stands for. */
  readonly document?: { readonly uri: string; readonly text: string };
  /** The contents of a launch file, with paths relative to `cwd`. They replace those of `program`. */
  readonly launch?: object;
  readonly edits?: LaunchEdits;
}

export function parseLaunchArguments(value: unknown): LaunchArguments {
  const { data, error } = schema.safeParse(value);
  if (data) return data;
  const issues = error.issues.map(({ path, message }) => `"${path.join(".")}": ${message}`);
  throw new Error(`The launch configuration is invalid. ${issues.join("; ")}`);
}
