// Filling a game's instance buffer.
#include "base/error.h"
#include "base/float_mode.h"
#include "play/conditions.h"
#include "play/spots.h"
#include "play/tables.h"
#include "throng/draw.h"
#include "world/world.h"

#define IDLE_SECONDS 2.0f
// Below this speed, in m/s, an agent is seen to stand.
#define WALKING_SPEED 0.3f
// One that was last drawn this many seconds ago, or that is this many metres from where its speed would put it, starts
// afresh.
#define FORGETTING_TIME 0.5f
#define JUMP_DISTANCE 1.0f
// Smoothing begins where bodies cover this share of the ground, and is whole this much further on.
#define LOOSE_COVER 0.4f
#define PACKING_SPAN 0.3f
enum { ROW_NEIGHBOURS = 2, PREFETCH_DISTANCE = 16 };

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
    float ahead; // of the last step, in steps: negative to interpolate
    float idle_phase;
    char *buffer;
    int32_t capacity;
    int32_t
        next[THRONG_MAX_ARCHETYPES]; // where each archetype's next instance goes; without groups, all take the first
    int32_t *written;
    float furthest; // squared, that any is drawn from where it is
} frame;

static bool is_in_view(const frame *self, place at, const shape *shape)
{
    return !self->def->cull ||
           frustum_sees(&self->view, place_to_vec3(at),
                        shape->reach + shape->radius * self->def->max_offset + JUMP_DISTANCE, shape->height);
}

FORCE_INLINE void put(char *instance, int32_t offset, const void *value, size_t size)
{
    if (offset != THRONG_NO_OFFSET) memcpy(instance + offset, value, size);
}

// Its yaw is left to the layout.
FORCE_INLINE void write_instance(frame *self, const throng_instance *seen, vec2 forward)
{
    const throng_instance_def *def = self->def;
    int32_t number = self->next[def->group_by_archetype ? seen->archetype.index - 1 : 0]++;
    if (number >= self->capacity) return;
    if (self->written) self->written[seen->archetype.index - 1]++;
    char *out = self->buffer + (size_t)number * (size_t)def->stride;
    vec3 at = seen->position;
    if (def->transform == THRONG_TRANSFORM_POSITION_YAW)
        put(out, def->transform_offset, (float[]){at.x, at.y, at.z, yaw_of_direction(forward)}, 16);
    else if (def->transform == THRONG_TRANSFORM_3X4)
        put(out, def->transform_offset,
            (float[]){forward.z, 0, forward.x, at.x, 0, 1, 0, at.y, -forward.x, 0, forward.z, at.z}, 48);
    else
        put(out, def->transform_offset,
            (float[]){forward.z, 0, -forward.x, 0, 0, 1, 0, 0, forward.x, 0, forward.z, 0, at.x, at.y, at.z, 1}, 64);
    put(out, def->id_offset, &seen->id, sizeof seen->id);
    put(out, def->archetype_offset, &seen->archetype, sizeof seen->archetype);
    put(out, def->animation_offset, &seen->animation, sizeof seen->animation);
    put(out, def->phase_offset, &seen->phase, sizeof seen->phase);
    put(out, def->flash_offset, &seen->flash, sizeof seen->flash);
}

// How an agent moved in the last step. A stray's start is lost, but it is at rest if it was spawned or relocated.
FORCE_INLINE vec3 last_move(const throng_world *world, int32_t slot)
{
    const crowd *crowd = &world->crowd;
    const body *now = &crowd->agents.now.bodies[slot];
    if (is_stray(&crowd->strays, slot))
        return vec3_scale((vec3){now->velocity.x, 0, now->velocity.z}, world->settings.timestep);
    const body *before = &crowd->agents.before.bodies[crowd->grid.order[slot]];
    vec2 move = place_offset(body_place(before), body_place(now));
    return (vec3){move.x, now->y - before->y, move.z};
}

// From 0 in the open to 1 in a jam, by the length of its row in the grid that the bodies beside it take up.
FORCE_INLINE float packing_at(const crowd *crowd, int32_t slot, const shape *shape)
{
    const grid *grid = &crowd->grid;
    if (slot < ROW_NEIGHBOURS || slot + ROW_NEIGHBOURS >= grid->count) return 0;
    float length = fabsf(grid->x[slot + ROW_NEIGHBOURS] - grid->x[slot - ROW_NEIGHBOURS]) *
                   (float)grid->classes[shape->size_class].row_height;
    float covered =
        shape->radius * shape->radius * (2 * ROW_NEIGHBOURS * PI * GRID_UNITS_PER_METRE * GRID_UNITS_PER_METRE);
    return clamp_float((covered / (length + 1) - LOOSE_COVER) * (1 / PACKING_SPAN), 0, 1);
}

static float fraction_of(float value) { return value - (float)(int32_t)value; }

FORCE_INLINE const look *update_look(frame *self, int32_t slot, const shape *shape, float stride)
{
    const throng_world *world = self->world;
    const body *body = &world->crowd.agents.now.bodies[slot];
    look *seen = &world->looks.items[body->index];
    vec3 move = last_move(world, slot);
    place at = place_moved(body_place(body), vec2_scale(vec3_planar(move), self->ahead));
    at.y += move.y * self->ahead;
    uint32_t generation = world->crowd.agents.ids.generations[body->index];
    float steps = (float)(world->looks.moment - seen->moment) * (1.0f / MOMENTS_PER_STEP),
          seconds = steps * world->settings.timestep;
    vec2 lag = place_offset(at, seen->at),
         surprise = vec2_add(vec2_sub(lag, seen->lag), vec2_scale(vec3_planar(move), steps));
    if (seen->generation != generation || seconds > FORGETTING_TIME ||
        vec2_dot(surprise, surprise) > JUMP_DISTANCE * JUMP_DISTANCE) {
        *seen = (look){at, {0, 0}, random_unit(hash_add(0, body->index)), generation, world->looks.moment};
    } else {
        float memory = self->def->smoothing * packing_at(&world->crowd, slot, shape),
              most = self->def->max_offset * shape->radius;
        lag = vec2_scale(lag, memory / (memory + seconds + 1e-9f));
        if (vec2_dot(lag, lag) > most * most) lag = vec2_scale(vec2_unit(lag), most);
        at = place_moved(at, lag);
        *seen = (look){at, lag, fraction_of(seen->walked + vec2_length(place_offset(seen->at, at)) / stride),
                       generation, world->looks.moment};
    }
    vec2 offset = place_offset(body_place(body), at);
    self->furthest = max_float(self->furthest, vec2_dot(offset, offset));
    return seen;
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

static void write_agents(frame *self)
{
    const throng_world *world = self->world;
    const crowd *crowd = &world->crowd;
    const sorted_arrays now = crowd->agents.now;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        const body *body = &now.bodies[slot];
        const shape *shape = crowd_shape_at(crowd, slot);
        uint32_t coming = now.bodies[min_int(slot + PREFETCH_DISTANCE, crowd->agents.count - 1)].index;
        if (!is_in_view(self, body_place(body), shape)) continue;
        PREFETCH(&world->looks.items[coming]);
        PREFETCH(&crowd->agents.ids.generations[coming]);
        if (world->play.conditions.count) PREFETCH(&crowd->agents.vitals[coming]);
        const throng_archetype_def *def = crowd_def_at(crowd, slot);
        const look *drawn = update_look(self, slot, shape, def->animation.stride);
        bool walks = vec2_dot(body->velocity, body->velocity) > WALKING_SPEED * WALKING_SPEED;
        throng_instance seen = {place_to_vec3(drawn->at),
                                0,
                                {body->index, drawn->generation},
                                {(uint32_t)body_archetype(body) + 1},
                                walks,
                                walks ? drawn->walked
                                      : fraction_of(self->idle_phase + (float)(body->index * 158 & 255) / 256),
                                0};
        if (world->play.conditions.count) show_condition(def, read_condition(&world->play, crowd, slot), &seen);
        // A small turn to the right, by how far it has yet to go.
        vec2 forward = unpack_vec2(now.minds[slot].facing);
        float turn = now.minds[slot].turn_rate * self->ahead * world->settings.timestep;
        forward = (vec2){forward.x - forward.z * turn, forward.z + forward.x * turn};
        write_instance(self, &seen,
                       self->def->transform == THRONG_TRANSFORM_POSITION_YAW ? forward : vec2_unit(forward));
    }
}

static void write_corpses(frame *self)
{
    const throng_world *world = self->world;
    for (int32_t i = 0; i < world->play.corpses.count; i++) {
        const corpse *dead = &world->play.corpses.items[i];
        const throng_animation_profile *timing = &world->crowd.archetypes.items[dead->archetype].def.animation;
        if (!is_in_view(self, dead->at, &world->crowd.archetypes.shapes[dead->archetype])) continue;
        vec3 at = vec3_add(place_to_vec3(dead->at),
                           vec3_scale(dead->velocity, dead->age > 0 ? self->ahead * world->settings.timestep : 0));
        throng_instance seen = {at,
                                0,
                                dead->id,
                                {dead->archetype + 1},
                                THRONG_ANIMATION_DEATH,
                                min_float(dead->age / max_float(timing->corpse_time, 1e-6f), 1),
                                max_float(1 - dead->age / max_float(timing->hit_time, 1e-6f), 0)};
        write_instance(self, &seen, direction_of_yaw(dead->yaw));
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
        self->next[body_archetype(&crowd->agents.now.bodies[slot])] +=
            is_in_view(self, body_place(&crowd->agents.now.bodies[slot]), crowd_shape_at(crowd, slot));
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
    frame self = {world,
                  &full,
                  .ahead = full.interpolation == THRONG_NO_INTERPOLATION
                               ? 0
                               : fraction - (float)(full.interpolation == THRONG_INTERPOLATE),
                  .idle_phase = (float)(seconds - floor(seconds)),
                  .buffer = instances,
                  .capacity = capacity,
                  .written = group_counts};
    if (full.cull) self.view = frustum_of(&full.view, 0);
    if (group_counts) memset(group_counts, 0, (size_t)kinds * sizeof *group_counts);
    looks->moment = (uint32_t)world->step_count * MOMENTS_PER_STEP + (uint32_t)(fraction * MOMENTS_PER_STEP);
    if (full.group_by_archetype) plan_groups(&self);
    write_agents(&self);
    write_corpses(&self);
    looks->reach = sqrtf(self.furthest) + JUMP_DISTANCE;
    float_mode_leave(caller);
    *count = self.next[full.group_by_archetype && kinds ? kinds - 1 : 0];
    return !instances || *count <= capacity
               ? THRONG_OK
               : FAIL(&world->error, THRONG_PARTIAL, "%d of %d instances fitted", capacity, *count);
}
