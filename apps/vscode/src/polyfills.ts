/**
 * The features of Node 26 that the packages use and the editor's Node 22 lacks. Each entry point imports this first.
 */
import { f16round, getFloat16, setFloat16 } from "@petamoriken/float16";

function defineMissing(target: object, name: string, value: (this: never, ...args: never[]) => unknown): void {
  if (!(name in target)) Object.defineProperty(target, name, { value, writable: true, configurable: true });
}

defineMissing(Math, "f16round", f16round);
defineMissing(DataView.prototype, "getFloat16", function (this: DataView, offset: number, littleEndian?: boolean) {
  return getFloat16(this, offset, littleEndian);
});
defineMissing(
  DataView.prototype,
  "setFloat16",
  function (this: DataView, offset: number, value: number, littleEndian?: boolean) {
    setFloat16(this, offset, value, littleEndian);
  },
);

for (const { prototype } of [Map, WeakMap]) {
  defineMissing(prototype, "getOrInsert", function <K, V>(this: Map<K, V>, key: K, value: V) {
    return this.getOrInsertComputed(key, () => value);
  });
  defineMissing(prototype, "getOrInsertComputed", function <K, V>(this: Map<K, V>, key: K, compute: (key: K) => V) {
    if (!this.has(key)) this.set(key, compute(key));
    return this.get(key);
  });
}
