// Posing the agents and corpses that are in view, for a game's instance buffer.
#include "base/error.h"
#include "base/platform/float_mode.h"
#include "gameplay/combat/status_effects.h"
#include "gameplay/spawning/spawn_points.h"
#include "gameplay/tables.h"
#include "render/instance_buffer.h"
#include "render/posing.h"
#include "world/world.h"

#define IDLE_SECONDS 2.0f

typedef struct frame {
    throng_world *world;
    const throng_instance_def *def;
    frustum view;
    instance_buffer out;
    posing_context posing;
} frame;

FORCE_INLINE bool is_in_view(const frame *self, world_pos at, const body_shape *shape)
{
    return !self->def->cull ||
           frustum_overlaps_body(&self->view, world_pos_to_vec3(at),
                                 shape->bounding_radius + shape->radius * self->def->max_offset + TELEPORT_DISTANCE,
                                 shape->height);
}

static void show_condition(const throng_archetype_def *def, const status_effects *state, throng_instance *seen)
{
    attack_timing swing = current_attack_timing(def, state);
    seen->flash = min_float(state->hit_time / max_float(def->animation.hit_time, 1e-6f), 1);
    if (state->flags & EFFECT_ATTACKING) {
        float left = state->attack_time + (state->flags & EFFECT_RECOVERING ? 0 : swing.recovery);
        seen->animation = THRONG_ANIMATION_ATTACK;
        seen->phase = max_float(1 - left / max_float(swing.wind_up + swing.recovery, 1e-6f), 0);
    } else if (state->hit_time > 0) {
        seen->animation = THRONG_ANIMATION_HIT;
        seen->phase = 1 - seen->flash;
    }
}

static posing_fn *posing_for(throng_simd simd)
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

static void describe_builds(frame *self)
{
    const crowd *crowd = &self->world->crowd;
    for (int32_t i = 0; i < crowd->archetypes.count; i++) {
        const body_shape *shape = &crowd->archetypes.shapes[i];
        float radius = shape->radius * GRID_UNITS_PER_METRE,
              row_height = (float)max_int(crowd->grid.classes[shape->size_class].row_height, 1);
        self->posing.archetypes[i] = (posing_archetype){self->def->max_offset * shape->radius,
                                                        1 / crowd->archetypes.items[i].def.animation.stride,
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
        posed_agent poses[POSING_BATCH];
        int32_t count = run.end - run.begin, with_conditions = world->gameplay.status_effects.count ? count : 0;
        for (int32_t i = 0; i < with_conditions; i++)
            PREFETCH(&agents->gameplay_states[agents->now.bodies[run.begin + i].index]);
        if (!self->def->group_by_archetype) {
            self->posing.prefetched_bytes = (size_t)self->out.next_index[0] * (size_t)self->def->stride;
            self->posing.prefetch_limit = (size_t)self->out.capacity * (size_t)self->def->stride;
        }
        pose_batch(&self->posing, run, poses);
        for (int32_t i = 0; i < with_conditions; i++)
            if (agents->gameplay_states[poses[i].instance.id.index].status_effects)
                show_condition(crowd_def_at(crowd, run.begin + i),
                               status_effects_of(&world->gameplay, crowd, run.begin + i), &poses[i].instance);
        for (int32_t i = 0; crowd->archetypes.count > crowd->archetypes.declared_count && i < count; i++) {
            uint32_t *kind = &poses[i].instance.archetype.index;
            *kind = (uint32_t)crowd->archetypes.items[*kind - 1].variant.base + 1;
        }
        instance_attributes costumes[POSING_BATCH];
        for (int32_t i = 0; agents->extras && i < count; i++) {
            const agent_extras *own = &agents->extras[poses[i].instance.id.index];
            costumes[i] = (instance_attributes){own->scale == 0 ? 1 : own->scale, own->clip, own->variant};
        }
        thg_instance_buffer_write(&self->out, poses, agents->extras ? costumes : NULL, count);
    }
}

static bool corpse_is_in_view(const frame *self, const corpse *dead)
{
    body_shape size = self->world->crowd.archetypes.shapes[dead->archetype];
    size.bounding_radius *= dead->scale;
    size.height *= dead->scale;
    return is_in_view(self, dead->position, &size);
}

static void write_corpses(frame *self)
{
    const throng_world *world = self->world;
    for (int32_t i = 0; i < world->gameplay.corpses.count; i++) {
        const corpse *dead = &world->gameplay.corpses.items[i];
        const throng_animation_profile *timing = &world->crowd.archetypes.items[dead->archetype].def.animation;
        if (!corpse_is_in_view(self, dead)) continue;
        vec3 at = vec3_add(
            world_pos_to_vec3(dead->position),
            vec3_scale(dead->velocity, dead->age > 0 ? self->posing.steps_ahead * world->settings.timestep : 0));
        throng_instance seen = {at,
                                dead->yaw,
                                dead->id,
                                {dead->archetype + 1},
                                THRONG_ANIMATION_DEATH,
                                min_float(dead->age / max_float(timing->corpse_time, 1e-6f), 1),
                                max_float(1 - dead->age / max_float(timing->hit_time, 1e-6f), 0)};
        thg_instance_buffer_write(&self->out, &(posed_agent){seen, thg_direction_of_yaw(dead->yaw)},
                                  &(instance_attributes){dead->scale, 0, dead->variant}, 1);
    }
}

// Finds where each archetype's instances begin.
static void plan_groups(frame *self)
{
    const crowd *crowd = &self->world->crowd;
    const gameplay *play = &self->world->gameplay;
    const archetype *kinds = crowd->archetypes.items;
    for (int32_t i = 0; !self->def->cull && i < crowd->archetypes.count; i++)
        self->out.next_index[kinds[i].variant.base] += kinds[i].population;
    for (int32_t slot = 0; self->def->cull && slot < crowd->agents.count; slot++)
        self->out.next_index[kinds[body_archetype(&crowd->agents.now.bodies[slot])].variant.base] +=
            slot_is_in_view(self, slot);
    for (int32_t i = 0; i < play->corpses.count; i++)
        self->out.next_index[play->corpses.items[i].archetype] += corpse_is_in_view(self, &play->corpses.items[i]);
    for (int32_t i = 0, first = 0; i < crowd->archetypes.declared_count; i++) {
        first += self->out.next_index[i];
        self->out.next_index[i] = first - self->out.next_index[i];
    }
}

throng_status throng_write_instances(throng_world *world, const throng_instance_def *def, void *instances,
                                     int32_t capacity, int32_t *count, int32_t *group_counts)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, count);
    throng_instance_def full;
    TRY(thg_import_def(world->units, &thg_instance_def_table, def, &full, &world->error));
    if (capacity < 0 || (capacity && !instances))
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT,
                    "capacity is %d; it must be 0 or more, and 0 with no instances", capacity);
    drawn_positions *looks = &world->looks;
    int32_t kinds = world->crowd.archetypes.declared_count;
    if (!thg_heap_grow(&world->heap, &looks->items, &looks->capacity, world->crowd.agents.capacity,
                       sizeof(drawn_position)))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the drawn positions");

    float_mode caller = thg_float_mode_enter();
    float fraction = (float)world->step_fraction;
    double seconds = ((double)world->step_count + fraction) * world->settings.timestep / IDLE_SECONDS;
    float ahead = fraction - (float)(full.interpolation == THRONG_INTERPOLATE);
    frame self = {world, &full, .out = {&full, world->units, instances, capacity, group_counts, {0}},
                  .posing = {&world->crowd, looks, world->settings.timestep,
                             full.interpolation == THRONG_NO_INTERPOLATION ? 0 : ahead, full.smoothing,
                             .idle_phase = (float)(seconds - floor(seconds)),
                             .wants_yaw = full.transform == THRONG_TRANSFORM_POSITION_YAW, .buffer = instances,
                             .stride = full.stride}};
    if (full.cull) self.view = thg_frustum_from_view(&full.view, 0);
    if (group_counts) memset(group_counts, 0, (size_t)kinds * sizeof *group_counts);
    looks->draw_tick = (uint32_t)world->step_count * DRAW_TICKS_PER_STEP + (uint32_t)(fraction * DRAW_TICKS_PER_STEP);
    if (full.group_by_archetype) plan_groups(&self);
    write_agents(&self);
    write_corpses(&self);
    looks->max_offset = sqrtf(self.posing.max_offset_squared) + TELEPORT_DISTANCE;
    thg_float_mode_leave(caller);
    *count = self.out.next_index[full.group_by_archetype && kinds ? kinds - 1 : 0];
    return !instances || *count <= capacity
               ? THRONG_OK
               : FAIL(&world->error, THRONG_PARTIAL, "%d of %d instances fitted", capacity, *count);
}
