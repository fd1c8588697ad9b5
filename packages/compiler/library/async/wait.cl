void wait_group_events(int count, event_t *events) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

// A no-op: neither WebAssembly nor WGSL has a prefetch instruction.
void prefetch(global const void *p, size_t count) {}
