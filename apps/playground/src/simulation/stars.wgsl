struct View {
  tints: array<vec4f, 2>,
  // In clip space: one unit of space, and a star's radius.
  unit: vec2f,
  radius: vec2f,
  starsPerGalaxy: f32,
}

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) offset: vec2f,
  @location(1) tint: vec3f,
}

@group(0) @binding(0) var<uniform> view: View;

@vertex
fn transformCorner(@builtin(vertex_index) corner: u32, @builtin(instance_index) star: u32, @location(0) body: vec2f) -> Corner {
  let offset = 2 * vec2f(vec2u(corner & 1, corner >> 1)) - 1;
  let tint = view.tints[star / u32(view.starsPerGalaxy)].rgb;
  return Corner(vec4f(body * view.unit + offset * view.radius, 0, 1), offset, tint);
}

@fragment
fn glow(corner: Corner) -> @location(0) vec4f {
  let light = max(0, 1 - length(corner.offset));
  return vec4f(corner.tint * light * light, 0);
}
