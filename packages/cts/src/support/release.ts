export function releaseAndReturn<T extends { release(): void }>(resource: T): T {
  resource.release();
  return resource;
}
