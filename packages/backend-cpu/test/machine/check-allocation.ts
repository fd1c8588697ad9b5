/**
 * A symbolic checker of register allocations, after regalloc2's. A dataflow analysis finds the virtual registers whose
 * value each location holds on every path; each use must then find its own.
 */
import assert from "node:assert/strict";

const getKey = (location, { registerClass }) =>
  location.kind === "stack" ? `stack ${location.offset}` : `${registerClass} ${location.index}`;

export function checkAllocation({ blocks, registers }, code, { allocatableRegisters, parameterRegisters }, frame) {
  const keys = checkLocations(code, allocatableRegisters, frame);
  const constants = new Map(registers.filter(({ constant }) => constant).map((value) => [value.constant, value]));

  // A state maps a location to a map from each value in it to the number of its bytes that are valid.
  const read = (state, location, type) =>
    location.kind === "constant"
      ? new Map([[constants.get(location.bytes), location.bytes.length]])
      : (state.get(getKey(location, type)) ?? new Map());
  const rewrite = (state, update) => new Map([...keys].map((key) => [key, update(state.get(key) ?? new Map())]));
  const without = (contents, values) => new Map([...contents].filter(([value]) => !values.includes(value)));

  function runBlock(block, entryState) {
    const state = new Map(entryState);
    for (const item of code[block.index]) {
      if (item.kind === "move") {
        const contents = [...read(state, item.source, item.type)];
        const copied = contents.map(([value, size]) => [value, Math.min(size, item.type.size)]);
        state.set(getKey(item.destination, item.type), new Map(copied));
        continue;
      }
      const operands = item.instruction.operands.map((operand, index) => ({ ...operand, at: item.locations[index] }));
      for (const { role, register, at } of operands) {
        if (role === "use")
          assert.equal(read(state, at, register).get(register), register.size, `v${register.id} in b${block.index}`);
      }
      const definitions = operands.filter(({ role }) => role === "definition");
      // No stale copy from an earlier iteration survives: the loop's header merges with a state that has none.
      for (const { register, at } of definitions) state.set(getKey(at, register), new Map([[register, register.size]]));
    }
    return state;
  }

  function bindParameters(state, { target: { parameters }, arguments: values }) {
    return rewrite(state, (contents) => {
      const result = without(contents, parameters);
      for (const [index, parameter] of parameters.entries())
        if (values[index].isUndefined || contents.get(values[index]) >= parameter.size)
          result.set(parameter, parameter.size);
      return result;
    });
  }

  const entryStates = [
    new Map(blocks[0].parameters.map((value, rank) => [`general ${parameterRegisters[rank]}`, new Map([[value, 8]])])),
  ];
  const pending = new Set([0]);
  function mergeState({ index }, state) {
    const previous = entryStates[index];
    if (!previous) {
      entryStates[index] = new Map(state);
      pending.add(index);
      return;
    }
    for (const [key, contents] of previous) {
      const kept = [...contents]
        .map(([value, size]) => [value, Math.min(size, state.get(key)?.get(value) ?? 0)])
        .filter(([, size]) => size > 0);
      if (kept.length < contents.size || kept.some(([value, size]) => size < contents.get(value))) pending.add(index);
      previous.set(key, new Map(kept));
    }
  }
  // States only shrink, so a use that fails before the fixed point fails at it too.
  while (pending.size > 0) {
    const block = blocks[Math.min(...pending)];
    pending.delete(block.index);
    const state = runBlock(block, entryStates[block.index]);
    const { terminator } = block;
    if (terminator.kind === "jump") mergeState(terminator.target, bindParameters(state, terminator));
    if (terminator.kind !== "branch") continue;
    mergeState(terminator.whenTrue, state);
    mergeState(terminator.whenFalse, state);
  }
}

/** Checks what does not depend on dataflow, and returns the key of every location. */
function checkLocations(code, allocatableRegisters, frame) {
  const keys = new Set(
    Object.entries(allocatableRegisters).flatMap(([name, indices]) => indices.map((index) => `${name} ${index}`)),
  );
  const slotSizes = new Map();
  for (const item of code.flat()) {
    if (item.kind === "instruction") {
      checkConstraints(item);
      for (const [index, location] of item.locations.entries()) {
        if (location.kind === "register") assert(keys.has(getKey(location, item.instruction.operands[index].register)));
      }
      continue;
    }
    const { destination, source, type } = item;
    assert(destination.kind === "register" || (destination.kind === "stack" && source.kind === "register"));
    if (destination.kind === "register") assert(keys.has(getKey(destination, type)));
    else slotSizes.set(destination.offset, Math.max(type.size, slotSizes.get(destination.offset) ?? 0));
  }
  let end = 0;
  for (const [offset, size] of [...slotSizes].sort(([a], [b]) => a - b)) {
    assert(offset >= end && offset % size === 0 && size <= frame.alignment, `the slot at ${offset}`);
    end = offset + size;
  }
  assert(end <= frame.size);
  for (let offset = 0; offset < frame.size; offset += 4) keys.add(`stack ${offset}`);
  return keys;
}

function checkConstraints({ instruction: { operands }, locations }) {
  assert(locations.filter(({ kind }) => kind !== "register").length <= 1, "at most one memory operand");
  const keys = operands.map(({ register }, index) => getKey(locations[index], register));
  for (const [index, { role, fixed, allowsMemory, tiedTo, isEarlyClobber }] of operands.entries()) {
    if (!allowsMemory) assert.equal(locations[index].kind, "register");
    if (fixed !== undefined) assert.equal(locations[index].index, fixed);
    if (role === "use") continue;
    const sharing = [...operands.keys()].filter((other) => other !== index && keys[other] === keys[index]);
    assert(
      sharing.every((other) => operands[other].role === "use"),
      "definitions are distinct",
    );
    if (tiedTo)
      assert(
        tiedTo.some((other) => sharing.includes(other)),
        "a tie holds",
      );
    if (isEarlyClobber) assert.equal(sharing.length, tiedTo ? 1 : 0, "an early clobber overlaps no use");
  }
}
