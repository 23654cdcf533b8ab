// What is left of an agent that has died. It is thrown and drawn, and blocks nobody.
#include "crowd/movement/movement.h"
#include "gameplay/combat/status_effects.h"
#include "gameplay/query/scenery.h"

// In m/s: the fastest fall, and the speed below which a corpse lies still.
#define MOST_FALL 100.0f
#define CORPSE_REST 0.05f

void thg_add_corpse(gameplay *play, const crowd *crowd, int32_t slot, vec3 velocity)
{
    const agents *agents = &crowd->agents;
    const body *body = &agents->now.bodies[slot];
    if (crowd_def_at(crowd, slot)->animation.corpse_time > 0)
        play->corpses.items[play->corpses.count++] =
            (corpse){agents_id_at(agents, slot),
                     (uint32_t)variant_of(&crowd->archetypes, body).base,
                     body_place(body),
                     velocity,
                     thg_yaw_of_direction(unpack_vec2(agents->now.steering_states[slot].facing)),
                     0,
                     agent_scale(agents, body->index),
                     read_agent_extras(agents, body->index)->variant};
}

static void move_corpse(const playing *game, corpse *dead)
{
    const throng_settings *settings = game->step->settings;
    character body =
        thg_character_of_body(game->step, &game->crowd->archetypes.shapes[dead->archetype], NULL, COLLIDERS_ALL);
    float timestep = settings->timestep;
    dead->position = thg_scenery_slide(game, body, SCENERY_SET_COUNT, dead->position,
                                       world_pos_moved(dead->position, vec2_scale(vec3_xz(dead->velocity), timestep)));
    if (settings->grounding.enabled) {
        body.layers = settings->grounding.mask;
        dead->velocity.y = max_float(dead->velocity.y - settings->grounding.gravity * timestep, -MOST_FALL);
        float ground = thg_scenery_ground_height(game, body, dead->position,
                                                 body.step_height + fabsf(dead->velocity.y) * timestep);
        dead->position.y = clamp_float(dead->position.y + dead->velocity.y * timestep,
                                       max_float(ground, -THRONG_MAX_COORDINATE), THRONG_MAX_COORDINATE);
        if (dead->position.y > ground) return;
    }
    dead->velocity.y = 0;
    float kept = vec3_length(dead->velocity) < CORPSE_REST ? 0 : 1 / (1 + settings->combat.knockback_decay * timestep);
    dead->velocity = vec3_scale(dead->velocity, kept);
}

void thg_update_corpses(const playing *game)
{
    gameplay *play = game->play;
    int32_t kept = 0;
    for (int32_t i = 0; i < play->corpses.count; i++) {
        corpse dead = play->corpses.items[i];
        if (dead.age == 0 || vec3_dot(dead.velocity, dead.velocity) > 0) move_corpse(game, &dead);
        dead.age += game->step->settings->timestep;
        if (dead.age < game->crowd->archetypes.items[dead.archetype].def.animation.corpse_time)
            play->corpses.items[kept++] = dead;
    }
    play->corpses.count = kept;
}
