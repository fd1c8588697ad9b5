// A ray tracer: each work-item follows the light of one pixel.
// Change a number, and press Ctrl+Enter.
#define SPHERES 4
#define BOUNCES 4

// Centre and radius
constant float4 spheres[SPHERES] = {
    (float4)(0.0f, 1.0f, 0.4f, 1.0f),
    (float4)(-1.7f, 0.6f, -0.4f, 0.6f),
    (float4)(1.6f, 0.7f, -0.3f, 0.7f),
    (float4)(0.4f, 0.3f, -1.4f, 0.3f),
};
constant float3 colors[SPHERES] = {
    (float3)(0.10f, 0.14f, 0.85f),
    (float3)(0.02f, 0.62f, 0.55f),
    (float3)(0.95f, 0.16f, 0.20f),
    (float3)(1.00f, 0.70f, 0.03f),
};

// The sphere that a ray meets before it has gone `reach`, or -1.
int trace(float3 from, float3 ray, float *reach) {
    int nearest = -1;
    for (int i = 0; i < SPHERES; i++) {
        float3 to = spheres[i].xyz - from;
        float along = dot(to, ray), radius = spheres[i].w;
        float inside = radius * radius - dot(to, to) + along * along;
        float t = along - sqrt(fmax(inside, 0.0f));
        if (inside > 0 && t > 0.001f && t < *reach) {
            *reach = t;
            nearest = i;
        }
    }
    return nearest;
}

float3 sky(float3 ray) {
    float up = sqrt(fmax(ray.y, 0.0f));
    return mix((float3)(1.0f, 0.72f, 0.55f), (float3)(0.1f, 0.25f, 0.75f), up);
}

float3 shade(float3 from, float3 ray, float shine) {
    float3 sun = normalize((float3)(-0.6f, 0.8f, -0.5f)), light = 0;
    float share = 1;
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        float reach = ray.y < 0 ? -from.y / ray.y : 1e6f;
        int hit = trace(from, ray, &reach);
        if (hit < 0 && ray.y >= 0) return light + share * sky(ray);

        from += reach * ray;
        float3 normal = (float3)(0, 1, 0);
        float3 color = (int)(floor(from.x + from.z) + floor(from.x - from.z)) & 1 ? 0.7f : 0.08f;
        if (hit >= 0) {
            normal = normalize(from - spheres[hit].xyz);
            color = colors[hit];
        }
        float far = 1e6f, haze = 1 - exp(-0.002f * reach * reach);
        float lit = trace(from, sun, &far) < 0 ? fmax(dot(normal, sun), 0.0f) : 0;
        light += share * mix((1 - shine) * color * (0.2f + lit), sky(ray), haze);
        share *= shine * (1 - haze);
        ray -= 2 * dot(ray, normal) * normal;
    }
    return light;
}

kernel void render(global uchar4 *picture, float shine) {
    int x = get_global_id(0), y = get_global_id(1);
    float2 size = (float2)(get_global_size(0), get_global_size(1));
    float3 eye = (float3)(0, 1.6f, -5.5f), light = 0;
    for (int i = 0; i < 4; i++) {
        float2 at = ((float2)(x, y) + 0.5f * (float2)(i % 2, i / 2) - size / 2) / size.x;
        light += shade(eye, normalize((float3)(at.x, -at.y - 0.15f, 0.95f)), shine) / 4;
    }
    picture[y * get_global_size(0) + x] = convert_uchar4_sat((float4)(255 * sqrt(light), 255));
}
