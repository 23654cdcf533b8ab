// The built-in character: tapered prisms on a skeleton, animated by formulas. It is 1.8 m tall.
#include "character/character.h"

#include "level/transform.h"
#include "support/angles.h"

#include <math.h>
#include <string.h>

#define FULL_TURN (360 * RADIANS_PER_DEGREE)

// The bones. Each limb's bone is followed by its mirror image.
typedef enum bone {
    HIPS,
    CHEST,
    HEAD,
    ARM,
    FOREARM = ARM + 2,
    THIGH = FOREARM + 2,
    SHIN = THIGH + 2,
    BONE_COUNT = SHIN + 2
} bone;

// Each bone's parent, and where the bone starts in that parent's frame, in metres.
static const struct joint {
    bone parent;
    double x, y;
} joints[BONE_COUNT] = {{HIPS, 0, 0.92},      {HIPS, 0, 0.1},    {CHEST, 0, 0.49},     {CHEST, 0.25, 0.41},
                        {CHEST, -0.25, 0.41}, {ARM, 0, -0.3},    {ARM + 1, 0, -0.3},   {HIPS, 0.11, -0.02},
                        {HIPS, -0.11, -0.02}, {THIGH, 0, -0.43}, {THIGH + 1, 0, -0.43}};

enum { SHIRT, SKIN, TROUSERS, DARK, EYE };
static const uint8_t material_colours[][4] = {
    {235, 235, 235, 0}, {205, 190, 150, 150}, {52, 56, 72, 90}, {14, 14, 18, 255}, {255, 235, 120, 255}};

// A prism along a bone's Y, from `low` to `high`, with its half width and half depth at each end.
typedef struct body_part {
    bone bone;
    int sides, material;
    double low, high, low_half[2], high_half[2], x, z;
} body_part;

#define PAIR(first, ...) \
    {first, __VA_ARGS__}, { (first) + 1, __VA_ARGS__ }

static const body_part fine_parts[] = {
    {HIPS, 6, TROUSERS, -0.08, 0.12, {0.21, 0.14}, {0.18, 0.13}},
    {CHEST, 6, SHIRT, -0.02, 0.48, {0.19, 0.14}, {0.28, 0.17}},
    {HEAD, 6, SKIN, 0, 0.25, {0.1, 0.12}, {0.14, 0.15}, 0, 0.02},
    {HEAD, 6, SHIRT, 0.25, 0.3, {0.14, 0.15}, {0.09, 0.1}, 0, 0.02},
    {HEAD, 4, EYE, 0.13, 0.17, {0.075, 0.02}, {0.08, 0.02}, 0, 0.135},
    PAIR(ARM, 4, SHIRT, -0.31, 0.06, {0.05, 0.05}, {0.07, 0.07}),
    PAIR(FOREARM, 4, SKIN, -0.33, 0.02, {0.045, 0.035}, {0.045, 0.045}),
    PAIR(THIGH, 4, TROUSERS, -0.45, 0.02, {0.065, 0.07}, {0.09, 0.1}),
    PAIR(SHIN, 4, TROUSERS, -0.4, 0.02, {0.045, 0.05}, {0.062, 0.067}),
    PAIR(SHIN, 4, DARK, -0.47, -0.39, {0.06, 0.13}, {0.05, 0.1}, 0, 0.05),
};

static const body_part coarse_parts[] = {
    {CHEST, 4, SHIRT, -0.15, 0.48, {0.17, 0.13}, {0.27, 0.16}},
    {HEAD, 3, SKIN, 0, 0.3, {0.14, 0.16}, {0.16, 0.18}},
    PAIR(ARM, 3, SHIRT, -0.6, 0.06, {0, 0}, {0.1, 0.1}),
    PAIR(THIGH, 3, TROUSERS, -0.88, 0.02, {0.07, 0.08}, {0.12, 0.13}),
};

// A pose of the skeleton, with angles in degrees. A positive pitch leans an upright bone forward, and swings a hanging
// one back.
typedef struct skeleton_pose {
    double pitch[BONE_COUNT], yaw[BONE_COUNT], roll[BONE_COUNT];
    double lift, shift; // The offset of the hips, up and forward, in metres.
} skeleton_pose;

static double smoothstep(double from, double to, double phase)
{
    double t = fmin(fmax((phase - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

static void set_arms(skeleton_pose *pose, double pitch, double elbow, double spread)
{
    for (int side = 0; side < 2; side++) {
        pose->pitch[ARM + side] = pitch;
        pose->pitch[FOREARM + side] = elbow;
        pose->roll[ARM + side] = side ? -spread : spread;
    }
}

static skeleton_pose idle_pose(double phase)
{
    double sway = sin(FULL_TURN * phase);
    skeleton_pose pose = {
        .pitch[CHEST] = 8 + 2 * sway, .roll[CHEST] = 3 * cos(FULL_TURN * phase), .yaw[HEAD] = 12 * sway};
    set_arms(&pose, -32 - 5 * sway, -30, 5);
    return pose;
}

static skeleton_pose move_pose(double phase)
{
    double swing = sin(FULL_TURN * phase);
    skeleton_pose pose = {.pitch = {[HIPS] = 5, [CHEST] = 11, [HEAD] = -10},
                          .yaw[CHEST] = 9 * swing,
                          .lift = -0.035 + 0.025 * cos(2 * FULL_TURN * phase)};
    set_arms(&pose, -78, -18, 3);
    for (int side = 0; side < 2; side++) {
        double sign = side ? -1 : 1;
        pose.pitch[THIGH + side] = -14 - 33 * sign * swing;
        pose.pitch[SHIN + side] = 14 + 58 * fmax(sign * cos(FULL_TURN * (phase + 0.07)), 0);
        pose.pitch[ARM + side] += 14 * sign * swing;
    }
    return pose;
}

static skeleton_pose attack_pose(double phase)
{
    double raised = smoothstep(0, 0.45, phase) - smoothstep(0.45, 0.62, phase),
           lunge = smoothstep(0.45, 0.62, phase) - smoothstep(0.7, 1, phase);
    skeleton_pose pose = {.pitch = {[CHEST] = 8 - 20 * raised + 30 * lunge,
                                    [THIGH] = -25 * lunge,
                                    [THIGH + 1] = 15 * lunge,
                                    [SHIN] = 20 * lunge},
                          .lift = -0.035 * lunge,
                          .shift = 0.15 * lunge};
    set_arms(&pose, -32 - 130 * raised - 50 * lunge, -30 + 22 * lunge, 5 + 10 * raised);
    return pose;
}

static skeleton_pose hit_pose(double phase)
{
    double jolt = smoothstep(0, 0.2, phase) - smoothstep(0.3, 1, phase);
    skeleton_pose pose = {.pitch = {[CHEST] = 8 - 32 * jolt, [HEAD] = -25 * jolt}, .shift = -0.08 * jolt};
    set_arms(&pose, -32 - 25 * jolt, -30, 5 + 35 * jolt);
    return pose;
}

// The figure falls on its back, lies there, and sinks out of sight.
static skeleton_pose death_pose(double phase)
{
    double down = smoothstep(0, 0.22, phase), buckle = 4 * down * (1 - down);
    skeleton_pose pose = {
        .pitch = {[HIPS] = -90 * down, [CHEST] = 8 - 8 * down, [THIGH] = -25 * buckle, [SHIN] = 50 * buckle},
        .yaw[HEAD] = 40 * down,
        .roll = {[THIGH] = 12 * down, [THIGH + 1] = -16 * down},
        .lift = -0.79 * down - 0.36 * smoothstep(0.75, 1, phase),
        .shift = -0.3 * down};
    set_arms(&pose, -32 + 32 * down - 60 * buckle, -30 + 25 * down, 5 + 60 * down);
    return pose;
}

static skeleton_pose (*const pose_functions[ROLE_COUNT])(double) = {idle_pose, move_pose, attack_pose, hit_pose,
                                                                    death_pose};
static const source_clip clips[ROLE_COUNT] = {{"idle", 2}, {"move", 0.8}, {"attack", 0.8}, {"hit", 0.3}, {"death", 2}};

// Returns a rotation in the plane of two axes, from one toward the other.
static transform rotation(int from, int to, double degrees)
{
    transform matrix = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    matrix.m[from][from] = matrix.m[to][to] = cos(degrees * RADIANS_PER_DEGREE);
    matrix.m[to][from] = sin(degrees * RADIANS_PER_DEGREE);
    matrix.m[from][to] = -matrix.m[to][from];
    return matrix;
}

static void place_bones(const skeleton_pose *pose, transform bones[BONE_COUNT])
{
    for (bone index = 0; index < BONE_COUNT; index++) {
        transform yaw = rotation(2, 0, pose->yaw[index]), pitch = rotation(1, 2, pose->pitch[index]),
                  roll = rotation(0, 1, pose->roll[index]);
        transform local = thg_io_transform_product(&yaw, &pitch);
        local = thg_io_transform_product(&local, &roll);
        local.m[0][3] = joints[index].x;
        local.m[1][3] = joints[index].y + (index == HIPS ? pose->lift : 0);
        local.m[2][3] = index == HIPS ? pose->shift : 0;
        bones[index] = index == HIPS ? local : thg_io_transform_product(&bones[joints[index].parent], &local);
    }
}

typedef struct figure {
    model model;
    const body_part *parts, *parts_end;
} figure;

// Returns the number of a prism's end caps. A prism that tapers to a point has no cap there.
static int cap_count(const body_part *prism) { return prism->low_half[0] > 0 ? 2 : 1; }

// Computes the vertices of one frame. A prism has a low and a high vertex for each side, with smooth normals.
static void pose_figure(const model *source, int32_t clip, double phase, throng_vec3 *positions, throng_vec3 *normals)
{
    const figure *self = (const figure *)source;
    transform bones[BONE_COUNT];
    skeleton_pose pose = pose_functions[clip](phase);
    place_bones(&pose, bones);
    for (const body_part *prism = self->parts; prism < self->parts_end; prism++)
        for (int corner = 0; corner < 2 * prism->sides; corner++) {
            bool high = corner & 1;
            double angle = FULL_TURN * ((corner >> 1) + 0.5) / prism->sides, reach = prism->sides == 4 ? sqrt(2) : 1;
            double x = sin(angle) * reach, z = cos(angle) * reach;
            const double *half = high ? prism->high_half : prism->low_half;
            throng_vec3 vertex = {(float)(prism->x + x * half[0]), (float)(high ? prism->high : prism->low),
                                  (float)(prism->z + z * half[1])};
            *positions++ = transform_apply(&bones[prism->bone], vertex, 1);
            *normals++ =
                transform_apply(&bones[prism->bone], (throng_vec3){(float)x, high ? 0.8f : -0.3f, (float)z}, 0);
        }
}

static void build_figure(const model *source, throng_character *character)
{
    const figure *self = (const figure *)source;
    uint32_t *out = character->indices, first = 0;
    for (const body_part *prism = self->parts; prism < self->parts_end; first += 2 * (uint32_t)prism++->sides)
        for (uint32_t side = 0, sides = (uint32_t)prism->sides; side < sides; side++) {
            uint32_t low = first + 2 * side, next = first + 2 * ((side + 1) % sides);
            const uint32_t triangles[4][3] = {
                {low, next + 1, low + 1}, {low, next, next + 1}, {first + 1, low + 1, next + 1}, {first, next, low}};
            bool in_cap = side > 0 && side + 1 < sides, has_low_cap = cap_count(prism) == 2;
            const bool wanted[4] = {true, has_low_cap, in_cap, in_cap && has_low_cap};
            for (int i = 0; i < 4; i++)
                for (int corner = 0; wanted[i] && corner < 3; corner++) *out++ = triangles[i][corner];
            for (uint32_t end = 0; end < 2; end++)
                memcpy(character->colours[low + end], material_colours[prism->material], 4);
        }
}

throng_status thg_io_bake_builtin_figure(bool coarse, const throng_character_def *def, throng_character **character,
                                         throng_error *error)
{
    figure self = {{0, 0, ROLE_COUNT, clips, build_figure, pose_figure},
                   coarse ? coarse_parts : fine_parts,
                   coarse ? coarse_parts + COUNT_OF(coarse_parts) : fine_parts + COUNT_OF(fine_parts)};
    for (const body_part *prism = self.parts; prism < self.parts_end; prism++) {
        self.model.vertex_count += 2 * prism->sides;
        self.model.triangle_count += cap_count(prism) * (2 * prism->sides - 2);
    }
    return thg_io_sample_model(&self.model, def, character, error);
}
