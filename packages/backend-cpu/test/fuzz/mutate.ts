/** Damages OpenCL C, as a careless edit or a bad merge might. */

/** Returns a seeded generator of integers below a bound. */
export function createRandomSource(seed) {
  let state = seed;
  return (bound) => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const scrambled = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((scrambled ^ (scrambled >>> 16)) >>> 0) % bound;
  };
}

/** Tokens of one family are often interchangeable, so that the mutation gets past the parser. */
const families = [
  "void bool char uchar short ushort int uint long ulong half float double size_t char3 uchar4 short8 int2 uint4 long2 " +
    "float2 float3 float4 float16 double2 event_t sampler_t image2d_t atomic_int",
  "global local constant private generic const volatile restrict static extern typedef inline kernel read_only write_only",
  "+ - * / % << >> & | ^ && || < > <= >= == != , = += -= *= /= %= <<= >>= &= |= ^=",
  "0 1 2 3 31 32 64 -1 255 65536 0x7fffffff 0x80000000 0xffffffffffffffff 1L 1u 0.0f 1e39f 1.5 'a' \"s\" NAN true NULL",
  "x y z w lo hi even odd xy xyz wzyx s0 sF xx",
  "if while switch sizeof vec_step return",
  "break; continue; return; default: again: ; barrier(1);",
  "min max clamp abs select mad dot sqrt any shuffle vload4 vstore2 as_int as_float convert_int_sat atomic_add printf",
  "( ) [ ] { } ({ }) ? : . -> ... ++ -- ! ~ # ## \\ /* // \" ' struct union enum case goto do else for __attribute__",
  "\n#define \n#if \n#ifdef \n#elif \n#else\n \n#endif\n \n#include \n#line \n#pragma \n#undef defined _Pragma __VA_ARGS__",
].map((words) => words.split(" "));

const pick = (list, random) => list[random(list.length)];
const tokenize = (text) => text.match(/\s+|\d[\w.]*|\w+|(?:<<|>>|[-+*/%&|^<>=!])=|&&|\|\||<<|>>|\+\+|--|->|./g) ?? [""];

function findFamily(token) {
  const family = families.find((words) => words.includes(token));
  return /^\d/.test(token) ? families[3] : family;
}

/** Deletes, repeats, swaps or splices runs of pieces. */
function shuffle(pieces, donor, random) {
  const at = random(pieces.length);
  const length = 1 + random(3);
  const from = random(donor.length);
  const edits = [
    () => pieces.toSpliced(at, length),
    () => pieces.toSpliced(at, 0, ...pieces.slice(from % pieces.length).slice(0, length)),
    () => pieces.toSpliced(at, 1).toSpliced(random(pieces.length), 0, pieces[at]),
    () => pieces.toSpliced(at, random(2), ...donor.slice(from, from + length)),
  ];
  return pick(edits, random)().join("");
}

function changeByte(text, _donor, random) {
  const at = random(text.length + 1);
  return text.slice(0, at) + String.fromCharCode(random(random(4) ? 128 : 65536)) + text.slice(at + random(2));
}

function changeWord(text, _donor, random) {
  const tokens = tokenize(text);
  const words = [...tokens.keys()].filter((index) => /^[^\s()[\]{};,]/.test(tokens[index]));
  const at = pick(words, random) ?? 0;
  const names = words.map((index) => tokens[index]).filter((token) => /^[a-z]/i.test(token) && !findFamily(token));
  return tokens.with(at, pick(findFamily(tokens[at]) ?? [...names, "0"], random)).join("");
}

function insertWord(text, _donor, random) {
  const tokens = tokenize(text);
  return tokens.toSpliced(random(tokens.length), random(2), ` ${pick(pick(families, random), random)} `).join("");
}

const shuffleTokens = (text, donor, random) => shuffle(tokenize(text), tokenize(donor), random);
const shuffleLines = (text, donor, random) => shuffle(text.split(/^/m), donor.split(/^/m), random);
const truncate = (text, _donor, random) => text.slice(0, random(text.length + 1));

const mutations = [changeByte, insertWord, shuffleTokens, shuffleLines, shuffleLines, truncate];

export function mutate(sources, random) {
  let text = pick(pick(sources, random), random);
  do {
    const mutation = random(2) ? changeWord : pick(mutations, random);
    text = mutation(text, pick(pick(sources, random), random), random);
  } while (random(3) === 0);
  return text;
}
