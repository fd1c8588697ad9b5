// This kernel has a bug that a GPU may hide for years: a work-item can
// read its neighbour's value before the neighbour has stored it.
// The check device finds it. Put the barrier back, and run again.
#define GROUP 64

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void reverse(global const int *values, global int *reversed) {
    local int tile[GROUP];
    int id = get_local_id(0);

    tile[id] = values[get_global_id(0)];
    // barrier(CLK_LOCAL_MEM_FENCE);
    reversed[get_global_id(0)] = tile[GROUP - 1 - id];
}
