/** The compile cache on disk. A failure to read or write is a miss, never an error. */

// Importing these as modules would also load all their lazy parts.
const fs = process.getBuiltinModule("node:fs");
const { join } = process.getBuiltinModule("node:path");
/** Loading it takes several milliseconds, which a process without a cache should not spend. */
const loadCrypto = (): typeof import("node:crypto") => process.getBuiltinModule("node:crypto");

/** An entry's shard is the first hexadecimal digit of its key, so that eviction lists only a part of the cache. */
const shardCount = 16;
const defaultCapacity = 2 ** 29;
/** What a file system allocates for a small file. */
const blockSize = 4096;
const checksumSize = 20;

export function computeCacheKey(...parts: readonly (string | Uint8Array)[]): string {
  const { hash } = loadCrypto();
  return hash("sha256", parts.map((part) => hash("sha256", part)).join());
}

/** Each entry is one file: a checksum of its key and contents, then the contents. */
export class DiskCache {
  readonly #directory: string;
  readonly #shardCapacity: number;

  /** `capacity` is in bytes. */
  constructor(directory: string, capacity: number = defaultCapacity) {
    this.#directory = directory;
    this.#shardCapacity = capacity / shardCount;
  }

  read(key: string): Uint8Array | undefined {
    try {
      const shard = this.#getShard(key);
      if (!isPrivate(shard)) return undefined;
      const path = join(shard, key);
      const entry = fs.readFileSync(path);
      const contents = entry.subarray(checksumSize);
      if (!computeChecksum(key, contents).equals(entry.subarray(0, checksumSize))) return undefined;
      markAsUsed(path);
      return contents;
    } catch {
      return undefined;
    }
  }

  write(key: string, contents: Uint8Array): void {
    if (contents.length + checksumSize > this.#shardCapacity) return;
    this.#addFile(key, (path) => {
      // Renaming is atomic, so no reader sees a partial entry. Eviction removes what a killed writer leaves.
      const temporaryPath = `${path}.${loadCrypto().randomUUID()}`;
      fs.writeFileSync(temporaryPath, Buffer.concat([computeChecksum(key, contents), contents]), { mode: 0o600 });
      fs.renameSync(temporaryPath, path);
    });
  }

  /** Records a miss of `key` as an empty file, which reads as a miss too. Returns whether `key` already had a file. */
  recordMiss(key: string): boolean {
    let hasFile = false;
    this.#addFile(key, (path) => {
      hasFile = fs.existsSync(path);
      fs.writeFileSync(path, "", { flag: "a", mode: 0o600 });
    });
    return hasFile;
  }

  #addFile(key: string, writeFile: (path: string) => void): void {
    try {
      const shard = this.#getShard(key);
      fs.mkdirSync(shard, { recursive: true, mode: 0o700 });
      if (!isPrivate(shard)) return;
      writeFile(join(shard, key));
      this.#evictOldest(shard);
    } catch {
      // The disk is full or read-only.
    }
  }

  #getShard(key: string): string {
    return join(this.#directory, `code-${key[0]}`);
  }

  #evictOldest(shard: string): void {
    const files = fs.readdirSync(shard).flatMap((name) => {
      const path = join(shard, name);
      // Another process may have just removed it.
      const stats = fs.statSync(path, { throwIfNoEntry: false });
      return stats ? { path, size: Math.max(stats.size, blockSize), lastUse: stats.mtimeMs } : [];
    });
    let keptSize = 0;
    for (const { path, size } of files.sort((a, b) => b.lastUse - a.lastUse)) {
      keptSize += size;
      if (keptSize > this.#shardCapacity) fs.rmSync(path, { force: true });
    }
  }
}

/** It detects damage, not forgery, which `isPrivate` rules out. SHA-256 would take twice as long. */
function computeChecksum(key: string, contents: Uint8Array): Buffer {
  return loadCrypto().createHash("sha1").update(key).update(contents).digest();
}

/**
 * Entries hold code that will run, and users' source. Windows has no mode bits, and its user directories are private.
 */
function isPrivate(directory: string): boolean {
  if (!process.getuid) return true;
  const stats = fs.lstatSync(directory);
  return stats.isDirectory() && stats.uid === process.getuid() && (stats.mode & 0o077) === 0;
}

function markAsUsed(path: string): void {
  try {
    fs.utimesSync(path, new Date(), new Date());
  } catch {
    // A read-only cache still serves its entries.
  }
}
