// Starts effects from each step's events, and draws them as they age.
#include "effects.h"

enum { MAX_EFFECTS = 6000 };
#define GRAVITY 22.0f
#define SHOT_COLOUR 0xffe9a0ffu
#define FIRE_COLOUR 0xffa03cffu
#define DASH_BLAST_COLOUR 0x6fd0ffffu

static void start_effect(effects *self, effect_kind kind, vec3 from, vec3 extent, float lifetime, uint32_t colour)
{
    if (self->list.count < MAX_EFFECTS) LIST_ADD(self->list, (effect){kind, colour, from, extent, self->now, lifetime});
}

// Throws sparks upward in random directions. `drift` is added to the velocity of each.
static void emit_sparks(effects *self, vec3 from, vec3 drift, float speed, int count, uint32_t colour)
{
    for (int i = 0; i < count; i++) {
        vec3 direction = yaw_to_direction(2 * PI * random_float(&self->rng_state));
        direction = scaled(direction, random_float(&self->rng_state));
        direction.y = 0.2f + random_float(&self->rng_state);
        start_effect(self, EFFECT_SPARK, from, add_scaled(drift, direction, speed),
                     0.25f + 0.35f * random_float(&self->rng_state), colour);
    }
}

void effects_add_blast(effects *self, const throng_world *world, vec3 centre, float radius)
{
    self->now = world_seconds(world);
    start_effect(self, EFFECT_SHOCKWAVE, offset_y(centre, 0.15f), v3(radius, 0, 0), 0.5f, FIRE_COLOUR);
    start_effect(self, EFFECT_SHOCKWAVE, offset_y(centre, 0.6f), v3(0.6f * radius, 0, 0), 0.25f, 0xfff4d0ff);
    emit_sparks(self, centre, v3(0, 0, 0), 2.6f * radius, (int)fminf(16 * radius, 100), FIRE_COLOUR);
}

// Reads the weapon of a turret or of an agent. Returns false if the owner has none.
static bool get_weapon(const throng_world *world, throng_ref owner, throng_weapon *weapon)
{
    if (owner.kind == THRONG_KIND_AGENT) {
        throng_archetype_id archetype = {0};
        throng_archetype_def def = throng_default_archetype_def();
        throng_agent_read(world, throng_ref_agent(owner), THRONG_AGENT_ARCHETYPE, &archetype, NULL);
        throng_archetype_get(world, archetype, &def, NULL);
        *weapon = def.attack.ranged.weapon;
        return def.attack.ranged.enabled;
    }
    throng_turret_def def = throng_default_turret_def();
    if (owner.kind != THRONG_KIND_TURRET || throng_turret_get(world, ID_OF(turret, owner), &def, NULL) != THRONG_OK)
        return false;
    *weapon = def.weapon;
    return true;
}

static void add_impact_effects(effects *self, const throng_world *world, const play_mode *play,
                               const throng_impact_event *impact)
{
    throng_weapon weapon = {0};
    bool by_player = play->active && refs_equal(impact->owner, throng_target_ref(play->player));
    if (by_player && impact->tag == TAG_GRENADE) {
        effects_add_blast(self, world, v3(impact->point.x, play->position.y, impact->point.z),
                          loadout_for_rank(play->rank)->grenade_radius);
        self->shake_time = self->now;
    } else if (by_player && impact->tag == TAG_BULLET) {
        vec3 muzzle = add_scaled(offset_y(play->position, MUZZLE_HEIGHT), normalized(play->controls.aim), 1);
        start_effect(self, EFFECT_TRACER, muzzle, sub(impact->point, muzzle), 0.09f,
                     loadout_for_rank(play->rank)->burn > 0 ? FIRE_COLOUR : SHOT_COLOUR);
    } else if (get_weapon(world, impact->owner, &weapon) && weapon.blast_radius > 0) {
        effects_add_blast(self, world, impact->point, weapon.blast_radius);
    }
    vec3 feet;
    if (impact->owner.kind == THRONG_KIND_AGENT && get_weapon(world, impact->owner, &weapon) && weapon.speed == 0 &&
        throng_agent_read(world, throng_ref_agent(impact->owner), THRONG_AGENT_POSITION, &feet, NULL) == THRONG_OK)
        start_effect(self, EFFECT_TRACER, offset_y(feet, MUZZLE_HEIGHT),
                     sub(impact->point, offset_y(feet, MUZZLE_HEIGHT)), 0.14f, SHOT_COLOUR);
    if (impact->what.kind == THRONG_KIND_COLLIDER)
        emit_sparks(self, impact->point, scaled(impact->normal, 3), 3, 3, SHOT_COLOUR);
}

void effects_add_from_events(effects *self, const throng_world *world, const play_mode *play)
{
    const throng_events *events = throng_world_events(world);
    self->now = world_seconds(world);
    for (int32_t i = 0; i < events->impacts.count; i++)
        add_impact_effects(self, world, play, throng_event_at(events->impacts, i));
    for (int32_t i = 0; i < events->attacks.count; i++) {
        const throng_attack_event *attack = throng_event_at(events->attacks, i);
        throng_weapon weapon;
        // An agent's attack event comes at its wind-up, so its tracer is made from the impact instead.
        if (attack->attacker.kind == THRONG_KIND_TURRET && get_weapon(world, attack->attacker, &weapon) &&
            weapon.speed == 0)
            start_effect(self, EFFECT_TRACER, attack->from, sub(attack->to, attack->from), 0.14f,
                         weapon.damage.burn > 0 ? FIRE_COLOUR : SHOT_COLOUR);
    }
    for (int32_t i = 0; i < events->deaths.count; i++) {
        const throng_death_event *death = throng_event_at(events->deaths, i);
        emit_sparks(self, offset_y(death->position, 1), v3(0, 0, 0), 4, 4, 0xd8ff8aff);
    }
    for (int32_t i = 0; i < events->breaks.count; i++) {
        const throng_break_event *event = throng_event_at(events->breaks, i);
        throng_prop_def def = throng_default_prop_def(THRONG_PROP_BREAKABLE);
        if (throng_prop_get(world, event->prop, &def, NULL) == THRONG_OK)
            emit_sparks(self, def.position, v3(0, 0, 0), 8, 50, 0xd9a066ff);
    }
    if (play->active && play->just_dashed)
        start_effect(self, EFFECT_SHOCKWAVE, offset_y(play->position, 0.3f), v3(DASH_BLAST_RADIUS, 0, 0), 0.35f,
                     DASH_BLAST_COLOUR);
    if (play->active && play->just_healed)
        emit_sparks(self, offset_y(play->position, 1), v3(0, 2, 0), 4, 24, 0xff8fb0ff);
}

static vec3 spark_position(const effect *spark, float age)
{
    return offset_y(add_scaled(spark->from, spark->extent, age), -GRAVITY * age * age / 2);
}

void effects_draw(effects *self, double time, shapes *into)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->list.count; i++) {
        effect each = self->list.items[i];
        float age = (float)(time - each.start_time), progress = fmaxf(age / each.lifetime, 0);
        // An effect that starts in the future is left over from before a rewind.
        if (progress >= 1 || age < -0.1f) continue;
        self->list.items[kept++] = each;
        uint32_t colour = faded(each.colour, 1 - progress * progress);
        float radius = each.extent.x * (1 - 0.8f * (1 - progress) * (1 - progress) * (1 - progress));
        if (each.kind == EFFECT_TRACER)
            shapes_line(into, add_scaled(each.from, each.extent, 0.6f * progress), add(each.from, each.extent), 2.5f,
                        colour);
        if (each.kind == EFFECT_SPARK)
            shapes_line(into, spark_position(&each, age), spark_position(&each, age + 0.03f), 2.5f, colour);
        if (each.kind != EFFECT_SHOCKWAVE) continue;
        mesh_ring(&into->translucent, each.from, (throng_range){radius * progress, radius},
                  faded(colour, 0.5f - progress), faded(colour, 0.8f));
        shapes_circle(into, each.from, radius, 3, colour);
    }
    self->list.count = kept;
}
