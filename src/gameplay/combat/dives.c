// Decides when a flyer dives and when it pulls up. crowd/movement/flight.c chooses the heights.
#include "gameplay/combat/dives.h"

#include "crowd/movement/flight.h"

// Metres beyond its reach at which a flyer wants to be down at its victim's height.
#define DIVE_MARGIN 1.0f
// A flyer gives up a dive when its victim is this many times as far as where a dive begins.
#define ESCAPE_RATIO 2.0f

// Whether an agent has struck, and cannot yet strike again.
static bool is_spent(const throng_archetype_def *def, const status_effects *effects)
{
    if (effects->flags & EFFECT_ATTACKING) return effects->flags & EFFECT_RECOVERING;
    return def->attack.swing.enabled ? effects->cooldown > 0 : effects->contact_cooldown > 0;
}

static int32_t next_mode(const status_effects_list *effects, const crowd *crowd, int32_t slot, int32_t mode)
{
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const aerial_state *state = &crowd->agents.aerial_states[body->index];
    if (mode == VERTICAL_PULLING_UP && fabsf(state->target.y - body->y) > HEIGHT_TOLERANCE) return mode;
    strike_approach approach;
    bool dives = dives_to_strike(def) && !is_spent(def, status_effects_of(effects, crowd, slot)) &&
                 thg_find_strike_approach(crowd, slot, &approach) && approach.y != state->cruise_y;
    if (dives) {
        float seconds = fabsf(state->cruise_y - approach.y) / def->flight.dive_rate;
        float start = def->movement.max_speed.max * seconds + def->attack.swing.reach + DIVE_MARGIN;
        dives = approach.gap < start * (mode == VERTICAL_DIVING ? ESCAPE_RATIO : 1);
    }
    return dives ? VERTICAL_DIVING : mode == VERTICAL_DIVING ? VERTICAL_PULLING_UP : VERTICAL_CRUISING;
}

void thg_update_dives(const status_effects_list *effects, crowd *crowd, const crowd_step *step)
{
    slot_range due = thg_slots_due(crowd->agents.count, FLIGHT_PLAN_INTERVAL, step);
    for (int32_t slot = due.begin; slot < due.end; slot++) {
        if (!crowd_shape_at(crowd, slot)->flying) continue;
        int32_t *mode = &crowd->agents.vertical_states[crowd->agents.now.bodies[slot].index].mode;
        if (is_flight_mode(*mode)) *mode = next_mode(effects, crowd, slot, *mode);
    }
}
