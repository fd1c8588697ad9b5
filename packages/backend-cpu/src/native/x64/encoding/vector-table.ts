/** Instructions on vector registers. Where the VEX and EVEX mnemonics differ, the entry has the EVEX one. */
import { type Encoding, type EncodingOptions, parseEncoding } from "./notation.ts";

const unary = "reg:V rm:V";
const binary = "reg:V vvvv:V rm:V";
const toMask = "reg:K vvvv:V rm:V";
const broadcast: EncodingOptions = { canBroadcast: true };
const only128: EncodingOptions = { sizes: [16] };
const only256: EncodingOptions = { sizes: [32] };
const only512: EncodingOptions = { sizes: [64] };
const crossLane: EncodingOptions = { sizes: [32, 64] };

/** Entries that differ only in their name and opcode byte. */
function defineGroup(
  form: string,
  operands: string,
  bytes: Readonly<Record<string, string>>,
  options?: EncodingOptions,
): Encoding[] {
  return Object.entries(bytes).map(([name, byte]) => parseEncoding(name, `${form} ${byte}`, operands, options));
}

export function createVectorEncodings(): Encoding[] {
  return [
    ...createMoves(),
    ...createFloatArithmetic(),
    ...createIntegerArithmetic(),
    ...createShifts(),
    ...createComparisons(),
    ...createConversions(),
    ...createShuffles(),
  ];
}

// biome-ignore format: a table
const createMoves = (): Encoding[] => [
  ...defineGroup("AVX.NP.0F.W0", unary, { vmovups: "10" }),
  ...defineGroup("AVX.NP.0F.W0", "memory:V reg:V", { vmovupsStore: "11" }),
  ...defineGroup("AVX.66.0F.W01", "memory:V reg:V", { vmovupdStore: "11" }),
  ...defineGroup("EVEX.F2.0F.W0", "memory:V reg:V", { vmovdqu8Store: "7F" }),
  ...defineGroup("EVEX.F2.0F.W1", "memory:V reg:V", { vmovdqu16Store: "7F" }),
  ...defineGroup("AVX.66.0F.W0", "reg:X rm:D", { vmovd: "6E" }, only128),
  ...defineGroup("AVX.66.0F.W0", "rm:D reg:X", { vmovdStore: "7E" }, only128),
  ...defineGroup("AVX.66.0F.W1", "reg:X rm:L", { vmovq: "6E" }, only128),
  ...defineGroup("AVX.66.0F.W1", "rm:L reg:X", { vmovqStore: "7E" }, only128),
  ...defineGroup("VEX.66.0F38.W0", "memory:V vvvv:V reg:V", { vpmaskmovd: "8E" }),
  ...defineGroup("VEX.66.0F38.W1", "memory:V vvvv:V reg:V", { vpmaskmovq: "8E" }),
  ...defineGroup("AVX.66.0F38.W0", "reg:V rm:X/1", { vpbroadcastb: "78" }),
  ...defineGroup("AVX.66.0F38.W0", "reg:V rm:X/2", { vpbroadcastw: "79" }),
  ...defineGroup("AVX.66.0F38.W0", "reg:V rm:X/4", { vpbroadcastd: "58" }),
  ...defineGroup("AVX.66.0F38.W01", "reg:V rm:X/8", { vpbroadcastq: "59" }),
  ...defineGroup("AVX.66.0F38.W0", "reg:V memory:X", { vbroadcasti32x4: "5A" }, crossLane),
  ...defineGroup("EVEX.66.0F38.W0", "reg:V rmRegister:D", {
    vpbroadcastbGeneral: "7A", vpbroadcastwGeneral: "7B", vpbroadcastdGeneral: "7C",
  }),
  ...defineGroup("EVEX.66.0F38.W1", "reg:V rmRegister:L", { vpbroadcastqGeneral: "7C" }),
  ...defineGroup("VEX.66.0F38.W0", "reg:V vsib:V/4 vvvv:V", { vpgatherddVex: "90" }),
  ...defineGroup("VEX.66.0F38.W1", "reg:V vsib:H/8 vvvv:V", { vpgatherdqVex: "90" }),
  ...defineGroup("EVEX.66.0F38.W0", "reg:V vsib:V/4", { vpgatherdd: "90" }),
  ...defineGroup("EVEX.66.0F38.W1", "reg:V vsib:H/8", { vpgatherdq: "90" }),
  ...defineGroup("EVEX.66.0F38.W0", "vsib:V/4 reg:V", { vpscatterdd: "A0" }),
  ...defineGroup("EVEX.66.0F38.W1", "vsib:H/8 reg:V", { vpscatterdq: "A0" }),
  ...defineGroup("VEX.NP.0F.W0", "", { vzeroupper: "77" }, only128),
];

function createFloatArithmetic(): Encoding[] {
  const arithmetic = { vadd: "58", vmul: "59", vsub: "5C", vmin: "5D", vdiv: "5E", vmax: "5F" };
  const logic = { vand: "54", vandn: "55", vor: "56", vxor: "57" };
  const addSuffix = (bytes: Record<string, string>, suffix: string): Record<string, string> =>
    Object.fromEntries(Object.entries(bytes).map(([name, byte]) => [`${name}${suffix}`, byte]));
  const getFusedBytes = (offset: number): Record<string, string> =>
    Object.fromEntries(
      ["vfmadd", "vfmsub", "vfnmadd", "vfnmsub"].flatMap((name, kind) =>
        ["132", "213", "231"].map((order, row) => [
          `${name}${order}`,
          (0x98 + 16 * row + 2 * kind + offset).toString(16),
        ]),
      ),
    );
  return [
    { suffix: "s", size: 4, packed: "AVX.NP.0F.W0", scalar: "AVX.F3.0F.W0", width: "W0", round: ["08", "0A"] },
    { suffix: "d", size: 8, packed: "AVX.66.0F.W01", scalar: "AVX.F2.0F.W01", width: "W1", round: ["09", "0B"] },
  ].flatMap(({ suffix, size, packed, scalar, width, round }) => {
    const scalarOperands = `reg:X vvvv:X rm:X/${size}`;
    const rounding = `AVX.66.0F3A.${size === 4 ? "W0" : "W01"}`;
    return [
      ...defineGroup(packed, binary, addSuffix({ ...arithmetic, ...logic }, `p${suffix}`), broadcast),
      ...defineGroup(scalar, scalarOperands, addSuffix({ ...arithmetic, vsqrt: "51" }, `s${suffix}`), only128),
      ...defineGroup(`AVX.66.0F38.${width}`, binary, addSuffix(getFusedBytes(0), `p${suffix}`), broadcast),
      ...defineGroup(`AVX.66.0F38.${width}`, scalarOperands, addSuffix(getFusedBytes(1), `s${suffix}`), only128),
      parseEncoding(`vsqrtp${suffix}`, `${packed} 51`, unary, broadcast),
      parseEncoding(`vrndscalep${suffix}`, `${rounding} ${round[0]}`, `${unary} imm8`, broadcast),
      parseEncoding(`vrndscales${suffix}`, `${rounding} ${round[1]}`, `${scalarOperands} imm8`, only128),
      parseEncoding(`vucomis${suffix}`, `${packed} 2E`, `reg:X rm:X/${size}`, only128),
    ];
  });
}

// biome-ignore format: a table
const createIntegerArithmetic = (): Encoding[] => [
  ...defineGroup("AVX.66.0F.W0", binary, { vpaddb: "FC", vpaddw: "FD", vpsubb: "F8", vpsubw: "F9", vpmullw: "D5" }),
  ...defineGroup("AVX.66.0F.W0", binary, { vpminub: "DA", vpmaxub: "DE", vpminsw: "EA", vpmaxsw: "EE" }),
  ...defineGroup("AVX.66.0F.W0", binary, { vpmaddwd: "F5", vpsadbw: "F6", vpsubusw: "D9" }),
  ...defineGroup("AVX.66.0F38.W0", binary, { vpminsb: "38", vpmaxsb: "3C", vpminuw: "3A", vpmaxuw: "3E", vpmaddubsw: "04" }),
  ...defineGroup("AVX.66.0F.W0", binary, {
    vpaddd: "FE", vpsubd: "FA", vpandd: "DB", vpandnd: "DF", vpord: "EB", vpxord: "EF",
  }, broadcast),
  ...defineGroup("AVX.66.0F.W01", binary, {
    vpaddq: "D4", vpsubq: "FB", vpandq: "DB", vpandnq: "DF", vporq: "EB", vpxorq: "EF", vpmuludq: "F4",
  }, broadcast),
  ...defineGroup("AVX.66.0F38.W0", binary, { vpminsd: "39", vpminud: "3B", vpmaxsd: "3D", vpmaxud: "3F", vpmulld: "40" }, broadcast),
  ...defineGroup("AVX.66.0F38.W01", binary, { vpmuldq: "28" }, broadcast),
  ...defineGroup("EVEX.66.0F38.W1", binary, { vpminsq: "39", vpminuq: "3B", vpmaxsq: "3D", vpmaxuq: "3F", vpmullq: "40" }, broadcast),
  ...defineGroup("AVX.66.0F38.W0", unary, { vpabsb: "1C", vpabsw: "1D" }),
  ...defineGroup("AVX.66.0F38.W0", unary, { vpabsd: "1E" }, broadcast),
  ...defineGroup("EVEX.66.0F38.W0", unary, { vplzcntd: "44" }, broadcast),
  ...defineGroup("EVEX.66.0F38.W1", unary, { vplzcntq: "44", vpabsq: "1F" }, broadcast),
  ...defineGroup("EVEX.66.0F3A.W0", `${binary} imm8`, { vpternlogd: "25" }, broadcast),
  ...defineGroup("EVEX.66.0F3A.W1", `${binary} imm8`, { vpternlogq: "25" }, broadcast),
];

const byImmediate = "vvvv:V rmRegister:V imm8";
const byScalar = "reg:V vvvv:V rm:X";

// biome-ignore format: a table
const createShifts = (): Encoding[] => [
  ...defineGroup("AVX.66.0F.W0", byImmediate, { vpsrlwImm: "71/2", vpsrawImm: "71/4", vpsllwImm: "71/6" }),
  ...defineGroup("AVX.66.0F.W0", byImmediate, { vpsrldImm: "72/2", vpsradImm: "72/4", vpslldImm: "72/6" }),
  ...defineGroup("AVX.66.0F.W01", byImmediate, { vpsrlqImm: "73/2", vpsllqImm: "73/6" }),
  ...defineGroup("AVX.66.0F.W0", byImmediate, { vpsrldq: "73/3" }),
  ...defineGroup("EVEX.66.0F.W0", byImmediate, { vproldImm: "72/1" }),
  ...defineGroup("EVEX.66.0F.W1", byImmediate, { vprolqImm: "72/1", vpsraqImm: "72/4" }),
  ...defineGroup("AVX.66.0F.W0", byScalar, { vpsrlw: "D1", vpsraw: "E1", vpsllw: "F1", vpsrld: "D2", vpsrad: "E2", vpslld: "F2" }),
  ...defineGroup("AVX.66.0F.W01", byScalar, { vpsrlq: "D3", vpsllq: "F3" }),
  ...defineGroup("EVEX.66.0F.W1", byScalar, { vpsraq: "E2" }),
  ...defineGroup("AVX.66.0F38.W0", binary, { vpsrlvd: "45", vpsravd: "46", vpsllvd: "47" }, broadcast),
  ...defineGroup("AVX.66.0F38.W1", binary, { vpsrlvq: "45", vpsllvq: "47" }, broadcast),
  ...defineGroup("EVEX.66.0F38.W0", binary, { vprolvd: "15" }, broadcast),
  ...defineGroup("EVEX.66.0F38.W1", binary, { vprolvq: "15", vpsravq: "46" }, broadcast),
];

// biome-ignore format: a table
const createComparisons = (): Encoding[] => [
  ...defineGroup("VEX.66.0F.W0", binary, {
    vpcmpeqb: "74", vpcmpeqw: "75", vpcmpeqd: "76", vpcmpgtb: "64", vpcmpgtw: "65", vpcmpgtd: "66",
  }),
  ...defineGroup("VEX.66.0F38.W0", binary, { vpcmpeqq: "29", vpcmpgtq: "37" }),
  ...defineGroup("VEX.NP.0F.W0", `${binary} imm8`, { vcmppsVex: "C2" }),
  ...defineGroup("VEX.66.0F.W0", `${binary} imm8`, { vcmppdVex: "C2" }),
  ...defineGroup("EVEX.NP.0F.W0", `${toMask} imm8`, { vcmpps: "C2" }, broadcast),
  ...defineGroup("EVEX.66.0F.W1", `${toMask} imm8`, { vcmppd: "C2" }, broadcast),
  ...defineGroup("EVEX.66.0F3A.W0", `${toMask} imm8`, { vpcmpb: "3F", vpcmpub: "3E" }),
  ...defineGroup("EVEX.66.0F3A.W1", `${toMask} imm8`, { vpcmpw: "3F", vpcmpuw: "3E" }),
  ...defineGroup("EVEX.66.0F3A.W0", `${toMask} imm8`, { vpcmpd: "1F", vpcmpud: "1E" }, broadcast),
  ...defineGroup("EVEX.66.0F3A.W1", `${toMask} imm8`, { vpcmpq: "1F", vpcmpuq: "1E" }, broadcast),
  ...defineGroup("EVEX.66.0F38.W0", toMask, { vptestmb: "26" }),
  ...defineGroup("EVEX.66.0F38.W1", toMask, { vptestmw: "26" }),
  ...defineGroup("EVEX.66.0F38.W0", toMask, { vptestmd: "27" }, broadcast),
  ...defineGroup("EVEX.66.0F38.W1", toMask, { vptestmq: "27" }, broadcast),
  ...defineGroup("EVEX.F3.0F38.W0", toMask, { vptestnmb: "26" }),
  ...defineGroup("EVEX.F3.0F38.W1", toMask, { vptestnmw: "26" }),
  ...defineGroup("EVEX.F3.0F38.W0", toMask, { vptestnmd: "27" }, broadcast),
  ...defineGroup("EVEX.F3.0F38.W1", toMask, { vptestnmq: "27" }, broadcast),
  ...defineGroup("VEX.NP.0F.W0", "reg:D rmRegister:V", { vmovmskps: "50" }),
  ...defineGroup("VEX.66.0F.W0", "reg:D rmRegister:V", { vmovmskpd: "50", vpmovmskb: "D7" }),
  ...defineGroup("VEX.66.0F3A.W0", `${binary} is4:V`, { vblendvps: "4A", vblendvpd: "4B", vpblendvb: "4C" }),
  ...defineGroup("EVEX.66.0F38.W0", binary, { vpblendmb: "66" }),
  ...defineGroup("EVEX.66.0F38.W1", binary, { vpblendmw: "66" }),
  ...defineGroup("EVEX.66.0F38.W0", binary, { vpblendmd: "64" }, broadcast),
  ...defineGroup("EVEX.66.0F38.W1", binary, { vpblendmq: "64" }, broadcast),
  ...defineGroup("EVEX.F3.0F38.W0", "reg:V rmRegister:K", { vpmovm2b: "28", vpmovm2d: "38" }),
  ...defineGroup("EVEX.F3.0F38.W1", "reg:V rmRegister:K", { vpmovm2w: "28", vpmovm2q: "38" }),
];

const widening = "reg:V rm:H";
const narrowing = "reg:H rm:V";

// biome-ignore format: a table
const createConversions = (): Encoding[] => [
  ...defineGroup("AVX.66.0F38.W0", widening, {
    vpmovsxbw: "20", vpmovsxwd: "23", vpmovsxdq: "25", vpmovzxbw: "30", vpmovzxwd: "33", vpmovzxdq: "35",
  }),
  ...defineGroup("AVX.66.0F38.W0", "reg:V rm:Q", { vpmovsxbd: "21", vpmovsxwq: "24", vpmovzxbd: "31", vpmovzxwq: "34" }),
  ...defineGroup("AVX.66.0F38.W0", "reg:V rm:O", { vpmovsxbq: "22", vpmovzxbq: "32" }),
  ...defineGroup("EVEX.F3.0F38.W0", "rm:H reg:V", { vpmovwb: "30", vpmovdw: "33", vpmovqd: "35" }),
  ...defineGroup("EVEX.F3.0F38.W0", "rm:Q reg:V", { vpmovdb: "31" }),
  ...defineGroup("AVX.66.0F.W0", binary, { vpacksswb: "63", vpackuswb: "67" }),
  ...defineGroup("AVX.66.0F.W0", binary, { vpackssdw: "6B" }, broadcast),
  ...defineGroup("AVX.66.0F38.W0", binary, { vpackusdw: "2B" }, broadcast),
  ...defineGroup("AVX.NP.0F.W0", unary, { vcvtdq2ps: "5B" }, broadcast),
  ...defineGroup("AVX.F3.0F.W0", unary, { vcvttps2dq: "5B" }, broadcast),
  ...defineGroup("AVX.F3.0F.W0", widening, { vcvtdq2pd: "E6" }, broadcast),
  ...defineGroup("AVX.NP.0F.W0", widening, { vcvtps2pd: "5A" }, broadcast),
  ...defineGroup("AVX.66.0F38.W0", widening, { vcvtph2ps: "13" }),
  ...defineGroup("AVX.66.0F3A.W0", "rm:H reg:V imm8", { vcvtps2ph: "1D" }),
  ...defineGroup("AVX.66.0F.W01", narrowing, { vcvtpd2ps: "5A", vcvttpd2dq: "E6" }, broadcast),
  ...defineGroup("EVEX.F2.0F.W0", unary, { vcvtudq2ps: "7A" }, broadcast),
  ...defineGroup("EVEX.F3.0F.W0", widening, { vcvtudq2pd: "7A" }, broadcast),
  ...defineGroup("EVEX.F3.0F.W1", unary, { vcvtqq2pd: "E6", vcvtuqq2pd: "7A" }, broadcast),
  ...defineGroup("EVEX.NP.0F.W1", narrowing, { vcvtqq2ps: "5B", vcvttpd2udq: "78" }, broadcast),
  ...defineGroup("EVEX.F2.0F.W1", narrowing, { vcvtuqq2ps: "7A" }, broadcast),
  ...defineGroup("EVEX.NP.0F.W0", unary, { vcvttps2udq: "78" }, broadcast),
  ...defineGroup("EVEX.66.0F.W0", widening, { vcvttps2qq: "7A", vcvttps2uqq: "78" }, broadcast),
  ...defineGroup("EVEX.66.0F.W1", unary, { vcvttpd2qq: "7A", vcvttpd2uqq: "78" }, broadcast),
  ...defineGroup("AVX.F3.0F.W0", "reg:X vvvv:X rm:X/4", { vcvtss2sd: "5A" }, only128),
  ...defineGroup("AVX.F2.0F.W01", "reg:X vvvv:X rm:X/8", { vcvtsd2ss: "5A" }, only128),
  ...defineGroup("AVX.F3.0F.WG", "reg:X vvvv:X rm:G", { vcvtsi2ss: "2A" }),
  ...defineGroup("AVX.F2.0F.WG", "reg:X vvvv:X rm:G", { vcvtsi2sd: "2A" }),
  ...defineGroup("AVX.F3.0F.WG", "reg:G rm:X/4", { vcvttss2si: "2C" }),
  ...defineGroup("AVX.F2.0F.WG", "reg:G rm:X/8", { vcvttsd2si: "2C" }),
];

// biome-ignore format: a table
const createShuffles = (): Encoding[] => [
  ...defineGroup("AVX.66.0F38.W0", binary, { vpshufb: "00" }),
  ...defineGroup("AVX.66.0F.W0", `${unary} imm8`, { vpshufd: "70" }, broadcast),
  ...defineGroup("AVX.NP.0F.W0", `${binary} imm8`, { vshufps: "C6" }, broadcast),
  ...defineGroup("AVX.66.0F.W0", binary, { vpunpcklbw: "60", vpunpcklwd: "61", vpunpckhbw: "68", vpunpckhwd: "69" }),
  ...defineGroup("AVX.66.0F.W0", binary, { vpunpckldq: "62", vpunpckhdq: "6A" }, broadcast),
  ...defineGroup("AVX.66.0F.W01", binary, { vpunpcklqdq: "6C", vpunpckhqdq: "6D" }, broadcast),
  ...defineGroup("AVX.66.0F3A.W0", `${binary} imm8`, { vpalignr: "0F" }),
  ...defineGroup("VEX.66.0F3A.W0", `${binary} imm8`, { vpblendd: "02" }),
  ...defineGroup("VEX.66.0F3A.W0", `${binary} imm8`, { vperm2i128: "46" }, only256),
  ...defineGroup("AVX.66.0F38.W0", binary, { vpermd: "36" }, { ...crossLane, ...broadcast }),
  ...defineGroup("AVX.66.0F3A.W1", `${unary} imm8`, { vpermq: "00" }, { ...crossLane, ...broadcast }),
  ...defineGroup("EVEX.66.0F38.W0", binary, { vpermt2d: "7E" }, broadcast),
  ...defineGroup("EVEX.66.0F3A.W0", `${binary} imm8`, { valignd: "03" }, broadcast),
  ...defineGroup("EVEX.66.0F3A.W0", `${binary} imm8`, { vshufi32x4: "43" }, { ...crossLane, ...broadcast }),
  ...defineGroup("AVX.66.0F3A.W0", "reg:V vvvv:V rm:X imm8", { vinserti32x4: "38" }, crossLane),
  ...defineGroup("AVX.66.0F3A.W0", "rm:X reg:V imm8", { vextracti32x4: "39" }, crossLane),
  ...defineGroup("EVEX.66.0F3A.W1", "reg:V vvvv:V rm:Y imm8", { vinserti64x4: "3A" }, only512),
  ...defineGroup("EVEX.66.0F3A.W1", "rm:Y reg:V imm8", { vextracti64x4: "3B" }, only512),
  ...defineGroup("AVX.66.0F3A.W0", "rm:D/1 reg:X imm8", { vpextrb: "14" }, only128),
  ...defineGroup("AVX.66.0F3A.W0", "rm:D/2 reg:X imm8", { vpextrw: "15" }, only128),
  ...defineGroup("AVX.66.0F3A.W0", "rm:D reg:X imm8", { vpextrd: "16" }, only128),
  ...defineGroup("AVX.66.0F3A.W1", "rm:L reg:X imm8", { vpextrq: "16" }, only128),
  ...defineGroup("AVX.66.0F3A.W0", "reg:X vvvv:X rm:D/1 imm8", { vpinsrb: "20" }, only128),
  ...defineGroup("AVX.66.0F.W0", "reg:X vvvv:X rm:D/2 imm8", { vpinsrw: "C4" }, only128),
  ...defineGroup("AVX.66.0F3A.W0", "reg:X vvvv:X rm:D imm8", { vpinsrd: "22" }, only128),
  ...defineGroup("AVX.66.0F3A.W1", "reg:X vvvv:X rm:L imm8", { vpinsrq: "22" }, only128),
  ...defineGroup("AVX.66.0F3A.W0", "reg:X vvvv:X rm:X/4 imm8", { vinsertps: "21" }, only128),
];
