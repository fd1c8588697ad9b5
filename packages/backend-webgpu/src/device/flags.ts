/** WebGPU's flag values. Dawn for Node does not define them as globals. */
export const BufferUsage = {
  mapRead: 1,
  copySource: 4,
  copyDestination: 8,
  uniform: 64,
  storage: 128,
  queryResolve: 512,
} as const;
export const mapModeRead = 1;
export const computeStage = 4;

export const generalUsage: number = BufferUsage.storage | BufferUsage.copySource | BufferUsage.copyDestination;
