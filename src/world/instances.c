// Filling a game's instance buffer.
#include "base/error.h"
#include "base/float_mode.h"
#include "play/conditions.h"
#include "play/posing.h"
#include "play/spots.h"
#include "play/tables.h"
#include "throng/draw.h"
#include "world/world.h"

#define IDLE_SECONDS 2.0f

static const char *const transform_names[] = {"position_yaw", "3x4", "4x4", NULL};
static const char *const interpolation_names[] = {"interpolate", "extrapolate", "none", NULL};
static const int32_t transform_sizes[] = {16, 48, 64};

static throng_status check_layout(const void *value, throng_error *error)
{
    const throng_instance_def *def = value;
    const struct {
        const char *name;
        int32_t offset, size;
    } parts[] = {{"transform", def->transform_offset, transform_sizes[def->transform]},
                 {"id", def->id_offset, 8},
                 {"archetype", def->archetype_offset, 4},
                 {"animation", def->animation_offset, 4},
                 {"phase", def->phase_offset, 4},
                 {"flash", def->flash_offset, 4}};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].offset == THRONG_NO_OFFSET) continue;
        if (parts[i].offset + parts[i].size > def->stride)
            return FAIL(error, THRONG_ERROR_ARGUMENT, "%s_offset is %d, so its %d bytes pass the stride, %d",
                        parts[i].name, parts[i].offset, parts[i].size, def->stride);
        for (int j = 0; j < i; j++)
            if (parts[j].offset != THRONG_NO_OFFSET && parts[i].offset < parts[j].offset + parts[j].size &&
                parts[j].offset < parts[i].offset + parts[i].size)
                return FAIL(error, THRONG_ERROR_ARGUMENT,
                            "%s_offset is %d, which overlaps the %s; move it, or give THRONG_NO_OFFSET", parts[i].name,
                            parts[i].offset, parts[j].name);
    }
    return !def->cull || IS_WITHIN(def->view, MOST_VIEW_ENTRY)
               ? THRONG_OK
               : FAIL(error, THRONG_ERROR_ARGUMENT, "view must hold numbers within %g of 0", (double)MOST_VIEW_ENTRY);
}

#define OFFSET_ROW(field, member, help) \
    INT_ROW(field, "bytes", offsetof(throng_instance, member), THRONG_NO_OFFSET, 65536, help)

#define OWNER throng_instance_def
static const throng_param instance_rows[] = {
    OPAQUE_ROW(size),
    INT_ROW(stride, "bytes", sizeof(throng_instance), 1, 65536, "From one instance to the next."),
    ENUM_ROW(transform, THRONG_TRANSFORM_POSITION_YAW, transform_names, "How an instance is placed."),
    OFFSET_ROW(transform_offset, position, "Of that."),
    OFFSET_ROW(id_offset, id, "Of its agent's id."),
    OFFSET_ROW(archetype_offset, archetype, "Of its archetype's id."),
    OFFSET_ROW(animation_offset, animation, "Of what it is seen to do."),
    OFFSET_ROW(phase_offset, phase, "Of the phase of that."),
    OFFSET_ROW(flash_offset, flash, "Of its hit flash."),
    ENUM_ROW(interpolation, THRONG_INTERPOLATE, interpolation_names, "Where between steps agents are drawn."),
    FLOAT_ROW(smoothing, "s", 0.08, 0, 10, "How long a packed crowd lags, to hide its jostling."),
    FLOAT_ROW(max_offset, "radii", 1, 0, 10, "The most that smoothing moves an agent."),
    BOOL_ROW(cull, 0, "Whether to leave out those that are not in the view."),
    OPAQUE_ROW(view),
    BOOL_ROW(group_by_archetype, 0, "Whether each archetype's instances stand together."),
};
const throng_param_table instance_def_table =
    DEF_TABLE("instance_def", instance_rows, group_by_archetype, check_layout);
#undef OWNER

DEFINE_INIT(instance_def)

typedef struct frame {
    throng_world *world;
    const throng_instance_def *def;
    frustum view;
    char *buffer;
    int32_t capacity;
    int32_t *written;
    // Where each archetype's next instance goes. Without groups, all take the first.
    int32_t next[THRONG_MAX_ARCHETYPES];
    posing posing;
} frame;

FORCE_INLINE bool is_in_view(const frame *self, place at, const shape *shape)
{
    return !self->def->cull ||
           frustum_sees(&self->view, place_to_vec3(at),
                        shape->reach + shape->radius * self->def->max_offset + JUMP_DISTANCE, shape->height);
}

FORCE_INLINE void put(char *instance, int32_t offset, const void *value, size_t size)
{
    if (offset != THRONG_NO_OFFSET) memcpy(instance + offset, value, size);
}

// Whether the buffer is a plain array of throng_instance, in any order.
static bool has_own_layout(const throng_instance_def *def)
{
    return def->stride == sizeof(throng_instance) && def->transform == THRONG_TRANSFORM_POSITION_YAW &&
           def->transform_offset == 0 && def->id_offset == offsetof(throng_instance, id) &&
           def->archetype_offset == offsetof(throng_instance, archetype) &&
           def->animation_offset == offsetof(throng_instance, animation) &&
           def->phase_offset == offsetof(throng_instance, phase) &&
           def->flash_offset == offsetof(throng_instance, flash) && !def->group_by_archetype;
}

static void write_poses(frame *self, const posed *poses, int32_t count)
{
    if (has_own_layout(self->def) && !self->written && count <= self->capacity - self->next[0]) {
        char *out = self->buffer + (size_t)self->next[0] * sizeof(throng_instance);
        for (int32_t i = 0; i < count; i++)
            memcpy(out + (size_t)i * sizeof(throng_instance), &poses[i], sizeof(throng_instance));
        self->next[0] += count;
        return;
    }
    // Copies, which the compiler knows that the buffer cannot change.
    const throng_instance_def def = *self->def;
    char *buffer = self->buffer;
    int32_t capacity = self->capacity, *written = self->written, in_order = self->next[0];
    for (const posed *each = poses; each < poses + count; each++) {
        const throng_instance *seen = &each->instance;
        int32_t number = def.group_by_archetype ? self->next[seen->archetype.index - 1]++ : in_order++;
        if (number >= capacity) continue;
        if (written) written[seen->archetype.index - 1]++;
        char *out = buffer + (size_t)number * (size_t)def.stride;
        vec3 at = seen->position;
        vec2 forward = each->forward;
        if (def.transform == THRONG_TRANSFORM_POSITION_YAW)
            put(out, def.transform_offset, seen, 16);
        else if (def.transform == THRONG_TRANSFORM_3X4)
            put(out, def.transform_offset,
                (float[]){forward.z, 0, forward.x, at.x, 0, 1, 0, at.y, -forward.x, 0, forward.z, at.z}, 48);
        else
            put(out, def.transform_offset,
                (float[]){forward.z, 0, -forward.x, 0, 0, 1, 0, 0, forward.x, 0, forward.z, 0, at.x, at.y, at.z, 1},
                64);
        put(out, def.id_offset, &seen->id, sizeof seen->id);
        put(out, def.archetype_offset, &seen->archetype, sizeof seen->archetype);
        put(out, def.animation_offset, &seen->animation, sizeof seen->animation);
        put(out, def.phase_offset, &seen->phase, sizeof seen->phase);
        put(out, def.flash_offset, &seen->flash, sizeof seen->flash);
    }
    if (!def.group_by_archetype) self->next[0] = in_order;
}

static void show_condition(const throng_archetype_def *def, const condition *state, throng_instance *seen)
{
    const throng_swing_attack *swing = &def->attack.swing;
    seen->flash = min_float(state->hit_time / max_float(def->animation.hit_time, 1e-6f), 1);
    if (state->flags & CONDITION_SWINGING) {
        float left = state->swing_time + (state->flags & CONDITION_STRUCK ? 0 : swing->recovery);
        seen->animation = THRONG_ANIMATION_ATTACK;
        seen->phase = max_float(1 - left / max_float(swing->wind_up + swing->recovery, 1e-6f), 0);
    } else if (state->hit_time > 0) {
        seen->animation = THRONG_ANIMATION_HIT;
        seen->phase = 1 - seen->flash;
    }
}

static posing_fn *posing_for(throng_simd simd)
{
    switch (simd) {
#if defined(ARCH_X86_64)
    case THRONG_SIMD_SSE2: return throng_kernels_sse2_pose;
    case THRONG_SIMD_AVX2: return throng_kernels_avx2_pose;
    case THRONG_SIMD_AVX512: return throng_kernels_avx512_pose;
#elif defined(ARCH_ARM64)
    case THRONG_SIMD_NEON: return throng_kernels_neon_pose;
#endif
    default: return throng_kernels_scalar_pose;
    }
}

static void describe_builds(frame *self)
{
    const crowd *crowd = &self->world->crowd;
    for (int32_t i = 0; i < crowd->archetypes.count; i++) {
        const shape *shape = &crowd->archetypes.shapes[i];
        float radius = shape->radius * GRID_UNITS_PER_METRE,
              row_height = (float)max_int(crowd->grid.classes[shape->size_class].row_height, 1);
        self->posing.builds[i] =
            (build){self->def->max_offset * shape->radius, 1 / crowd->archetypes.items[i].def.animation.stride,
                    2 * ROW_NEIGHBOURS * PI * radius * radius / row_height, 0};
    }
}

FORCE_INLINE bool slot_is_in_view(const frame *self, int32_t slot)
{
    const crowd *crowd = &self->world->crowd;
    return is_in_view(self, body_place(&crowd->agents.now.bodies[slot]), crowd_shape_at(crowd, slot));
}

// Moves on to the next batch of slots that are all in view. Agents are sorted by place, so most are whole.
static bool next_run_in_view(const frame *self, slot_range *run)
{
    int32_t count = self->world->crowd.agents.count, slot = run->end;
    while (slot < count && !slot_is_in_view(self, slot)) slot++;
    *run = (slot_range){slot, min_int(slot + POSING_BATCH, count)};
    if (!self->def->cull) return slot < count;
    while (slot < run->end && slot_is_in_view(self, slot)) slot++;
    run->end = slot;
    return run->begin < count;
}

static void write_agents(frame *self)
{
    const throng_world *world = self->world;
    const crowd *crowd = &world->crowd;
    const agents *agents = &crowd->agents;
    posing_fn *pose_batch = posing_for(world->simd);
    describe_builds(self);
    for (slot_range run = {0, 0}; next_run_in_view(self, &run);) {
        posed poses[POSING_BATCH];
        int32_t count = run.end - run.begin, with_conditions = world->play.conditions.count ? count : 0;
        for (int32_t i = 0; i < with_conditions; i++)
            PREFETCH(&agents->vitals[agents->now.bodies[run.begin + i].index]);
        if (!self->def->group_by_archetype) {
            self->posing.warmed = (size_t)self->next[0] * (size_t)self->def->stride;
            self->posing.to_warm = (size_t)self->capacity * (size_t)self->def->stride;
        }
        pose_batch(&self->posing, run, poses);
        for (int32_t i = 0; i < with_conditions; i++)
            if (agents->vitals[poses[i].instance.id.index].condition)
                show_condition(crowd_def_at(crowd, run.begin + i), read_condition(&world->play, crowd, run.begin + i),
                               &poses[i].instance);
        write_poses(self, poses, count);
    }
}

static void write_corpses(frame *self)
{
    const throng_world *world = self->world;
    for (int32_t i = 0; i < world->play.corpses.count; i++) {
        const corpse *dead = &world->play.corpses.items[i];
        const throng_animation_profile *timing = &world->crowd.archetypes.items[dead->archetype].def.animation;
        if (!is_in_view(self, dead->at, &world->crowd.archetypes.shapes[dead->archetype])) continue;
        vec3 at =
            vec3_add(place_to_vec3(dead->at),
                     vec3_scale(dead->velocity, dead->age > 0 ? self->posing.ahead * world->settings.timestep : 0));
        throng_instance seen = {at,
                                dead->yaw,
                                dead->id,
                                {dead->archetype + 1},
                                THRONG_ANIMATION_DEATH,
                                min_float(dead->age / max_float(timing->corpse_time, 1e-6f), 1),
                                max_float(1 - dead->age / max_float(timing->hit_time, 1e-6f), 0)};
        write_poses(self, &(posed){seen, direction_of_yaw(dead->yaw)}, 1);
    }
}

// Finds where each archetype's instances begin.
static void plan_groups(frame *self)
{
    const crowd *crowd = &self->world->crowd;
    const play *play = &self->world->play;
    for (int32_t i = 0; !self->def->cull && i < crowd->archetypes.count; i++)
        self->next[i] = crowd->archetypes.items[i].population;
    for (int32_t slot = 0; self->def->cull && slot < crowd->agents.count; slot++)
        self->next[body_archetype(&crowd->agents.now.bodies[slot])] += slot_is_in_view(self, slot);
    for (int32_t i = 0; i < play->corpses.count; i++)
        self->next[play->corpses.items[i].archetype] +=
            is_in_view(self, play->corpses.items[i].at, &crowd->archetypes.shapes[play->corpses.items[i].archetype]);
    for (int32_t i = 0, first = 0; i < crowd->archetypes.count; i++) {
        first += self->next[i];
        self->next[i] = first - self->next[i];
    }
}

throng_status throng_write_instances(throng_world *world, const throng_instance_def *def, void *instances,
                                     int32_t capacity, int32_t *count, int32_t *group_counts)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, count);
    throng_instance_def full;
    TRY(params_import(&instance_def_table, def, &full, &world->error));
    if (capacity < 0 || (capacity && !instances))
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT,
                    "capacity is %d; it must be 0 or more, and 0 with no instances", capacity);
    looks *looks = &world->looks;
    int32_t kinds = world->crowd.archetypes.count;
    if (!heap_grow(&world->heap, &looks->items, &looks->capacity, world->crowd.agents.capacity, sizeof(look)))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the drawn positions");

    float_mode caller = float_mode_enter();
    float fraction = (float)world->step_fraction;
    double seconds = ((double)world->step_count + fraction) * world->settings.timestep / IDLE_SECONDS;
    float ahead = fraction - (float)(full.interpolation == THRONG_INTERPOLATE);
    frame self = {world,
                  &full,
                  .buffer = instances,
                  .capacity = capacity,
                  .written = group_counts,
                  .posing = {&world->crowd, looks, world->settings.timestep,
                             full.interpolation == THRONG_NO_INTERPOLATION ? 0 : ahead, full.smoothing,
                             .idle_phase = (float)(seconds - floor(seconds)),
                             .wants_yaw = full.transform == THRONG_TRANSFORM_POSITION_YAW, .buffer = instances,
                             .stride = full.stride}};
    if (full.cull) self.view = frustum_of(&full.view, 0);
    if (group_counts) memset(group_counts, 0, (size_t)kinds * sizeof *group_counts);
    looks->moment = (uint32_t)world->step_count * MOMENTS_PER_STEP + (uint32_t)(fraction * MOMENTS_PER_STEP);
    if (full.group_by_archetype) plan_groups(&self);
    write_agents(&self);
    write_corpses(&self);
    looks->reach = sqrtf(self.posing.furthest) + JUMP_DISTANCE;
    float_mode_leave(caller);
    *count = self.next[full.group_by_archetype && kinds ? kinds - 1 : 0];
    return !instances || *count <= capacity
               ? THRONG_OK
               : FAIL(&world->error, THRONG_PARTIAL, "%d of %d instances fitted", capacity, *count);
}
