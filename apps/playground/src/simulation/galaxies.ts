/** The initial state. Each star has four floats per array: position and mass in `bodies`, velocity in `velocities`. */
export interface Galaxies {
  readonly bodies: Float32Array<ArrayBuffer>;
  readonly velocities: Float32Array<ArrayBuffer>;
}

/** Two discs on a bound orbit. `tilt` rotates a disc out of the screen plane. */
const discs = [
  { x: -1.05, y: -0.45, vx: 0.22, vy: -0.27, tilt: 0.35 },
  { x: 1.05, y: 0.45, vx: -0.22, vy: 0.27, tilt: -0.9 },
] as const;
const [coreMass, discMass, discRadius, softening] = [0.85, 0.15, 0.7, 0.1];

/** Each galaxy has half of the `count` stars. Its first star is the core, which the others orbit. */
export function createGalaxies(count: number): Galaxies {
  const [bodies, velocities] = [new Float32Array(4 * count), new Float32Array(4 * count)];
  const starsPerGalaxy = count / 2;
  for (const [index, { x, y, vx, vy, tilt }] of discs.entries()) {
    for (let star = 0; star < starsPerGalaxy; star++) {
      const radiusFraction = star / starsPerGalaxy;
      const radius = discRadius * radiusFraction;
      const speed = radius * Math.sqrt((coreMass + discMass * radiusFraction) / Math.hypot(radius, softening) ** 3);
      const angle = 2 * Math.PI * Math.random();
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const [cosTilt, sinTilt] = [Math.cos(tilt), Math.sin(tilt)];
      const mass = star === 0 ? coreMass : discMass / starsPerGalaxy;
      const offset = 4 * (index * starsPerGalaxy + star);
      bodies.set([x + radius * cos, y + radius * sin * cosTilt, radius * sin * sinTilt, mass], offset);
      velocities.set([vx - speed * sin, vy + speed * cos * cosTilt, speed * cos * sinTilt], offset);
    }
  }
  return { bodies, velocities };
}
