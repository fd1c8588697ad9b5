// Two galaxies collide: every star pulls on every other, in each frame.
// Change the law of gravity, and press Ctrl+Enter to start again.
#define TILE 64
#define GRAVITY 1.0f
#define SOFTENING 0.1f

// A body is its position, and its mass in w.
float3 pull(float3 position, float4 other) {
    float3 to = other.xyz - position;
    float nearness = rsqrt(dot(to, to) + SOFTENING * SOFTENING);
    return to * (other.w * nearness * nearness * nearness);
}

// The page passes these four arguments, and draws `moved`.
kernel __attribute__((reqd_work_group_size(TILE, 1, 1)))
void advance(global const float4 *bodies, global float4 *moved,
             global float4 *velocities, float dt) {
    local float4 tile[TILE];
    int i = get_global_id(0), id = get_local_id(0);
    float4 body = bodies[i];
    float3 force = 0;

    // The group fetches a tile of bodies once, for all of its members.
    for (int first = 0; first < get_global_size(0); first += TILE) {
        tile[id] = bodies[first + id];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < TILE; j++) force += pull(body.xyz, tile[j]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    float3 velocity = velocities[i].xyz + GRAVITY * force * dt;
    velocities[i].xyz = velocity;
    moved[i] = (float4)(body.xyz + velocity * dt, body.w);
}
