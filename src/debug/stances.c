// The inspector's panel and the overlay for an agent's stance.
#include "debug/stances.h"

#include "crowd/targets/sight.h"
#include "gameplay/carrier.h"
#include "gameplay/combat/retaliation.h"

#define UNAWARE_COLOUR 0xffe14d90u
#define AWARE_COLOUR 0xf0322d90u
#define LEASH_COLOUR 0x4d8dffc0u
#define CALL_COLOUR 0xff9933ffu
// The length, in metres, at which a cone of unlimited sight is drawn.
#define UNLIMITED_CONE_LENGTH 10.0f

static const status_effects *effects_of(const inspected_agent *agent)
{
    return status_effects_of(&agent->world->gameplay.status_effects, &agent->world->crowd, agent->slot);
}

static const leash *leash_of(const inspected_agent *agent)
{
    return find_leash(&agent->world->crowd.leashes, &agent->world->crowd.agents, agent->id.index);
}

throng_stance_panel thg_stance_panel(const inspected_agent *agent)
{
    const leash *leash = leash_of(agent);
    throng_stance_panel panel = {.attacker = remembered_attacker(effects_of(agent)),
                                 .retaliation_time = effects_of(agent)->retaliation_time,
                                 .has_post = leash != NULL,
                                 .settings = agent->def->behaviour.stance};
    if (!leash) return panel;
    panel.post = world_pos_to_vec3(leash->trail[0]);
    panel.post_distance = vec2_length(world_pos_delta(leash->trail[0], body_place(agent->body)));
    return panel;
}

// Draws the cone, or the ring, within which an agent sees prey. Unlimited sight all round is not drawn.
static void draw_sight(const debug_draw *draw, const inspected_agent *agent, vec3 at)
{
    const throng_awareness *awareness = &agent->def->behaviour.awareness;
    bool is_limited = awareness->sight_distance < THRONG_UNLIMITED_SIGHT;
    bool is_aware =
        steering_awareness(agent->steering) > 0 ||
        (agent->body->status & STATUS_FIGHTING && !is_returning_to_post(&agent->world->crowd.agents, agent->body));
    uint32_t colour = is_aware ? AWARE_COLOUR : UNAWARE_COLOUR;
    float length = is_limited ? awareness->sight_distance : UNLIMITED_CONE_LENGTH;
    if (!has_sight_cone(awareness)) {
        if (is_limited) thg_debug_draw_ring(draw, at, length, 1, colour);
        return;
    }
    float yaw = thg_yaw_of_direction(unpack_vec2(agent->steering->facing)),
          half = awareness->sight_cone_deg * RADIANS_PER_DEGREE / 2;
    for (int side = -1; side <= 1; side += 2)
        thg_debug_draw_line(
            draw, at, vec3_add_planar(at, vec2_scale(thg_direction_of_yaw(yaw + (float)side * half), length)), colour);
    if (is_limited) thg_debug_draw_arc(draw, at, length, yaw - half, yaw + half, colour);
}

// Draws a leash's ring round its post, and the trail that leads back there.
static void draw_leash(const debug_draw *draw, const inspected_agent *agent, const leash *leash, vec3 at)
{
    // The rings of a whole garrison at its posts would hide everything else.
    if (draw->all_agents && leash->state == LEASH_AT_POST) return;
    thg_debug_draw_ring(draw, world_pos_to_vec3(leash->trail[0]), agent->def->behaviour.stance.leash, 1, LEASH_COLOUR);
    for (int32_t i = leash->trail_count - 1; i >= 0 && leash->state != LEASH_AT_POST; i--) {
        thg_debug_draw_dotted_line(draw, at, world_pos_to_vec3(leash->trail[i]), LEASH_COLOUR);
        at = world_pos_to_vec3(leash->trail[i]);
    }
}

void thg_draw_stance(const debug_draw *draw, const inspected_agent *agent)
{
    const crowd *crowd = &agent->world->crowd;
    vec3 at = world_pos_to_vec3(body_place(agent->body)), attacker;
    draw_sight(draw, agent, at);
    if (leash_of(agent)) draw_leash(draw, agent, leash_of(agent), at);
    if (effects_of(agent)->call_cooldown > 0)
        thg_debug_draw_ring(draw, at, agent->def->behaviour.stance.call_radius, 1, CALL_COLOUR);
    throng_ref remembered = remembered_attacker(effects_of(agent));
    if (remembered.kind && thg_find_carrier(crowd, remembered, &attacker))
        thg_debug_draw_dotted_line(draw, at, attacker, CLOSED_COLOUR);
}
