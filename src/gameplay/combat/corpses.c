// Adds, moves, ages, checks and shifts corpses.
#include "gameplay/combat/corpses.h"

#include "base/serialize/archive.h"
#include "crowd/movement/movement.h"
#include "gameplay/timers.h"

// In m/s. A corpse on the ground that is slower than the second stops.
#define MAX_FALL_SPEED 100.0f
#define REST_SPEED 0.05f

#define OWNER corpse
static const record_field corpse_fields[] = {
    NESTED_FIELD("id", id, thg_id_record),
    NUMBER_FIELD("archetype", archetype),
    NESTED_FIELD("position", position, thg_world_pos_record),
    NESTED_FIELD("velocity", velocity, thg_vec3_record),
    NUMBER_FIELD("yaw", yaw),
    NUMBER_FIELD("age", age),
    NUMBER_FIELD("scale", scale),
    NUMBER_FIELD("variant", variant),
};
const record_type thg_corpse_record = RECORD_TYPE(corpse_fields);
#undef OWNER

void thg_add_corpse(corpse_list *corpses, const crowd *crowd, int32_t slot, vec3 velocity)
{
    const agents *agents = &crowd->agents;
    const body *body = &agents->now.bodies[slot];
    if (crowd_def_at(crowd, slot)->animation.corpse_time <= 0) return;
    // A corpse at rest is never moved, so one that may be off the ground starts to fall.
    bool may_be_aloft = crowd_shape_at(crowd, slot)->flying || (body->status & (STATUS_ALOFT | STATUS_CLIMBING)) ||
                        variant_of(&crowd->archetypes, body).drive;
    if (may_be_aloft && velocity.y == 0) velocity.y = -REST_SPEED;
    corpses->items[corpses->count++] = (corpse){
        .id = agents_id_at(agents, slot),
        .archetype = (uint32_t)variant_of(&crowd->archetypes, body).base,
        .position = body_place(body),
        .velocity = velocity,
        .yaw = thg_yaw_of_direction(unpack_vec2(agents->now.steering_states[slot].facing)),
        .scale = agent_scale(agents, body->index),
        .variant = read_agent_extras(agents, body->index)->variant,
    };
}

// Slides a corpse along the scenery, lets it fall, and slows it once it is on the ground.
static void move_corpse(corpse *self, const body_shape *shape, const scenery *scenery)
{
    const throng_settings *settings = scenery->step->settings;
    character body = thg_character_of_body(scenery->step, shape, NULL, COLLIDERS_ALL);
    float timestep = settings->timestep;
    self->position = thg_scenery_slide(scenery, body, SCENERY_PROPS, self->position,
                                       world_pos_moved(self->position, vec2_scale(vec3_xz(self->velocity), timestep)));
    if (settings->grounding.enabled) {
        body.layers = settings->grounding.mask;
        self->velocity.y = max_float(self->velocity.y - settings->grounding.gravity * timestep, -MAX_FALL_SPEED);
        float ground = thg_scenery_ground_height(scenery, body, self->position,
                                                 body.step_height + fabsf(self->velocity.y) * timestep);
        self->position.y = clamp_float(self->position.y + self->velocity.y * timestep,
                                       max_float(ground, -THRONG_MAX_COORDINATE), THRONG_MAX_COORDINATE);
        if (self->position.y > ground) return;
    }
    self->velocity.y = 0;
    float damping =
        vec3_length(self->velocity) < REST_SPEED ? 0 : 1 / (1 + settings->combat.knockback_decay * timestep);
    self->velocity = vec3_scale(self->velocity, damping);
}

void thg_update_corpses(corpse_list *corpses, const archetypes *archetypes, const scenery *scenery)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < corpses->count; i++) {
        corpse each = corpses->items[i];
        if (vec3_dot(each.velocity, each.velocity) > 0)
            move_corpse(&each, &archetypes->shapes[each.archetype], scenery);
        each.age += scenery->step->settings->timestep;
        if (each.age < archetypes->items[each.archetype].def.animation.corpse_time) corpses->items[kept++] = each;
    }
    corpses->count = kept;
}

bool thg_validate_corpses(const corpse_list *corpses, const archetypes *archetypes)
{
    for (int32_t i = 0; i < corpses->count; i++) {
        const corpse *each = &corpses->items[i];
        if (each->archetype >= (uint32_t)archetypes->declared_count || !IS_WITHIN(each->scale, MAX_AGENT_SCALE) ||
            !place_is_valid(each->position) || !IS_WITHIN(each->velocity, 2 * SPEED_LIMIT) ||
            !IS_WITHIN(each->yaw, 4) || !timer_is_valid(each->age))
            return false;
    }
    return true;
}

void thg_shift_corpses(corpse_list *corpses, origin_shift *shift)
{
    for (int32_t i = 0; i < corpses->count; i++) SHIFT_FIXED(shift, corpses->items[i].position);
}
