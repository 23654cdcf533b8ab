// Turrets: choosing an agent, and firing at it.
#include "gameplay/combat/projectiles.h"
#include "gameplay/query/query.h"
#include "gameplay/query/scenery.h"

// A turret looks at this many of the nearest first, and waits this many seconds after seeing none.
enum { FIRST_CANDIDATES = 8 };
#define TURRET_REST 0.1f

// The slot of the nearest agent that a muzzle can see, or -1.
static int32_t find_quarry(const playing *game, const throng_turret_def *def, vec3 muzzle)
{
    gameplay *play = game->play;
    query near = make_query(THRONG_QUERY_NEAREST, muzzle, muzzle, def->weapon.range, def->weapon.hurt_mask);
    near.ignored = def->carrier;
    play->hits.count = 0;
    for (int32_t tried = 0, wanted = FIRST_CANDIDATES; note_memory(game, LIST_RESERVE(&play->hits, game->heap, wanted));
         wanted *= 8) {
        int32_t count = thg_run_query(game, &near, play->hits.items, wanted);
        for (; tried < count; tried++) {
            const throng_hit *hit = &play->hits.items[tried];
            int32_t slot = agents_slot_of(&game->crowd->agents, throng_ref_agent(hit->what));
            if (thg_has_line_of_sight(game, muzzle, agent_centre(game->crowd, slot), def->weapon.stop_mask, hit->what))
                return slot;
        }
        if (count < wanted) break;
    }
    return -1;
}

static void run_turret(const playing *game, uint32_t index)
{
    slot_map *turrets = &game->play->turrets;
    turret *gun = ITEM_AT(turret, turrets, index);
    const throng_turret_def *def = &gun->def;
    vec3 feet;
    if (!thg_find_carrier(game->crowd, def->carrier, &feet)) {
        thg_slot_map_remove(turrets, index, sizeof *gun);
        return;
    }
    gun->cooldown = count_down(gun->cooldown, game->step->settings->timestep);
    if (gun->cooldown > 0 || !def->enabled) return;
    vec3 muzzle = clamp_to_world(vec3_add(feet, def->position));
    int32_t slot = find_quarry(game, def, muzzle);
    gun->cooldown = slot < 0 ? min_float(TURRET_REST, def->interval) : def->interval;
    if (slot < 0) return;
    throng_ref self = entity_ref(turrets, THRONG_KIND_TURRET, index);
    vec3 middle = agent_centre(game->crowd, slot),
         aim = thg_predict_aim_point(&def->weapon, muzzle, middle, game->crowd->agents.now.bodies[slot].velocity);
    raise_event(
        game, EVENT_ATTACKS,
        &(throng_attack_event){0, self, throng_agent_ref(agents_id_at(&game->crowd->agents, slot)), muzzle, middle});
    thg_fire_shot(game,
                  &(throng_shot_def){0, def->weapon, muzzle, vec3_normalize(vec3_sub(aim, muzzle)),
                                     def->carrier.kind ? def->carrier : self},
                  self, NULL);
}

void thg_update_turrets(const playing *game)
{
    FOR_EACH_INDEX(index, &game->play->turrets) run_turret(game, index);
}
