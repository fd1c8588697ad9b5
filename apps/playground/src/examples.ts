import type { Launch } from "@ndrange/launch";
import galaxies from "../examples/galaxies.cl?raw";
import outline from "../examples/outline.cl?raw";
import race from "../examples/race.cl?raw";
import spheres from "../examples/spheres.cl?raw";
import sum from "../examples/sum.cl?raw";

export interface Example {
  readonly title: string;
  readonly source: string;
  /** `launch.source`, the file name, identifies the example. */
  readonly launch: Launch & { readonly kernel: string };
  /** Whether the example is animated, with arguments supplied by the page. */
  readonly isSimulation?: boolean;
  /** The URL fragment, for a file that came from a link. */
  readonly fragment?: string;
}

export const examples: readonly [Example, ...Example[]] = [
  {
    title: "Ray tracer",
    source: spheres,
    launch: { version: 1, source: "spheres.cl", kernel: "render", global: [768, 512], args: { shine: 0.2 } },
  },
  {
    title: "Colliding galaxies",
    source: galaxies,
    launch: { version: 1, source: "galaxies.cl", kernel: "advance" },
    isSimulation: true,
  },
  {
    title: "Image filters",
    source: outline,
    launch: {
      version: 1,
      source: "outline.cl",
      kernel: "outline",
      args: { photo: { file: "spheres.png" }, strength: 1.5 },
    },
  },
  {
    title: "Sum in local memory",
    source: sum,
    launch: { version: 1, source: "sum.cl", kernel: "sum", global: [65536], args: { values: { generate: "iota" } } },
  },
  {
    title: "Find a race",
    source: race,
    launch: {
      version: 1,
      source: "race.cl",
      kernel: "reverse",
      device: "check",
      global: [256],
      args: { values: { generate: "iota" } },
    },
  },
  { title: "Blank file", source: "", launch: { version: 1, source: "untitled.cl", kernel: "" } },
];

/**
 * Other kernels in the file, including user-added ones, reuse the example's arguments by name. Their work sizes are
 * inferred.
 */
export function getExampleLaunch({ launch }: Example, kernel: string): Launch {
  const sizes = kernel === launch.kernel ? {} : { global: undefined, local: undefined };
  return { ...launch, ...sizes, kernel: kernel || undefined };
}
