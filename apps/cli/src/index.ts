import { Command, Option } from "commander";
import { targetChoices } from "ndrange/target-names";
import manifest from "../package.json" with { type: "json" };
import { exitCodes, handleOutputErrors, reportError } from "./exit.ts";
import {
  collectValues,
  deviceNames,
  parseCount,
  parseDevice,
  parseDevices,
  parseLaunchName,
  parseNonNegativeNumber,
  parsePattern,
  parseSeconds,
  parseShard,
  parseSizes,
} from "./flag-values.ts";

const targetNames = targetChoices.map(({ name }) => name);

const cli = new Command("ndrange")
  .description("Checks and runs OpenCL C kernels, on any CPU or GPU and with no driver.")
  .version(manifest.version)
  .addHelpText(
    "after",
    "\nExit status: 0 on success, 1 when a kernel fails to build or run or has a bug, 2 for bad usage.",
  )
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : exitCodes.usage));

cli
  .command("devices")
  .description("list the devices, and say why any is missing")
  .action(async () => (await import("./commands/devices.ts")).runDevicesCommand());

addBuildFlags(cli.command("check"))
  .description("report the errors and warnings of source files")
  .argument("<paths...>", "files, and directories of .cl files")
  .addOption(
    new Option(
      "-t, --target <name>",
      "a device or profile, which need not be present; by default the project's",
    ).choices(targetNames),
  )
  .addOption(new Option("-d, --device <name>", "the same as --target").choices(targetNames).conflicts("target"))
  .option("--local-memory", "print each kernel's local memory, and fail if one is over the limit")
  .option("--explain", "say how cpu vectorises each kernel: its gathers, scatters and masks")
  .addOption(
    new Option("--dump-ir <pass>", "print each kernel's IR after a compiler pass, or after all").conflicts("json"),
  )
  .addOption(createInstructionSetOption("the code that --dump-ir and --time-passes generate for cpu"))
  .addOption(new Option("--time-passes", "print the time that each compiler pass takes").conflicts("json"))
  .option("--json", "print the diagnostics and the reports as JSON")
  .action(async (files, flags) => (await import("./commands/check.ts")).runCheckCommand(files, flags));

addBuildFlags(cli.command("run"))
  .description("run a kernel, generating the sizes and arguments that are not given")
  .argument("<file>", "a kernel's file, or a *.launch.json, whose values the flags override")
  .option("-k, --kernel <name>", "needed when the file has several")
  .addOption(createDeviceOption("by default a hardware GPU, else the CPU"))
  .addOption(createInstructionSetOption())
  .option("-g, --global <sizes>", "work-items on each axis, such as 1024 or 640x480", parseSizes)
  .option("-l, --local <sizes>", "the size of a group", parseSizes)
  .option("-a, --arg <name=value>", "an argument; may be repeated", collectValues)
  .option("--seed <n>", "for generated data; by default 1", parseCount)
  .option("--repeat <n>", "timed launches after the first; by default 3, or none on check", parseCount)
  .addOption(
    new Option("--compare <devices>", "run on each, such as cpu,webgpu, and compare with the first")
      .argParser(parseDevices)
      .conflicts("device"),
  )
  .option("--ulp <n>", "for --compare: how many steps apart two floats may be", parseCount)
  .option("--tolerance <x>", "for --compare: the absolute difference that is allowed", parseNonNegativeNumber)
  .option(
    "--save <name=file>",
    "save a buffer or an image as .npy, .csv, .png, .jpg or .bin; may be repeated",
    collectValues,
  )
  .option("--save-launch <file>", "save the launch, with all that was inferred", parseLaunchName)
  .option("--timeout <seconds>", "stop a device's run after this long", parseSeconds)
  .option("--json", "print one JSON object, errors too")
  .hook("preAction", (command) => {
    const { compare, ulp, tolerance } = command.opts();
    if (!compare && (ulp ?? tolerance) !== undefined) command.error("error: --ulp and --tolerance need --compare");
  })
  .exitOverride(({ exitCode, message }) => {
    const status = exitCode === 0 ? 0 : exitCodes.usage;
    const outcome = { status, runs: [], comparisons: [], saved: [], error: { code: "USAGE", message } };
    if (status !== 0 && process.argv.includes("--json")) console.log(JSON.stringify(outcome, undefined, 2));
    process.exit(status);
  })
  .addHelpText(
    "after",
    `
Values for --arg:
  scalar, vector, struct   n=100   colour=[1,0.5,0]   box={width:2,height:3}
  buffer                   x=[1,2,3]   x=zeros   x=random:4096   x=iota   x=@data.npy   x=null
  local pointer            scratch=1024 (bytes)
  image, sampler           src=640x480:R:FLOAT:iota   src=@photo.png   how=normalized:linear

Exit status: 0 on success, 1 when the kernel fails to build or run or has a bug, 2 for bad usage or a bad file,
3 when a result is not as expected, 4 when devices disagree, 124 at the time limit, 130 after Ctrl-C.`,
  )
  .action(async (file, flags) => (await import("./commands/run.ts")).runKernelCommand(file, flags));

addBuildFlags(cli.command("tune"))
  .description("find the fastest macro values and group size that give the right output")
  .argument("<file>", "a kernel's file, or a *.launch.json, whose values the flags override")
  .option("-k, --kernel <name>", "needed when the file has several")
  .addOption(createDeviceOption("by default a hardware GPU, else the CPU"))
  .addOption(createInstructionSetOption())
  .option("-g, --global <sizes>", "work-items on each axis, such as 640x480 or n/PER_ITEM")
  .option("-l, --local <list>", "the group sizes to try, such as 8x8,16x16 or TILExTILE", collectValues)
  .option("--local-bytes <name=size>", "the size of a local pointer, such as scratch=4*local0", collectValues)
  .option("-a, --arg <name=value>", "an argument, as for run; may be repeated", collectValues)
  .option("--seed <n>", "for generated data; by default 1", parseCount)
  .option("--repeat <n>", "the least number of timed launches of a candidate; by default 5", parseCount)
  .option("--timeout <seconds>", "for each candidate; by default 10", parseSeconds)
  .option("--ulp <n>", "how many steps a float may be from the reference's; by default 64", parseCount)
  .option("--tolerance <x>", "the absolute difference from the reference that is allowed", parseNonNegativeNumber)
  .option("--ignore <buffers>", "buffers that depend on the candidate, and so are not checked", collectValues)
  .option("--json", "print one JSON object")
  .addHelpText(
    "after",
    `
-D takes a list of values to try. With no list and no --local, the usual group sizes are tried.
  ndrange tune matmul.cl -a n=512 -D TILE=4,8,16 --local TILExTILE

Exit status: 0 on success, 1 when no candidate runs, 2 for bad usage or a bad file,
3 when a candidate's output is wrong, 124 when a GPU is left running one, 130 after Ctrl-C.`,
  )
  .action(async (file, flags) => (await import("./commands/tune.ts")).runTuneCommand(file, flags));

addBuildFlags(cli.command("types"))
  .description("write TypeScript declarations beside source files, for importing them")
  .argument("<paths...>", "files, and directories of .cl files")
  .option("--check", "write nothing, and fail if a declaration file is missing or out of date")
  .addOption(
    new Option("-w, --watch", "write them again when a source, header or project file changes").conflicts("check"),
  )
  .action(async (paths, flags) => (await import("./commands/types.ts")).runTypesCommand(paths, flags));

cli
  .command("lsp")
  .description("start the language server, for an editor")
  .option("--stdio", "talk over standard input and output, as it does by default")
  // Some clients add flags of their own, such as --clientProcessId, which the server reads.
  .allowUnknownOption()
  .allowExcessArguments()
  .action(async () => (await import("./commands/lsp.ts")).runLspCommand());

cli
  .command("dap")
  .description("start the debug adapter on standard input and output, for an editor")
  .action(async () => (await import("@ndrange/debug-adapter")).startDebugAdapter());

cli
  .command("cts")
  .description("run the conformance suite on a device")
  .addOption(createDeviceOption("by default a hardware GPU, else the CPU"))
  .addOption(createInstructionSetOption())
  .option("-f, --filter <regexp>", "run only the cases whose area/name matches", parsePattern)
  .option("--shard <i/n>", "of those, run every nth case, from the ith", parseShard)
  .option("--full", "every vector width and many more values; by default a sample")
  .option("--specialise", "specialize and coarsen every launch, as if it were large")
  .option("--emulate-double", "advertise cl_khr_fp64 on a device that has double in software")
  .option("--json <file>", "save the results as JSON")
  .option("--junit <file>", "save the results as JUnit XML")
  .option("--list", "print the names of the cases, and run none")
  .option("--piglit <directory>", "run piglit's program tests in place of the suite")
  .option("--timeout <seconds>", "for each case; by default 120, or 1800 with --full", parseSeconds)
  .action(async (flags) => (await import("./commands/cts.ts")).runCtsCommand(flags));

handleOutputErrors();
await cli.parseAsync().catch(reportError);

function addBuildFlags(command: Command): Command {
  return command
    .option("-D, --define <name[=value]>", "define a macro", collectValues)
    .option("-I, --include <directory>", "search a directory for includes", collectValues)
    .option("--options <text>", "other OpenCL build options, such as -cl-std=CL2.0");
}

function createInstructionSetOption(
  description = "the machine code of cpu; by default the fastest that this machine has",
): Option {
  return new Option("--instruction-set <name>", description).choices(["auto", "wasm", "avx2", "avx512", "neon"]);
}

function createDeviceOption(description: string): Option {
  return new Option("-d, --device <name>", `${deviceNames.join(", ")}; ${description}`).argParser(parseDevice);
}
