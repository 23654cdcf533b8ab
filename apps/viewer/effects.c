#include "effects.h"

enum { MOST_EFFECTS = 6000 };
#define GRAVITY 22.0f
#define SHOT_COLOUR 0xffe9a0ffu
#define FIRE_COLOUR 0xffa03cffu
#define SHOCK_COLOUR 0x6fd0ffffu

double world_seconds(const throng_world *world)
{
    return (double)throng_world_step_count(world) * settings_of(world).timestep;
}

static void start(effects *self, effect_kind kind, vec3 from, vec3 reach, float lifetime, uint32_t colour)
{
    if (self->list.count < MOST_EFFECTS) LIST_ADD(self->list, (effect){kind, colour, from, reach, self->now, lifetime});
}

static void spray(effects *self, vec3 from, vec3 drift, float speed, int count, uint32_t colour)
{
    for (int i = 0; i < count; i++) {
        vec3 way = way_of_yaw(2 * PI * roll(&self->dice));
        way = scaled(way, roll(&self->dice));
        way.y = 0.2f + roll(&self->dice);
        start(self, EFFECT_SPARK, from, along(drift, way, speed), 0.25f + 0.35f * roll(&self->dice), colour);
    }
}

void effects_add_blast(effects *self, const throng_world *world, vec3 centre, float radius)
{
    self->now = world_seconds(world);
    start(self, EFFECT_WAVE, raised(centre, 0.15f), v3(radius, 0, 0), 0.5f, FIRE_COLOUR);
    start(self, EFFECT_WAVE, raised(centre, 0.6f), v3(0.6f * radius, 0, 0), 0.25f, 0xfff4d0ff);
    spray(self, centre, v3(0, 0, 0), 2.6f * radius, (int)fminf(16 * radius, 100), FIRE_COLOUR);
}

static bool weapon_of(const throng_world *world, throng_ref owner, throng_weapon *weapon)
{
    if (owner.kind == THRONG_KIND_AGENT) {
        throng_archetype_id kind = {0};
        throng_archetype_def def = throng_default_archetype_def();
        throng_agent_read(world, throng_ref_agent(owner), THRONG_AGENT_ARCHETYPE, &kind, NULL);
        throng_archetype_get(world, kind, &def, NULL);
        *weapon = def.attack.ranged.weapon;
        return def.attack.ranged.enabled;
    }
    throng_turret_def def = throng_default_turret_def();
    if (owner.kind != THRONG_KIND_TURRET || throng_turret_get(world, ID_OF(turret, owner), &def, NULL) != THRONG_OK)
        return false;
    *weapon = def.weapon;
    return true;
}

static void observe_impact(effects *self, const throng_world *world, const game *played,
                           const throng_impact_event *impact)
{
    throng_weapon weapon = {0};
    bool own = played->on && is_ref(impact->owner, throng_target_ref(played->player));
    if (own && impact->tag == TAG_GRENADE) {
        effects_add_blast(self, world, v3(impact->point.x, played->position.y, impact->point.z),
                          game_arms(played->rank)->grenade_radius);
        self->shaken = self->now;
    } else if (own && impact->tag == TAG_BULLET) {
        vec3 muzzle = along(raised(played->position, MUZZLE_HEIGHT), unit(played->controls.aim), 1);
        start(self, EFFECT_TRACER, muzzle, sub(impact->point, muzzle), 0.09f,
              game_arms(played->rank)->burn > 0 ? FIRE_COLOUR : SHOT_COLOUR);
    } else if (weapon_of(world, impact->owner, &weapon) && weapon.blast_radius > 0) {
        effects_add_blast(self, world, impact->point, weapon.blast_radius);
    }
    vec3 feet;
    if (impact->owner.kind == THRONG_KIND_AGENT && weapon_of(world, impact->owner, &weapon) && weapon.speed == 0 &&
        throng_agent_read(world, throng_ref_agent(impact->owner), THRONG_AGENT_POSITION, &feet, NULL) == THRONG_OK)
        start(self, EFFECT_TRACER, raised(feet, MUZZLE_HEIGHT), sub(impact->point, raised(feet, MUZZLE_HEIGHT)), 0.14f,
              SHOT_COLOUR);
    if (impact->what.kind == THRONG_KIND_COLLIDER)
        spray(self, impact->point, scaled(impact->normal, 3), 3, 3, SHOT_COLOUR);
}

void effects_observe(effects *self, const throng_world *world, const game *played)
{
    const throng_events *events = throng_world_events(world);
    self->now = world_seconds(world);
    for (int32_t i = 0; i < events->impacts.count; i++)
        observe_impact(self, world, played, throng_event_at(events->impacts, i));
    for (int32_t i = 0; i < events->attacks.count; i++) {
        const throng_attack_event *attack = throng_event_at(events->attacks, i);
        throng_weapon weapon;
        // An agent's event comes as it winds up, so its shot is drawn from the impact.
        if (attack->attacker.kind == THRONG_KIND_TURRET && weapon_of(world, attack->attacker, &weapon) &&
            weapon.speed == 0)
            start(self, EFFECT_TRACER, attack->from, sub(attack->to, attack->from), 0.14f,
                  weapon.damage.burn > 0 ? FIRE_COLOUR : SHOT_COLOUR);
    }
    for (int32_t i = 0; i < events->deaths.count; i++) {
        const throng_death_event *death = throng_event_at(events->deaths, i);
        spray(self, raised(death->position, 1), v3(0, 0, 0), 4, 4, 0xd8ff8aff);
    }
    for (int32_t i = 0; i < events->breaks.count; i++) {
        const throng_break_event *broken = throng_event_at(events->breaks, i);
        throng_prop_def def = throng_default_prop_def(THRONG_PROP_BREAKABLE);
        if (throng_prop_get(world, broken->prop, &def, NULL) == THRONG_OK)
            spray(self, def.position, v3(0, 0, 0), 8, 50, 0xd9a066ff);
    }
    if (played->on && played->shocked)
        start(self, EFFECT_WAVE, raised(played->position, 0.3f), v3(SHOCK_RADIUS, 0, 0), 0.35f, SHOCK_COLOUR);
    if (played->on && played->healed) spray(self, raised(played->position, 1), v3(0, 2, 0), 4, 24, 0xff8fb0ff);
}

static vec3 spark_at(const effect *spark, float age)
{
    return raised(along(spark->from, spark->reach, age), -GRAVITY * age * age / 2);
}

void effects_draw(effects *self, double time, shapes *into)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->list.count; i++) {
        effect each = self->list.items[i];
        float age = (float)(time - each.born), share = fmaxf(age / each.lifetime, 0);
        // One from the future was left behind by the timeline.
        if (share >= 1 || age < -0.1f) continue;
        self->list.items[kept++] = each;
        uint32_t colour = faded(each.colour, 1 - share * share);
        float radius = each.reach.x * (1 - 0.8f * (1 - share) * (1 - share) * (1 - share));
        if (each.kind == EFFECT_TRACER)
            shapes_line(into, along(each.from, each.reach, 0.6f * share), add(each.from, each.reach), 2.5f, colour);
        if (each.kind == EFFECT_SPARK)
            shapes_line(into, spark_at(&each, age), spark_at(&each, age + 0.03f), 2.5f, colour);
        if (each.kind != EFFECT_WAVE) continue;
        mesh_ring(&into->glass, each.from, (throng_range){radius * share, radius}, faded(colour, 0.5f - share),
                  faded(colour, 0.8f));
        shapes_circle(into, each.from, radius, 3, colour);
    }
    self->list.count = kept;
}
