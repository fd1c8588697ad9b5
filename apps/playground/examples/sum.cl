// Each group adds up its part of `values` as a tree in local memory.
// Change GROUP or the type of `partial`, and watch the report below.
#define GROUP 256

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void sum(global const int *values, global int *sums) {
    local int partial[GROUP];
    int id = get_local_id(0);
    partial[id] = values[get_global_id(0)];

    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < stride) partial[id] += partial[id + stride];
    }
    if (id == 0) sums[get_group_id(0)] = partial[0];
}
