/** Image read, write and query functions. */
import { defineFixed, type Family, type Row } from "./patterns.ts";

/** Each image type with the width of its coordinates. */
type ImageTypes = readonly (readonly [name: string, width: string])[];

const colorImages: ImageTypes = [
  ["image1d_t", ""],
  ["image1d_buffer_t", ""],
  ["image1d_array_t", "2"],
  ["image2d_t", "2"],
  ["image2d_array_t", "4"],
  ["image3d_t", "4"],
];

const depthImages: ImageTypes = [
  ["image2d_depth_t", "2"],
  ["image2d_array_depth_t", "4"],
];

function createReadFamily(imageTypes: ImageTypes, pixel: string): Family {
  return defineFixed(
    ...imageTypes.flatMap(([name, width]) => {
      const direct = ["read_only", "read_write"].map((access) => `${pixel}(${access} ${name}, int${width})`);
      const sampled = ["int", "float"].map((scalar) => `${pixel}(read_only ${name}, sampler_t, ${scalar}${width})`);
      return name === "image1d_buffer_t" ? direct : [...direct, ...sampled];
    }),
  );
}

function createWriteFamily(imageTypes: ImageTypes, pixel: string): Family {
  return defineFixed(
    ...imageTypes.flatMap(([name, width]) =>
      ["write_only", "read_write"].map((access) => `void(${access} ${name}, int${width}, ${pixel})`),
    ),
  );
}

function createQueryFamily(result: string, applicable: RegExp): Family {
  const names = [...colorImages, ...depthImages].map(([name]) => name).filter((name) => applicable.test(name));
  const accesses = ["read_only", "write_only", "read_write"];
  return defineFixed(...names.flatMap((name) => accesses.map((access) => `${result}(${access} ${name})`)));
}

export function createImageRows(): Row[] {
  return [
    ["read_imagef", createReadFamily(colorImages, "float4"), createReadFamily(depthImages, "float")],
    ["read_imageh", createReadFamily(colorImages, "half4")],
    ["read_imagei", createReadFamily(colorImages, "int4")],
    ["read_imageui", createReadFamily(colorImages, "uint4")],
    ["write_imagef", createWriteFamily(colorImages, "float4"), createWriteFamily(depthImages, "float")],
    ["write_imageh", createWriteFamily(colorImages, "half4")],
    ["write_imagei", createWriteFamily(colorImages, "int4")],
    ["write_imageui", createWriteFamily(colorImages, "uint4")],
    ["get_image_width get_image_channel_data_type get_image_channel_order", createQueryFamily("int", /image/)],
    ["get_image_height", createQueryFamily("int", /2d|3d/)],
    ["get_image_depth", createQueryFamily("int", /3d/)],
    ["get_image_dim", createQueryFamily("int2", /2d/), createQueryFamily("int4", /3d/)],
    ["get_image_array_size", createQueryFamily("uint", /array/)],
  ];
}
