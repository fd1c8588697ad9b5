/**
 * The lanes of an image value. Reads and writes use `format`, which the entry procedure makes a constant. Queries use
 * `reportedFormat`, which stays a load, so that the generic kernel keeps the user's code for every format.
 */
export const imageLanes = { pixels: 0, width: 1, height: 2, depth: 3, format: 4, reportedFormat: 5 } as const;

export const imageLaneCount = 6;
