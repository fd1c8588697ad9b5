/** Lowers the overloads of the image functions to three library functions, which treat every image as 3D. */

import { at } from "../../arrays.ts";
import {
  type CType,
  createPointerType,
  getVectorType,
  type ImageType,
  scalars,
  voidType,
} from "../../checker/types.ts";
import { encodeSampler } from "../../images.ts";
import type { Value } from "../../ir/nodes.ts";
import { createConstant, i32 } from "../../ir/values.ts";
import { getWidenedType, narrowToHalf } from "../half.ts";
import { imageLanes } from "../images.ts";
import { reinterpretLanes } from "../reinterpret.ts";
import { getLaneScalar, getLaneType } from "../scalars.ts";
import { type Argument, type BuiltinCall, callLibrary, widenArgument } from "./call.ts";

interface ImageOperand {
  readonly lanes: readonly Value[];
  /** The number of axes that a sampler applies to. */
  readonly axisCount: number;
  /** `axisCount`, plus one for the layer of an image array. */
  readonly coordinateCount: number;
  readonly size: readonly Value[];
}

const getColorBitsType = (): CType => getVectorType(scalars.uint, 4);

export function lowerImageRead(call: BuiltinCall): readonly Value[] {
  const image = getImageOperand(call);
  const hasSampler = call.arguments.length === 3;
  const sampler = hasSampler ? at(call.arguments, 1).lanes : [i32(encodeSampler(false, "none", "nearest"))];
  const position = extendPositionTo3d(image, at(call.arguments, hasSampler ? 2 : 1));
  const bits = callLibrary({
    ...call,
    name: getLaneScalar(position.type).isFloat ? "__sample_image" : "__read_image",
    arguments: [
      ...createImageArguments(image),
      { type: scalars.uint, lanes: sampler },
      { type: scalars.int, lanes: [i32(image.axisCount)] },
      position,
    ],
  });
  const { builder } = call.scope;
  const color = reinterpretLanes(builder, bits, getColorBitsType(), getWidenedType(call.type));
  return color.map((lane) => narrowToHalf(builder, lane, call.type));
}

export function lowerImageWrite(call: BuiltinCall): readonly Value[] {
  const image = getImageOperand(call);
  const { type, lanes } = widenArgument(call.scope, at(call.arguments, 2));
  const color = {
    type: getColorBitsType(),
    lanes: reinterpretLanes(call.scope.builder, lanes, type, getColorBitsType()),
  };
  const position = extendPositionTo3d(image, at(call.arguments, 1));
  return callLibrary({ ...call, name: "__write_image", arguments: [...createImageArguments(image), position, color] });
}

/** `intel_sub_group_block_read` or `_write`, whose first argument is a pointer or an image. */
export function lowerBlockAccess(call: BuiltinCall): readonly Value[] {
  if (at(call.arguments, 0).type.kind !== "image") return callLibrary(call);
  const image = createImageArguments(getImageOperand(call));
  return callLibrary({ ...call, arguments: [...image, ...call.arguments.slice(1)] });
}

export function lowerImageQuery(call: BuiltinCall): readonly Value[] {
  const { builder } = call.scope;
  const { lanes, size, axisCount } = getImageOperand(call);
  const format = at(lanes, imageLanes.reportedFormat);
  switch (call.name) {
    case "get_image_width":
      return [at(size, 0)];
    case "get_image_height":
      return [at(size, 1)];
    case "get_image_depth":
      return [at(size, 2)];
    case "get_image_array_size":
      return [at(size, axisCount)];
    case "get_image_dim":
      return axisCount === 2 ? size.slice(0, 2) : [...size, i32(0)];
    case "get_image_channel_order":
      return [builder.op("ushr", format, i32(16))];
    default:
      return [builder.op("and", format, i32(0xffff))];
  }
}

function getImageOperand(call: BuiltinCall): ImageOperand {
  const { type, lanes } = at(call.arguments, 0);
  const { name } = type as ImageType;
  const axisCount = Number(name.charAt("image".length));
  const coordinateCount = axisCount + Number(name.includes("array"));
  const size = [0, 1, 2].map((axis) => (axis < coordinateCount ? at(lanes, imageLanes.width + axis) : i32(1)));
  return { lanes, axisCount, coordinateCount, size };
}

function createImageArguments({ lanes, size }: ImageOperand): Argument[] {
  const pixels = createPointerType(voidType, { space: "global", isConst: false, isVolatile: false });
  return [
    { type: pixels, lanes: [at(lanes, imageLanes.pixels)] },
    { type: getVectorType(scalars.int, 3), lanes: size },
    { type: scalars.uint, lanes: [at(lanes, imageLanes.format)] },
  ];
}

function extendPositionTo3d({ coordinateCount }: ImageOperand, { type, lanes }: Argument): Argument {
  return {
    type: getVectorType(getLaneScalar(type), 3),
    lanes: [0, 1, 2].map((axis) => (axis < coordinateCount ? at(lanes, axis) : createConstant(getLaneType(type), 0))),
  };
}
