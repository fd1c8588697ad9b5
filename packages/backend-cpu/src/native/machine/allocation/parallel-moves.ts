/** Orders simultaneous moves, and expands those from memory to memory. */
import { at } from "@ndrange/compiler";
import type { Move } from "../nodes.ts";
import type { Location, RegisterType, StackLocation } from "../operands.ts";
import { registerLocations } from "./register-file.ts";

/** A slot of `size` bytes that holds no value across an edge. There is one for each purpose. */
export type TemporarySlotProvider = (purpose: "cycle" | "borrow", size: number) => StackLocation;

export interface MoveEnvironment {
  /** The allocatable registers of the moves' class, and the type that preserves any value in one. */
  readonly allocatable: readonly number[];
  readonly widestType: RegisterType;
  readonly getTemporarySlot: TemporarySlotProvider;
}

export const createMove = (type: RegisterType, destination: Location, source: Location): Move => ({
  kind: "move",
  type,
  destination,
  source,
});

/** Identifies a register or a slot. A constant is never overwritten, so all have one key. */
function getKey(location: Location): number {
  if (location.kind === "constant") return Infinity;
  return location.kind === "register" ? location.index : -1 - location.offset;
}

/**
 * `moves` are of one register class, and have distinct destinations. They include a move to itself for each register
 * that must keep its value.
 */
export function sequenceMoves(moves: readonly Move[], environment: MoveEnvironment): Move[] {
  const { allocatable, widestType, getTemporarySlot } = environment;
  const output: Move[] = [];
  const finished = new Set<number>();
  /** By the key of the destination, and of the source. */
  const pending = new Map<number, Move>();
  const readers = new Map<number, Set<number>>();
  for (const move of moves) {
    const [destination, source] = [getKey(move.destination), getKey(move.source)];
    if (destination === source) {
      finished.add(destination);
    } else {
      pending.set(destination, move);
      readers.getOrInsertComputed(source, () => new Set()).add(destination);
    }
  }

  const isRead = (key: number): boolean => Boolean(readers.get(key)?.size);
  const findFreeRegister = (): Location | undefined =>
    registerLocations[allocatable.find((index) => !finished.has(index) && !isRead(index)) ?? -1];
  const emit = ({ type, destination, source }: Move): void => {
    if (destination.kind === "register" || source.kind === "register") {
      output.push(createMove(type, destination, source));
      return;
    }
    const free = findFreeRegister();
    const register = free ?? at(registerLocations, at(allocatable, 0));
    const saved = free ? undefined : getTemporarySlot("borrow", widestType.size);
    if (saved) output.push(createMove(widestType, saved, register));
    output.push(createMove(type, register, source), createMove(type, destination, register));
    if (saved) output.push(createMove(widestType, register, saved));
  };

  // Stores from registers go first and writes to registers last, so that copies between slots find a free register.
  const ready: [Move[], Move[], Move[]] = [[], [], []];
  const enqueueIfReady = (key: number): void => {
    const move = pending.get(key);
    if (!move || isRead(key)) return;
    ready[move.destination.kind === "register" ? 2 : move.source.kind === "register" ? 0 : 1].push(move);
  };
  const breakCycle = (): void => {
    const [key, { destination }] = pending.entries().next().value as [number, Move];
    // Each location on a cycle has one reader left.
    const reader = pending.get(readers.get(key)?.values().next().value as number) as Move;
    const temporary = findFreeRegister() ?? getTemporarySlot("cycle", reader.type.size);
    emit(createMove(reader.type, temporary, destination));
    pending.set(getKey(reader.destination), { ...reader, source: temporary });
    readers.set(getKey(temporary), readers.get(key) as Set<number>);
    readers.delete(key);
    enqueueIfReady(key);
  };

  for (const key of [...pending.keys()].reverse()) enqueueIfReady(key);
  while (pending.size > 0) {
    const move = ready[0].pop() ?? ready[1].pop() ?? ready[2].pop();
    if (!move) {
      breakCycle();
      continue;
    }
    const [destination, source] = [getKey(move.destination), getKey(move.source)];
    emit(move);
    pending.delete(destination);
    finished.add(destination);
    readers.get(source)?.delete(destination);
    enqueueIfReady(source);
  }
  return output;
}
