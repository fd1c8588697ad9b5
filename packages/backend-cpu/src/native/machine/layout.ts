/** Block layout: rotates loops, moves cold blocks to the end, and threads jumps through empty blocks. */
import { at } from "@ndrange/compiler";
import { type AllocatedCode, type Block, isLoopHeader, type Scope } from "./nodes.ts";

export interface Layout<Opcode> {
  /** The blocks to encode, in order. */
  readonly blocks: readonly Block<Opcode>[];
  /** For each block index, the first encoded block that a jump to it reaches. */
  readonly destinations: readonly Block<Opcode>[];
  /** The first block of each innermost loop. */
  readonly alignedBlocks: ReadonlySet<Block<Opcode>>;
}

export function layOutBlocks<Opcode>(
  blocks: readonly Block<Opcode>[],
  code: readonly AllocatedCode<Opcode>[],
): Layout<Opcode> {
  const destinations = [...blocks];
  for (const { index, terminator } of blocks.toReversed()) {
    // The entry and loop headers always stay, so the destination of a back edge is final.
    if (terminator.kind === "jump" && index > 0 && at(code, index).length === 0 && !isLoopHeader(at(blocks, index)))
      destinations[index] = at(destinations, terminator.target.index);
  }
  const ordered = rotateLoops(blocks)
    .filter((block) => destinations[block.index] === block)
    .sort((a, b) => a.scope.coldDepth - b.scope.coldDepth);
  const outerLoops = new Set(blocks.filter(isLoopHeader).map(({ scope }) => scope.parent?.loop));
  const firstBlocks = new Map<Scope, Block<Opcode>>();
  for (const block of ordered) {
    const { loop } = block.scope;
    if (loop && !outerLoops.has(loop)) firstBlocks.getOrInsert(loop, block);
  }
  return { blocks: ordered, destinations, alignedBlocks: new Set(firstBlocks.values()) };
}

/** Puts each loop's tail before its head, so that an iteration takes one jump: the head's conditional one. */
function rotateLoops<Opcode>(blocks: readonly Block<Opcode>[]): Block<Opcode>[] {
  const ordered: Block<Opcode>[] = [];
  for (const block of blocks) {
    ordered.push(block);
    const { kind, parent, firstBlock, endBlock } = block.scope;
    if (kind !== "tail" || endBlock !== ordered.length) continue;
    const head = ordered.splice((parent as Scope).firstBlock, firstBlock - (parent as Scope).firstBlock);
    for (const headBlock of head) ordered.push(headBlock);
  }
  return ordered;
}
