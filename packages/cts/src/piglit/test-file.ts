/** A `.cl` or `.program_test` file, as piglit's program tester defines them. */
import { type Argument, parseArgument } from "./arguments.ts";
import { parseBoolean, parseCount } from "./numbers.ts";
import { FormatError, readEntry, readSections, type Section, sourceSection } from "./sections.ts";

/** The settings that a `[test]` inherits from `[config]`. */
interface Settings {
  name?: string;
  kernelName?: string;
  dimensions: number;
  global: readonly number[];
  local?: readonly number[];
  offset?: readonly number[];
  expectsMismatch: boolean;
}

export interface Test extends Settings {
  name: string;
  kernelName: string;
  readonly inputs: readonly Argument[];
  readonly outputs: readonly Argument[];
}

export interface Config {
  source?: string;
  /** Relative to the file. */
  sourceFile?: string;
  buildOptions: string;
  expectsBuildFailure: boolean;
  /** The version times ten: 12 is OpenCL C 1.2. */
  minVersion: number;
  maxVersion: number;
  readonly extensions: string[];
  devicePattern?: string;
  platformPattern?: string;
  needsImages: boolean;
}

export interface TestFile extends Readonly<Config> {
  readonly tests: readonly Test[];
}

type Readers = Readonly<Record<string, (value: string) => unknown>>;

export function parseTestFile(name: string, text: string): TestFile {
  const isProgram = name.endsWith(".cl");
  const config: Config = {
    source: isProgram ? text : undefined,
    buildOptions: "",
    expectsBuildFailure: false,
    minVersion: 10,
    maxVersion: Number.POSITIVE_INFINITY,
    extensions: [],
    needsImages: false,
  };
  const [first, ...rest] = isProgram ? readHeaderSections(text) : readSections(text, 1);
  const defaults: Settings = { dimensions: 1, global: [1, 1, 1], local: [1, 1, 1], expectsMismatch: false };
  if (first) {
    if (first.name !== "config") throw new FormatError(`line ${first.line}: [config] must come first`);
    readSection(first, { ...createConfigReaders(config), ...createSettingReaders(defaults) });
  }
  const tests: Test[] = [];
  for (const section of rest) {
    if (section.name === "config") throw new FormatError(`line ${section.line}: there is a second [config]`);
    if (section.name === sourceSection) config.source = section.text.join("\n");
    else tests.push(parseTest(section, defaults));
  }
  if ((config.source === undefined) === (config.sourceFile === undefined)) {
    throw new FormatError("there must be exactly one program: the .cl file, [program source] or program_source_file");
  }
  if (config.expectsBuildFailure && tests.length > 0) throw new FormatError("expect_build_fail allows no [test]");
  return { ...config, tests };
}

function readHeaderSections(text: string): Section[] {
  const start = text.indexOf("/*!");
  if (start < 0) return [];
  const line = text.slice(0, start).split("\n").length;
  const end = text.indexOf("!*/", start + 3);
  if (end < 0) throw new FormatError(`line ${line}: the header has no closing '!*/'`);
  return readSections(text.slice(start + 3, end), line);
}

function parseTest(section: Section, defaults: Settings): Test {
  const settings = { ...defaults, name: `the test at line ${section.line}` };
  const inputs: Argument[] = [];
  const outputs: Argument[] = [];
  readSection(section, {
    ...createSettingReaders(settings),
    arg_in: (value) => addArgument(parseArgument(value, "in"), inputs, outputs),
    arg_out: (value) => addArgument(parseArgument(value, "out"), outputs, inputs),
  });
  const { kernelName, dimensions, global, local, offset } = settings;
  if (!kernelName) throw new FormatError(`line ${section.line}: the test has no kernel_name`);
  return {
    ...settings,
    kernelName,
    global: global.slice(0, dimensions),
    local: local?.slice(0, dimensions),
    offset: offset?.slice(0, dimensions),
    inputs,
    outputs,
  };
}

function addArgument(argument: Argument, list: Argument[], opposite: readonly Argument[]): void {
  const { index } = argument;
  if (list.some((other) => other.index === index)) throw new FormatError(`argument ${index} is given twice`);
  const counterpart = opposite.find((other) => other.index === index);
  if (
    counterpart &&
    !(counterpart.kind === "buffer" && argument.kind === "buffer" && counterpart.bytes.length === argument.bytes.length)
  ) {
    throw new FormatError(`argument ${index} goes in and out, so both must be buffers of one size`);
  }
  list.push(argument);
}

function readSection({ name, entries }: Section, readers: Readers): void {
  for (const entry of entries) {
    const read = Object.hasOwn(readers, entry.key) ? readers[entry.key] : undefined;
    if (!read) throw new FormatError(`line ${entry.line}: '${entry.key}' is not a key of [${name}]`);
    readEntry(entry, read);
  }
}

function createConfigReaders(config: Config): Readers {
  const addExtensions = (value: string): number => config.extensions.push(...(value.match(/\S+/g) ?? []));
  return {
    program_source_file: (value) => (config.sourceFile = value),
    build_options: (value) => (config.buildOptions = value),
    expect_build_fail: (value) => (config.expectsBuildFailure = parseBoolean(value)),
    clc_version_min: (value) => (config.minVersion = parseCount(value)),
    clc_version_max: (value) => (config.maxVersion = parseCount(value)),
    require_device_extensions: addExtensions,
    require_platform_extensions: addExtensions,
    device_regex: (value) => (config.devicePattern = value),
    platform_regex: (value) => (config.platformPattern = value),
    need_image_support: (value) => (config.needsImages = parseBoolean(value)),
  };
}

function createSettingReaders(settings: Settings): Readers {
  return {
    name: (value) => (settings.name = value),
    kernel_name: (value) => (settings.kernelName = value),
    dimensions: (value) => (settings.dimensions = parseCount(value)),
    global_size: (value) => (settings.global = parseSizes(value)),
    local_size: (value) => (settings.local = parseOptionalSizes(value)),
    global_offset: (value) => (settings.offset = parseOptionalSizes(value)),
    expect_test_fail: (value) => (settings.expectsMismatch = parseBoolean(value)),
  };
}

function parseSizes(value: string): number[] {
  const sizes = value.split(/\s+/).map(parseCount);
  if (sizes.length < 3) throw new FormatError(`expected three sizes, but found ${sizes.length}`);
  return sizes;
}

function parseOptionalSizes(value: string): number[] | undefined {
  return value.toLowerCase() === "null" ? undefined : parseSizes(value);
}
