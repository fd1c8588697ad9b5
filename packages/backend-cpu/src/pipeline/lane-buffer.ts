import {
  type Access,
  type Builder,
  getTypeSize,
  i32,
  type MemoryObject,
  type Type,
  type Value,
} from "@ndrange/compiler/ir";

/** Scratch memory with one element for each lane. */
export interface LaneBuffer {
  write(lane: Value, value: Value): void;
  read(lane: Value): Value;
}

export function declareLaneBuffer(builder: Builder, type: Type, lanes: number): LaneBuffer {
  const storedType = type === "bool" ? "i32" : type;
  const bytes = getTypeSize(storedType);
  const object: MemoryObject = { name: "lanes", space: "local", size: bytes * lanes, align: bytes };
  builder.append({ kind: "declare", object });
  const getAccess = (lane: Value): Access => ({
    object,
    address: builder.op("mul", lane, i32(bytes)),
    space: "local",
    bytes,
    align: bytes,
  });
  return {
    write: (lane, value) =>
      builder.store(getAccess(lane), type === "bool" ? builder.op("select", value, i32(1), i32(0)) : value),
    read(lane) {
      const value = builder.load(storedType, getAccess(lane));
      return type === "bool" ? builder.op("ne", value, i32(0)) : value;
    },
  };
}
