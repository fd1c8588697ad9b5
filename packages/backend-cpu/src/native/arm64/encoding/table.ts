/** The ARMv8.0-A instructions that the backend uses, by opcode and shape. */
import { createEncoding, type Encoding, type Shape } from "./encoding.ts";

type Forms = Partial<Record<Shape, Encoding>>;

/** The bits that select each shape that an instruction has. */
type ShapeBits = Partial<Record<Shape, number>>;

/**
 * The width of each shape, and what it substitutes in an instruction's syntax:
 * `R` is a register prefix, `G` the general-purpose prefix that holds one element, `E` the element, `T` the
 * arrangement, `H` its lower half, `W` the arrangement with elements twice as wide, and `S` a load's or store's suffix.
 */
const shapes: Record<Shape, readonly [width: number, substitutions: Record<string, string>]> = {
  ub: [8, { R: "w", S: "b" }],
  uh: [16, { R: "w", S: "h" }],
  w: [32, { R: "w" }],
  x: [64, { R: "x" }],
  b: [8, { R: "b" }],
  h: [16, { R: "h" }],
  s: [32, { R: "s", G: "w" }],
  d: [64, { R: "d", G: "x" }],
  q: [128, { R: "q" }],
  "16b": [8, { G: "w", E: "b", T: "16b", H: "8b", W: "8h" }],
  "8h": [16, { G: "w", E: "h", T: "8h", H: "4h", W: "4s" }],
  "4s": [32, { G: "w", E: "s", T: "4s", H: "2s", W: "2d" }],
  "2d": [64, { G: "x", E: "d", T: "2d" }],
};

function defineForms(syntax: string, bits: number, shapeBits: ShapeBits): Forms {
  const entries = Object.entries(shapeBits).map(([shape, selector]) => {
    const [width, substitutions] = shapes[shape as Shape];
    const expanded = syntax.replace(/\{\w+\}|[A-Z]/g, (token) =>
      token[0] === "{" ? token : (substitutions[token] ?? ""),
    );
    return [shape, createEncoding(expanded, bits | selector, width)];
  });
  return Object.fromEntries(entries);
}

const general = { w: 0, x: 1 << 31 };
const bitfield = { w: 0, x: (1 << 31) | (1 << 22) };
const exclusive = { w: 0, x: 1 << 30 };
const scalarFloat = { s: 0, d: 1 << 22 };
const floatLanes = { "4s": 0, "2d": 1 << 22 };
const byteLanes = { "16b": 0 };
const narrowFloatLanes = { "8h": 0, "4s": 1 << 22 };
const narrowLanes = { "16b": 0, "8h": 1 << 22, "4s": 2 << 22 };
const allLanes = { ...narrowLanes, "2d": 3 << 22 };
/** An immediate field of these instructions encodes the element size. */
const impliedNarrowLanes = { "16b": 0, "8h": 0, "4s": 0 };
const impliedLanes = { ...impliedNarrowLanes, "2d": 0 };
const memoryLanes = { "16b": 0, "8h": 0x4000, "4s": 0x8000, "2d": 0x8400 };
const generalAccesses = { ub: 0, uh: 1 << 30, w: 2 << 30, x: 3 << 30 };
const accesses = { ...generalAccesses, b: 0x04000000, h: 0x44000000, s: 0x84000000, d: 0xc4000000, q: 0x04800000 };
const pairs = { x: 0x80000000, d: 0x44000000 };

const defineScalar = (mnemonic: string, bits: number, shapeBits: ShapeBits, fieldNames: string): Forms =>
  defineForms(`${mnemonic} ${[...fieldNames].map((name) => `R{${name}}`).join(", ")}`, bits, shapeBits);

const defineUnary = (mnemonic: string, bits: number, lanes: ShapeBits, suffix = ""): Forms =>
  defineForms(`${mnemonic} v{d}.T, v{n}.T${suffix}`, bits, lanes);

const defineBinary = (mnemonic: string, bits: number, lanes: ShapeBits): Forms =>
  defineUnary(mnemonic, bits, lanes, ", v{m}.T");

const defineFloatUnary = (mnemonic: string, scalarBits: number, vectorBits: number): Forms => ({
  ...defineScalar(mnemonic, scalarBits, scalarFloat, "dn"),
  ...defineUnary(mnemonic, vectorBits, floatLanes),
});

const defineFloatBinary = (mnemonic: string, scalarBits: number, vectorBits: number): Forms => ({
  ...defineScalar(mnemonic, scalarBits, scalarFloat, "dnm"),
  ...defineBinary(mnemonic, vectorBits, floatLanes),
});

const defineShifted = (mnemonic: string, bits: number, shiftField: string): Forms =>
  defineForms(`${mnemonic} R{d}, R{n}, R{m}, {${shiftField}} #{imms}`, bits, general);

const defineLogicalImmediate = (mnemonic: string, bits: number): Forms =>
  defineForms(`${mnemonic} R{dOrSp}, R{n}, #{bitmask}`, bits, general);

const defineMoveWide = (mnemonic: string, bits: number): Forms =>
  defineForms(`${mnemonic} R{d}, #{halfword}, lsl #{halfwordShift}`, bits, general);

const defineByElement = (mnemonic: string, bits: number): Forms =>
  defineUnary(mnemonic, bits, floatLanes, ", v{m}.E[{factorLane}]");

const defineShiftedByte = (mnemonic: string, bits: number): Forms =>
  defineForms(`${mnemonic} v{d}.T, #{byte}, lsl #{byteShift}`, bits, { "8h": 0x8000, "4s": 0 });

const defineFixed = (syntax: string, bits: number): Forms => defineForms(syntax, bits, { x: 0 });

export const encodingTable: Readonly<Record<string, Forms>> = {
  // General-purpose registers only.
  addShifted: defineShifted("add", 0x0b000000, "arithmeticShift"),
  subShifted: defineShifted("sub", 0x4b000000, "arithmeticShift"),
  andShifted: defineShifted("and", 0x0a000000, "logicalShift"),
  orrShifted: defineShifted("orr", 0x2a000000, "logicalShift"),
  eorShifted: defineShifted("eor", 0x4a000000, "logicalShift"),
  addExtended: defineFixed("add x{dOrSp}, x{nOrSp}, w{m}, uxtw", 0x8b204000),
  addImmediate: defineForms("add R{dOrSp}, R{nOrSp}, #{arithmeticImmediate}", 0x11000000, general),
  subImmediate: defineForms("sub R{dOrSp}, R{nOrSp}, #{arithmeticImmediate}", 0x51000000, general),
  andImmediate: defineLogicalImmediate("and", 0x12000000),
  orrImmediate: defineLogicalImmediate("orr", 0x32000000),
  eorImmediate: defineLogicalImmediate("eor", 0x52000000),
  cmp: defineScalar("cmp", 0x6b00001f, general, "nm"),
  tst: defineScalar("tst", 0x6a00001f, general, "nm"),
  cmpImmediate: defineForms("cmp R{nOrSp}, #{arithmeticImmediate}", 0x7100001f, general),
  cmnImmediate: defineForms("cmn R{nOrSp}, #{arithmeticImmediate}", 0x3100001f, general),
  tstImmediate: defineForms("tst R{n}, #{bitmask}", 0x7200001f, general),
  csel: defineForms("csel R{d}, R{n}, R{m}, {condition}", 0x1a800000, general),
  /** `cset` of the negated condition. */
  csinc: defineForms("csinc R{d}, Rzr, Rzr, {condition}", 0x1a9f07e0, general),
  movz: defineMoveWide("movz", 0x52800000),
  movn: defineMoveWide("movn", 0x12800000),
  movk: defineMoveWide("movk", 0x72800000),
  movBitmask: defineForms("orr R{dOrSp}, Rzr, #{bitmask}", 0x320003e0, general),
  madd: defineScalar("madd", 0x1b000000, general, "dnma"),
  msub: defineScalar("msub", 0x1b008000, general, "dnma"),
  sdiv: defineScalar("sdiv", 0x1ac00c00, general, "dnm"),
  udiv: defineScalar("udiv", 0x1ac00800, general, "dnm"),
  lslv: defineScalar("lslv", 0x1ac02000, general, "dnm"),
  lsrv: defineScalar("lsrv", 0x1ac02400, general, "dnm"),
  asrv: defineScalar("asrv", 0x1ac02800, general, "dnm"),
  rorv: defineScalar("rorv", 0x1ac02c00, general, "dnm"),
  sbfm: defineForms("sbfm R{d}, R{n}, #{immr}, #{imms}", 0x13000000, bitfield),
  ubfm: defineForms("ubfm R{d}, R{n}, #{immr}, #{imms}", 0x53000000, bitfield),
  extr: defineForms("extr R{d}, R{n}, R{m}, #{imms}", 0x13800000, bitfield),

  // Control flow.
  b: defineFixed("b #{offset26}", 0x14000000),
  bCondition: defineFixed("b.{branchCondition} #{offset19}", 0x54000000),
  cbz: defineForms("cbz R{d}, #{offset19}", 0x34000000, general),
  cbnz: defineForms("cbnz R{d}, #{offset19}", 0x35000000, general),
  tbz: defineForms("tbz R{d}, #{testedBit}, #{offset14}", 0x36000000, { w: 0, x: 0 }),
  tbnz: defineForms("tbnz R{d}, #{testedBit}, #{offset14}", 0x37000000, { w: 0, x: 0 }),
  adr: defineFixed("adr x{d}, #{offset19}", 0x10000000),
  nop: defineFixed("nop", 0xd503201f),
  ret: defineFixed("ret", 0xd65f03c0),

  // Memory.
  ldr: defineForms("ldrS R{d}, [x{nOrSp}, #{scaledOffset}]", 0x39400000, accesses),
  str: defineForms("strS R{d}, [x{nOrSp}, #{scaledOffset}]", 0x39000000, accesses),
  ldur: defineForms("ldurS R{d}, [x{nOrSp}, #{unscaledOffset}]", 0x38400000, accesses),
  stur: defineForms("sturS R{d}, [x{nOrSp}, #{unscaledOffset}]", 0x38000000, accesses),
  ldrIndexed: defineForms("ldrS R{d}, [x{nOrSp}, x{m}]", 0x38606800, accesses),
  strIndexed: defineForms("strS R{d}, [x{nOrSp}, x{m}]", 0x38206800, accesses),
  ldrLiteral: defineForms("ldr R{d}, #{offset19}", 0x1c000000, { s: 0, d: 1 << 30, q: 2 << 30 }),
  ldp: defineForms("ldp R{d}, R{a}, [x{nOrSp}, #{pairOffset}]", 0x29400000, pairs),
  stp: defineForms("stp R{d}, R{a}, [x{nOrSp}, #{pairOffset}]", 0x29000000, pairs),
  ld1r: defineForms("ld1r { v{d}.T }, [x{nOrSp}]", 0x4d40c000, { "16b": 0, "8h": 0x400, "4s": 0x800, "2d": 0xc00 }),
  ld1Lane: defineForms("ld1 { v{d}.E }[{memoryLane}], [x{nOrSp}]", 0x0d400000, memoryLanes),
  st1Lane: defineForms("st1 { v{d}.E }[{memoryLane}], [x{nOrSp}]", 0x0d000000, memoryLanes),
  ldar: defineForms("ldar R{d}, [x{nOrSp}]", 0x88dffc00, exclusive),
  ldaxr: defineForms("ldaxr R{d}, [x{nOrSp}]", 0x885ffc00, exclusive),
  stlxr: defineForms("stlxr w{m}, R{d}, [x{nOrSp}]", 0x8800fc00, exclusive),
  dmb: defineFixed("dmb ish", 0xd5033bbf),

  // Integers, in general-purpose or vector registers.
  mov: defineScalar("mov", 0x2a0003e0, general, "dm"),
  add: { ...defineScalar("add", 0x0b000000, general, "dnm"), ...defineBinary("add", 0x4e208400, allLanes) },
  sub: { ...defineScalar("sub", 0x4b000000, general, "dnm"), ...defineBinary("sub", 0x6e208400, allLanes) },
  mul: { ...defineScalar("mul", 0x1b007c00, general, "dnm"), ...defineBinary("mul", 0x4e209c00, narrowLanes) },
  neg: { ...defineScalar("neg", 0x4b0003e0, general, "dm"), ...defineUnary("neg", 0x6e20b800, allLanes) },
  and: { ...defineScalar("and", 0x0a000000, general, "dnm"), ...defineBinary("and", 0x4e201c00, byteLanes) },
  bic: { ...defineScalar("bic", 0x0a200000, general, "dnm"), ...defineBinary("bic", 0x4e601c00, byteLanes) },
  orr: { ...defineScalar("orr", 0x2a000000, general, "dnm"), ...defineBinary("orr", 0x4ea01c00, byteLanes) },
  orn: { ...defineScalar("orn", 0x2a200000, general, "dnm"), ...defineBinary("orn", 0x4ee01c00, byteLanes) },
  eor: { ...defineScalar("eor", 0x4a000000, general, "dnm"), ...defineBinary("eor", 0x6e201c00, byteLanes) },
  mvn: { ...defineScalar("mvn", 0x2a2003e0, general, "dm"), ...defineUnary("mvn", 0x6e205800, byteLanes) },
  clz: { ...defineScalar("clz", 0x5ac01000, general, "dn"), ...defineUnary("clz", 0x6e204800, narrowLanes) },
  rbit: { ...defineScalar("rbit", 0x5ac00000, general, "dn"), ...defineUnary("rbit", 0x6e605800, byteLanes) },
  mla: defineBinary("mla", 0x4e209400, narrowLanes),
  mls: defineBinary("mls", 0x6e209400, narrowLanes),
  smin: defineBinary("smin", 0x4e206c00, narrowLanes),
  smax: defineBinary("smax", 0x4e206400, narrowLanes),
  umin: defineBinary("umin", 0x6e206c00, narrowLanes),
  umax: defineBinary("umax", 0x6e206400, narrowLanes),
  cnt: defineUnary("cnt", 0x4e205800, byteLanes),
  bsl: defineBinary("bsl", 0x6e601c00, byteLanes),
  bit: defineBinary("bit", 0x6ea01c00, byteLanes),
  bif: defineBinary("bif", 0x6ee01c00, byteLanes),
  cmeq: defineBinary("cmeq", 0x6e208c00, allLanes),
  cmgt: defineBinary("cmgt", 0x4e203400, allLanes),
  cmge: defineBinary("cmge", 0x4e203c00, allLanes),
  cmhi: defineBinary("cmhi", 0x6e203400, allLanes),
  cmhs: defineBinary("cmhs", 0x6e203c00, allLanes),
  cmtst: defineBinary("cmtst", 0x4e208c00, allLanes),
  sshl: defineBinary("sshl", 0x4e204400, allLanes),
  ushl: defineBinary("ushl", 0x6e204400, allLanes),
  shl: defineUnary("shl", 0x4f005400, impliedLanes, ", #{leftShift}"),
  sshr: defineUnary("sshr", 0x4f000400, impliedLanes, ", #{rightShift}"),
  ushr: defineUnary("ushr", 0x6f000400, impliedLanes, ", #{rightShift}"),
  ssra: defineUnary("ssra", 0x4f001400, impliedLanes, ", #{rightShift}"),
  usra: defineUnary("usra", 0x6f001400, impliedLanes, ", #{rightShift}"),
  sri: defineUnary("sri", 0x6f004400, impliedLanes, ", #{rightShift}"),
  addv: defineForms("addv E{d}, v{n}.T", 0x4e31b800, narrowLanes),
  addp: defineBinary("addp", 0x4e20bc00, allLanes),
  umaxp: defineBinary("umaxp", 0x6e20a400, narrowLanes),
  uminp: defineBinary("uminp", 0x6e20ac00, narrowLanes),

  // Widening and narrowing, by the shape of the narrow side.
  smull: defineForms("smull v{d}.W, v{n}.H, v{m}.H", 0x0e20c000, narrowLanes),
  umull: defineForms("umull v{d}.W, v{n}.H, v{m}.H", 0x2e20c000, narrowLanes),
  smull2: defineForms("smull2 v{d}.W, v{n}.T, v{m}.T", 0x4e20c000, narrowLanes),
  umull2: defineForms("umull2 v{d}.W, v{n}.T, v{m}.T", 0x6e20c000, narrowLanes),
  umlal: defineForms("umlal v{d}.W, v{n}.H, v{m}.H", 0x2e208000, narrowLanes),
  sshll: defineForms("sshll v{d}.W, v{n}.H, #{leftShift}", 0x0f00a400, impliedNarrowLanes),
  ushll: defineForms("ushll v{d}.W, v{n}.H, #{leftShift}", 0x2f00a400, impliedNarrowLanes),
  sshll2: defineForms("sshll2 v{d}.W, v{n}.T, #{leftShift}", 0x4f00a400, impliedNarrowLanes),
  ushll2: defineForms("ushll2 v{d}.W, v{n}.T, #{leftShift}", 0x6f00a400, impliedNarrowLanes),
  uaddlp: defineForms("uaddlp v{d}.W, v{n}.T", 0x6e202800, narrowLanes),
  xtn: defineForms("xtn v{d}.H, v{n}.W", 0x0e212800, narrowLanes),
  sqxtn: defineForms("sqxtn v{d}.H, v{n}.W", 0x0e214800, narrowLanes),
  uqxtn: defineForms("uqxtn v{d}.H, v{n}.W", 0x2e214800, narrowLanes),
  fcvtl: defineForms("fcvtl v{d}.W, v{n}.H", 0x0e217800, narrowFloatLanes),
  fcvtl2: defineForms("fcvtl2 v{d}.W, v{n}.T", 0x4e217800, narrowFloatLanes),
  fcvtn: defineForms("fcvtn v{d}.H, v{n}.W", 0x0e216800, narrowFloatLanes),

  // Floating point.
  fadd: defineFloatBinary("fadd", 0x1e202800, 0x4e20d400),
  fsub: defineFloatBinary("fsub", 0x1e203800, 0x4ea0d400),
  fmul: defineFloatBinary("fmul", 0x1e200800, 0x6e20dc00),
  fdiv: defineFloatBinary("fdiv", 0x1e201800, 0x6e20fc00),
  fabs: defineFloatUnary("fabs", 0x1e20c000, 0x4ea0f800),
  fneg: defineFloatUnary("fneg", 0x1e214000, 0x6ea0f800),
  fsqrt: defineFloatUnary("fsqrt", 0x1e21c000, 0x6ea1f800),
  frintn: defineFloatUnary("frintn", 0x1e244000, 0x4e218800),
  frintp: defineFloatUnary("frintp", 0x1e24c000, 0x4ea18800),
  frintm: defineFloatUnary("frintm", 0x1e254000, 0x4e219800),
  frintz: defineFloatUnary("frintz", 0x1e25c000, 0x4ea19800),
  fmadd: defineScalar("fmadd", 0x1f000000, scalarFloat, "dnma"),
  fmsub: defineScalar("fmsub", 0x1f008000, scalarFloat, "dnma"),
  fmla: defineBinary("fmla", 0x4e20cc00, floatLanes),
  fmls: defineBinary("fmls", 0x4ea0cc00, floatLanes),
  fmulElement: defineByElement("fmul", 0x4f809000),
  fmlaElement: defineByElement("fmla", 0x4f801000),
  fmlsElement: defineByElement("fmls", 0x4f805000),
  fcmp: defineScalar("fcmp", 0x1e202000, scalarFloat, "nm"),
  fcsel: defineForms("fcsel R{d}, R{n}, R{m}, {condition}", 0x1e200c00, scalarFloat),
  fcmeq: defineBinary("fcmeq", 0x4e20e400, floatLanes),
  fcmge: defineBinary("fcmge", 0x6e20e400, floatLanes),
  fcmgt: defineBinary("fcmgt", 0x6ea0e400, floatLanes),
  /** By the shape of its result. */
  fcvt: {
    ...defineForms("fcvt s{d}, d{n}", 0x1e624000, { s: 0 }),
    ...defineForms("fcvt d{d}, s{n}", 0x1e22c000, { d: 0 }),
  },
  fcvtFromHalf: defineForms("fcvt s{d}, h{n}", 0x1ee24000, { s: 0 }),
  fcvtToHalf: defineForms("fcvt h{d}, s{n}", 0x1e23c000, { s: 0 }),
  scvtf: defineUnary("scvtf", 0x4e21d800, floatLanes),
  ucvtf: defineUnary("ucvtf", 0x6e21d800, floatLanes),
  fcvtzs: defineUnary("fcvtzs", 0x4ea1b800, floatLanes),
  fcvtzu: defineUnary("fcvtzu", 0x6ea1b800, floatLanes),
  scvtfW: defineForms("scvtf R{d}, w{n}", 0x1e220000, scalarFloat),
  scvtfX: defineForms("scvtf R{d}, x{n}", 0x9e220000, scalarFloat),
  ucvtfW: defineForms("ucvtf R{d}, w{n}", 0x1e230000, scalarFloat),
  ucvtfX: defineForms("ucvtf R{d}, x{n}", 0x9e230000, scalarFloat),
  fcvtzsW: defineForms("fcvtzs w{d}, R{n}", 0x1e380000, scalarFloat),
  fcvtzsX: defineForms("fcvtzs x{d}, R{n}", 0x9e380000, scalarFloat),
  fcvtzuW: defineForms("fcvtzu w{d}, R{n}", 0x1e390000, scalarFloat),
  fcvtzuX: defineForms("fcvtzu x{d}, R{n}", 0x9e390000, scalarFloat),

  // Moves between lanes and register classes, and vector immediates.
  fmovToGeneral: defineForms("fmov G{d}, R{n}", 0x1e260000, { s: 0, d: bitfield.x }),
  fmovFromGeneral: defineForms("fmov R{d}, G{n}", 0x1e270000, { s: 0, d: bitfield.x }),
  umov: defineForms("umov G{d}, v{n}.E[{lane}]", 0x0e003c00, { ...impliedNarrowLanes, "2d": 1 << 30 }),
  dupGeneral: defineForms("dup v{d}.T, G{n}", 0x4e000c00, {
    "16b": 1 << 16,
    "8h": 2 << 16,
    "4s": 4 << 16,
    "2d": 8 << 16,
  }),
  dupElement: defineForms("dup v{d}.T, v{n}.E[{lane}]", 0x4e000400, impliedLanes),
  insGeneral: defineForms("ins v{d}.E[{lane}], G{n}", 0x4e001c00, impliedLanes),
  insElement: defineForms("ins v{d}.E[{lane}], v{n}.E[{sourceLane}]", 0x6e000400, impliedLanes),
  zip1: defineBinary("zip1", 0x4e003800, allLanes),
  zip2: defineBinary("zip2", 0x4e007800, allLanes),
  uzp1: defineBinary("uzp1", 0x4e001800, allLanes),
  uzp2: defineBinary("uzp2", 0x4e005800, allLanes),
  trn1: defineBinary("trn1", 0x4e002800, allLanes),
  trn2: defineBinary("trn2", 0x4e006800, allLanes),
  ext: defineUnary("ext", 0x6e000000, byteLanes, ", v{m}.T, #{sourceLane}"),
  rev16: defineUnary("rev16", 0x4e201800, byteLanes),
  rev32: defineUnary("rev32", 0x6e200800, { "16b": 0, "8h": 1 << 22 }),
  rev64: defineUnary("rev64", 0x4e200800, narrowLanes),
  tbl: defineForms("tbl v{d}.T, { v{n}.T }, v{m}.T", 0x4e000000, byteLanes),
  tbx: defineForms("tbx v{d}.T, { v{n}.T }, v{m}.T", 0x4e001000, byteLanes),
  movi: {
    ...defineForms("movi v{d}.T, #{byte}", 0x4f00e400, byteLanes),
    ...defineShiftedByte("movi", 0x4f000400),
    ...defineForms("movi v{d}.T, #{byteMask}", 0x6f00e400, { "2d": 0 }),
  },
  mvni: defineShiftedByte("mvni", 0x6f000400),
  fmovImmediate: defineForms("fmov v{d}.T, #{floatImmediate}", 0x4f00f400, { "4s": 0, "2d": 1 << 29 }),
};

export function getEncoding(opcode: string, shape: Shape): Encoding {
  const encoding = encodingTable[opcode]?.[shape];
  if (!encoding) throw new Error(`Internal error: the A64 encoding table has no ${opcode} of shape ${shape}`);
  return encoding;
}
