// Poses the agents and corpses that are in view, and writes them to a game's instance buffer.
#include "render/instances.h"

#include "gameplay/combat/attack_time.h"
#include "gameplay/spawning/views.h"

// The seconds that the idle animation takes to loop.
#define IDLE_SECONDS 2.0f

// What one call of thg_write_instances works with.
typedef struct instance_writer {
    const crowd *crowd;
    const gameplay *play;
    const throng_instance_def *def;
    frustum view; // set only when the def culls
    instance_buffer *out;
    bool leaves_some_out; // whether the def culls, or some agent is hidden
    posing_context posing;
} instance_writer;

// Whether any of a body may be on screen, wherever interpolation and smoothing draw it. True when the def does not
// cull.
FORCE_INLINE bool is_in_view(const instance_writer *self, world_pos at, const body_shape *shape)
{
    return !self->def->cull ||
           frustum_overlaps_body(&self->view, world_pos_to_vec3(at),
                                 shape->bounding_radius + shape->radius * self->def->max_offset + TELEPORT_DISTANCE,
                                 shape->height);
}

// Sets an instance's hit flash, and replaces its idle or walking animation if it is attacking or has been hit.
static void animate_attack_or_hit(const throng_archetype_def *def, const status_effects *effects,
                                  throng_instance *instance)
{
    instance->flash = min_float(effects->hit_time / max_float(def->animation.hit_time, 1e-6f), 1);
    if (effects->flags & EFFECT_ATTACKING) {
        attack_timing attack = current_attack_timing(def, effects);
        instance->animation = THRONG_ANIMATION_ATTACK;
        instance->phase =
            max_float(1 - attack_time_left(def, effects) / max_float(attack.wind_up + attack.recovery, 1e-6f), 0);
    } else if (effects->hit_time > 0) {
        instance->animation = THRONG_ANIMATION_HIT;
        instance->phase = 1 - instance->flash;
    }
}

static posing_fn *posing_kernel_for(throng_simd simd)
{
    switch (simd) {
#if defined(ARCH_X86_64)
    case THRONG_SIMD_SSE2: return thg_kernels_sse2_pose;
    case THRONG_SIMD_AVX2: return thg_kernels_avx2_pose;
    case THRONG_SIMD_AVX512: return thg_kernels_avx512_pose;
#elif defined(ARCH_ARM64)
    case THRONG_SIMD_NEON: return thg_kernels_neon_pose;
#elif defined(ARCH_WASM)
    case THRONG_SIMD_WASM: return thg_kernels_wasm_pose;
#endif
    default: return thg_kernels_scalar_pose;
    }
}

// Works out what the posing kernel needs of each archetype.
static void fill_posing_archetypes(instance_writer *self)
{
    const crowd *crowd = self->crowd;
    for (int32_t i = 0; i < crowd->archetypes.count; i++) {
        const body_shape *shape = &crowd->archetypes.shapes[i];
        float radius = shape->radius * GRID_UNITS_PER_METRE,
              row_height = (float)max_int(crowd->grid.classes[shape->size_class].row_height, 1);
        self->posing.archetypes[i] = (posing_archetype){self->def->max_offset * shape->radius,
                                                        1 / crowd->archetypes.items[i].def.animation.stride,
                                                        2 * ROW_NEIGHBOURS * PI * radius * radius / row_height, 0};
    }
}

FORCE_INLINE bool slot_is_drawn(const instance_writer *self, int32_t slot)
{
    const crowd *crowd = self->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    return is_in_view(self, body_place(body), crowd_shape_at(crowd, slot)) &&
           !read_agent_extras(&crowd->agents, body->index)->hidden;
}

static bool any_agent_is_hidden(const agents *agents)
{
    for (int32_t index = 0; agents->extras && index < agents->ids.used; index++)
        if (agents->extras[index].hidden) return true;
    return false;
}

// Moves `run` on to the next slots that are all drawn, at most a batch of them. False when none are left. Agents are
// sorted by position, so most runs are whole batches.
static bool next_drawn_run(const instance_writer *self, slot_range *run)
{
    int32_t count = self->crowd->agents.count, slot = run->end;
    while (slot < count && !slot_is_drawn(self, slot)) slot++;
    *run = (slot_range){slot, min_int(slot + POSING_BATCH, count)};
    if (!self->leaves_some_out) return slot < count;
    while (slot < run->end && slot_is_drawn(self, slot)) slot++;
    run->end = slot;
    return run->begin < count;
}

static void write_agents(instance_writer *self, posing_fn *pose_batch)
{
    const crowd *crowd = self->crowd;
    const agents *agents = &crowd->agents;
    fill_posing_archetypes(self);
    for (slot_range run = {0, 0}; next_drawn_run(self, &run);) {
        posed_agent poses[POSING_BATCH];
        int32_t count = run.end - run.begin, effect_checks = self->play->status_effects.count ? count : 0;
        for (int32_t i = 0; i < effect_checks; i++)
            PREFETCH(&agents->gameplay_states[agents->now.bodies[run.begin + i].index]);
        if (!self->def->group_by_archetype) {
            self->posing.prefetched_bytes = (size_t)self->out->next_index[0] * (size_t)self->def->stride;
            self->posing.prefetch_limit = (size_t)self->out->capacity * (size_t)self->def->stride;
        }
        pose_batch(&self->posing, run, poses);
        for (int32_t i = 0; i < effect_checks; i++)
            if (agents->gameplay_states[poses[i].instance.id.index].status_effects)
                animate_attack_or_hit(crowd_def_at(crowd, run.begin + i),
                                      status_effects_of(&self->play->status_effects, crowd, run.begin + i),
                                      &poses[i].instance);
        // The kernel gives the archetype variant of each agent, and the game knows only the archetype behind it.
        for (int32_t i = 0; crowd->archetypes.count > crowd->archetypes.declared_count && i < count; i++) {
            uint32_t *archetype_id = &poses[i].instance.archetype.index;
            *archetype_id = (uint32_t)crowd->archetypes.items[*archetype_id - 1].variant.base + 1;
        }
        instance_attributes attributes[POSING_BATCH];
        for (int32_t i = 0; agents->extras && i < count; i++) {
            const agent_extras *extras = &agents->extras[poses[i].instance.id.index];
            attributes[i] =
                (instance_attributes){extras->scale == 0 ? 1 : extras->scale, extras->clip, extras->variant};
        }
        thg_instance_buffer_write(self->out, poses, agents->extras ? attributes : NULL, count);
    }
}

static bool corpse_is_in_view(const instance_writer *self, const corpse *dead)
{
    body_shape size = self->crowd->archetypes.shapes[dead->archetype];
    size.bounding_radius *= dead->scale;
    size.height *= dead->scale;
    return is_in_view(self, dead->position, &size);
}

static void write_corpses(instance_writer *self)
{
    for (int32_t i = 0; i < self->play->corpses.count; i++) {
        const corpse *dead = &self->play->corpses.items[i];
        const throng_animation_profile *timing = &self->crowd->archetypes.items[dead->archetype].def.animation;
        if (!corpse_is_in_view(self, dead)) continue;
        vec3 at =
            vec3_add(world_pos_to_vec3(dead->position),
                     vec3_scale(dead->velocity, dead->age > 0 ? self->posing.steps_ahead * self->posing.timestep : 0));
        throng_instance instance = {at,
                                    dead->yaw,
                                    dead->id,
                                    {dead->archetype + 1},
                                    THRONG_ANIMATION_DEATH,
                                    min_float(dead->age / max_float(timing->corpse_time, 1e-6f), 1),
                                    max_float(1 - dead->age / max_float(timing->hit_time, 1e-6f), 0)};
        thg_instance_buffer_write(self->out, &(posed_agent){instance, thg_direction_of_yaw(dead->yaw)},
                                  &(instance_attributes){dead->scale, 0, dead->variant}, 1);
    }
}

// Counts each archetype's instances, and sets `next_index` to where each group begins.
static void find_group_starts(instance_writer *self)
{
    const crowd *crowd = self->crowd;
    const gameplay *play = self->play;
    const archetype *archetypes = crowd->archetypes.items;
    for (int32_t i = 0; !self->leaves_some_out && i < crowd->archetypes.count; i++)
        self->out->next_index[archetypes[i].variant.base] += archetypes[i].population;
    for (int32_t slot = 0; self->leaves_some_out && slot < crowd->agents.count; slot++)
        self->out->next_index[archetypes[body_archetype(&crowd->agents.now.bodies[slot])].variant.base] +=
            slot_is_drawn(self, slot);
    for (int32_t i = 0; i < play->corpses.count; i++)
        self->out->next_index[play->corpses.items[i].archetype] += corpse_is_in_view(self, &play->corpses.items[i]);
    for (int32_t i = 0, first = 0; i < crowd->archetypes.declared_count; i++) {
        first += self->out->next_index[i];
        self->out->next_index[i] = first - self->out->next_index[i];
    }
}

int32_t thg_write_instances(const crowd *crowd, const gameplay *play, drawn_positions *drawn, frame_time time,
                            throng_simd simd, instance_buffer *out)
{
    const throng_instance_def *def = out->def;
    int32_t group_count = crowd->archetypes.declared_count;
    double idle_loops = ((double)time.step_count + time.step_fraction) * time.timestep / IDLE_SECONDS;
    float steps_ahead = time.step_fraction - (float)(def->interpolation == THRONG_INTERPOLATE);
    instance_writer self = {crowd,
                            play,
                            def,
                            .out = out,
                            .leaves_some_out = def->cull || any_agent_is_hidden(&crowd->agents),
                            .posing = {.crowd = crowd,
                                       .drawn = drawn,
                                       .timestep = time.timestep,
                                       .steps_ahead = def->interpolation == THRONG_NO_INTERPOLATION ? 0 : steps_ahead,
                                       .smoothing = def->smoothing,
                                       .idle_phase = (float)(idle_loops - floor(idle_loops)),
                                       .wants_yaw = def->transform == THRONG_TRANSFORM_POSITION_YAW,
                                       .buffer = out->bytes,
                                       .stride = def->stride}};
    if (def->cull) self.view = thg_frustum_from_view(&def->view, 0);
    if (out->group_counts) memset(out->group_counts, 0, (size_t)group_count * sizeof *out->group_counts);
    drawn->draw_tick =
        (uint32_t)time.step_count * DRAW_TICKS_PER_STEP + (uint32_t)(time.step_fraction * DRAW_TICKS_PER_STEP);
    drawn->has_bounds = def->measure_bounds;
    for (int32_t i = 0; def->measure_bounds && i < THRONG_MAX_ARCHETYPES; i++)
        out->bounds[i] = (instance_bounds){EMPTY_BOUNDS, 0};
    if (def->group_by_archetype) find_group_starts(&self);
    write_agents(&self, posing_kernel_for(simd));
    write_corpses(&self);
    drawn->max_offset = sqrtf(self.posing.max_offset_squared) + TELEPORT_DISTANCE;
    return out->next_index[def->group_by_archetype && group_count ? group_count - 1 : 0];
}

bounds thg_bounds_of_instances(const archetypes *archetypes, const drawn_positions *drawn, int32_t index)
{
    const instance_bounds *spread = &drawn->bounds[index];
    if (bounds_are_empty(spread->feet)) return spread->feet;
    const body_shape *shape = &archetypes->shapes[index];
    float radius = shape->bounding_radius * spread->max_scale;
    return (bounds){vec3_sub(spread->feet.min, (vec3){radius, 0, radius}),
                    vec3_add(spread->feet.max, (vec3){radius, shape->height * spread->max_scale, radius})};
}
