#include "scenery.h"

#include "effects.h"

#define PREY_COLOUR 0x58b8ffffu
#define DESTINATION_COLOUR 0xffd75effu
#define METAL_COLOUR 0x454c5a00u
#define PICKUP_COLOUR 0xff5f8affu
enum { MOST_PROJECTILES = 4096 };

typedef struct painter {
    const throng_world *world;
    const game *played;
    shapes *into;
    float lag, time;
    bool names;
    ref_list props;
} painter;

static vec3 velocity_of(const throng_world *world, throng_target_id target)
{
    throng_target_state state = {.size = sizeof state};
    throng_target_get_state(world, target, &state, NULL);
    return state.velocity;
}

bool scenery_target_at(const throng_world *world, throng_target_id target, float lag, throng_target_def *def)
{
    *def = throng_default_target_def();
    if (throng_target_get(world, target, def, NULL) != THRONG_OK) return false;
    def->position = along(def->position, velocity_of(world, target), -lag);
    return true;
}

static float fraction_of(float value) { return value - floorf(value); }

static void pose_player(const painter *self, actor *player)
{
    const game *played = self->played;
    throng_instance *seen = &player->instance;
    if (played->health <= 0) {
        seen->animation = THRONG_ANIMATION_DEATH;
        seen->phase = fminf((2 - played->hurt_left) / 3, 0.5f);
        return;
    }
    seen->flash = fminf(2 * played->hurt_left, 1);
    if (seen->animation == THRONG_ANIMATION_MOVE) seen->phase = fraction_of(played->walked / 3.2f);
    vec3 grip = along(raised(seen->position, MUZZLE_HEIGHT), way_of_yaw(seen->yaw), 0.65f);
    mesh_box(&self->into->solids, upright(grip, seen->yaw), v3(0.06f, 0.07f, 0.42f), 0xe8ecf400, METAL_COLOUR);
}

static void draw_target(const painter *self, throng_ref thing)
{
    throng_target_def def;
    if (!scenery_target_at(self->world, ID_OF(target, thing), self->lag, &def)) return;
    uint32_t colour = !def.enabled ? 0x8a8f99ff : def.destination ? DESTINATION_COLOUR : PREY_COLOUR;
    float radius = def.destination ? def.radius : def.radius + 0.2f;
    mesh_ring(&self->into->glass, raised(def.position, 0.03f), (throng_range){0, radius}, faded(colour, 0.1f),
              faded(colour, 0.4f));
    shapes_circle(self->into, def.position, radius, 2.5f, colour);
    bool is_player = self->played->on && is_ref(thing, throng_target_ref(self->played->player));
    float top = def.destination ? 3 : def.height;
    vec3 above = raised(def.position, top + 0.3f);
    if (self->names && !is_player) shapes_label(self->into, above, above, def.name, colour);
    if (def.destination) {
        mesh_box(&self->into->solids, upright(raised(def.position, top / 2), 0), v3(0.04f, top / 2, 0.04f), 0xe8ecf400,
                 0xe8ecf400);
        mesh_polygon(&self->into->glass,
                     (vec3[]){raised(def.position, top), raised(def.position, top - 0.7f),
                              add(def.position, v3(1.1f, top - 0.35f, 0))},
                     3, colour);
        return;
    }
    bool runs = length_of(velocity_of(self->world, ID_OF(target, thing))) > 0.5f;
    actor prey = {{.position = def.position,
                   .yaw = def.yaw,
                   .animation = runs,
                   .phase = fraction_of(self->time * (runs ? 1.6f : 0.5f))},
                  def.radius,
                  def.height,
                  colour};
    if (is_player) pose_player(self, &prey);
    LIST_ADD(self->into->actors, prey);
}

static void draw_prop(const painter *self, throng_ref thing)
{
    throng_prop_def def = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    throng_prop_state state = {.size = sizeof state};
    throng_prop_get(self->world, ID_OF(prop, thing), &def, NULL);
    throng_prop_get_state(self->world, ID_OF(prop, thing), &state, NULL);
    bool breakable = def.kind == THRONG_PROP_BREAKABLE, down = def.open || (breakable && state.health <= 0);
    uint32_t colour = down                                ? 0x5c493800
                      : def.kind == THRONG_PROP_KINEMATIC ? 0x7fa8d800
                      : breakable                         ? 0xc98a4b00
                                                          : 0xd8b87000;
    if (down) def.position.y -= 0.9f * def.half_extents.y, def.half_extents.y *= 0.1f;
    mesh_box(&self->into->solids, upright(def.position, def.yaw), def.half_extents, colour, colour);
    if (down || !breakable || state.health >= def.health) return;
    vec3 start = add(def.position, v3(-1, def.half_extents.y + 1.6f, 0)),
         end = add(start, v3(2 * state.health / def.health, 0, 0));
    shapes_line(self->into, start, end, 6, 0xffc14dff);
    shapes_line(self->into, end, add(start, v3(2, 0, 0)), 6, 0x301818e0);
}

// The feet of what a device rides on; zero for nothing.
static vec3 carrier_at(const painter *self, throng_ref carrier)
{
    throng_target_def target;
    vec3 at = {0, 0, 0};
    if (carrier.kind == THRONG_KIND_TARGET &&
        scenery_target_at(self->world, ID_OF(target, carrier), self->lag, &target))
        return target.position;
    if (carrier.kind == THRONG_KIND_AGENT)
        throng_agent_read(self->world, throng_ref_agent(carrier), THRONG_AGENT_DRAWN_POSITION, &at, NULL);
    return at;
}

static void draw_turret(const painter *self, throng_ref thing)
{
    throng_turret_def def = throng_default_turret_def();
    throng_turret_get(self->world, ID_OF(turret, thing), &def, NULL);
    vec3 muzzle = add(carrier_at(self, def.carrier), def.position);
    mesh_capsule(&self->into->solids, upright(muzzle, 0), def.carrier.kind ? 0.2f : 0.42f, 0, 10,
                 def.enabled ? 0x58b8ff00 : METAL_COLOUR);
    if (def.carrier.kind) return;
    throng_cast_def down = throng_default_cast_def(muzzle, raised(muzzle, -fmaxf(muzzle.y, 1)));
    throng_collider_hit hit = {.size = sizeof hit};
    throng_world_cast_colliders(self->world, &down, &hit, NULL);
    float half = (hit.collider.generation ? hit.distance : fmaxf(muzzle.y, 1)) / 2;
    mesh_box(&self->into->solids, upright(raised(muzzle, -half), PI / 4), v3(0.14f, half, 0.14f), METAL_COLOUR,
             0xa8b0c000);
}

static void draw_trigger(const painter *self, throng_ref thing)
{
    throng_trigger_def def = throng_default_trigger_def();
    throng_trigger_state state = {.size = sizeof state};
    throng_trigger_get(self->world, ID_OF(trigger, thing), &def, NULL);
    if (!def.enabled || throng_trigger_get_state(self->world, ID_OF(trigger, thing), &state, NULL) != THRONG_OK) return;
    vec3 carrier = carrier_at(self, def.carrier);
    float angle = state.angle - def.orbit_speed * self->lag;
    vec3 centre = placed(upright(carrier, angle), def.position);
    uint32_t colour = def.carrier.kind ? PREY_COLOUR : def.damage.amount > 0 ? 0xff5a4aff : 0xb47affff;
    if (def.shape == THRONG_TRIGGER_BOX) {
        mesh_box(&self->into->glass, upright(centre, def.yaw + angle), def.half_extents, faded(colour, 0.2f),
                 faded(colour, 0.08f));
        return;
    }
    mesh_ring(&self->into->glass, centre, (throng_range){0, def.radius}, faded(colour, 0.1f), faded(colour, 0.55f));
    for (int blade = 0; def.orbit_speed != 0 && blade < 2; blade++)
        mesh_box(&self->into->solids, upright(centre, 14 * self->time + (float)blade * PI / 2),
                 v3(def.radius, 0.02f, 0.07f), 0xf0f6ff00, 0xf0f6ff00);
}

static void draw_modifier(const painter *self, throng_ref thing)
{
    throng_modifier_def def = throng_default_modifier_def();
    throng_collider_def carrier = throng_default_collider_def(THRONG_SHAPE_BOX);
    throng_modifier_get(self->world, ID_OF(modifier, thing), &def, NULL);
    // One that goes with a collider or a prop is seen as that.
    if (throng_world_get_collider(self->world, def.collider, &carrier, NULL) == THRONG_OK ||
        modifier_is_of_a_prop(self->world, thing, &self->props))
        return;
    uint32_t colour = def.blocks_agents ? 0xff6a5a50 : 0xf2a54130;
    if (def.shape == THRONG_MODIFIER_BOX)
        mesh_box(&self->into->glass, upright(def.position, def.yaw), def.half_extents, colour, colour);
    for (int end = -1; def.shape == THRONG_MODIFIER_DISC && end <= 1; end += 2)
        mesh_ring(&self->into->glass, raised(def.position, 0.95f * (float)end * def.half_extents.y),
                  (throng_range){0, def.radius}, colour, colour);
}

static void draw_projectiles(const painter *self)
{
    int32_t count = throng_world_list(self->world, THRONG_KIND_PROJECTILE, NULL, 0), all;
    if (count > MOST_PROJECTILES) count = MOST_PROJECTILES;
    throng_projectile *shots = must_have(calloc((size_t)count + 1, sizeof *shots));
    shots->size = sizeof *shots;
    throng_projectiles_read(self->world, shots, count, &all, NULL);
    for (const throng_projectile *shot = shots; shot < shots + count; shot++) {
        vec3 at = along(shot->position, shot->velocity, -self->lag);
        shapes_line(self->into, along(at, shot->velocity, -0.04f), at, 3, 0xffe9a0c0);
        mesh_capsule(&self->into->glass, upright(at, 0), fmaxf(shot->radius, 0.1f), 0, 6, 0xfff4d0ff);
    }
    free(shots);
}

// Each blinks before it goes.
static void draw_pickups(const painter *self)
{
    for (const pickup *each = self->played->pickups; each < self->played->pickups + MOST_PICKUPS; each++) {
        if (each->seconds_left <= 0 || (each->seconds_left < 3 && fraction_of(4 * each->seconds_left) < 0.4f)) continue;
        placing at = upright(raised(each->position, 2 + 0.15f * sinf(4 * self->time)), 0);
        mesh_box(&self->into->glass, at, v3(0.4f, 0.13f, 0.13f), PICKUP_COLOUR, PICKUP_COLOUR);
        mesh_box(&self->into->glass, at, v3(0.13f, 0.13f, 0.4f), PICKUP_COLOUR, PICKUP_COLOUR);
        shapes_line(self->into, each->position, at.position, 2, faded(PICKUP_COLOUR, 0.6f));
        shapes_circle(self->into, each->position, 0.9f, 3, PICKUP_COLOUR);
    }
}

void scenery_draw(const session *shown, float lag, bool names, shapes *into)
{
    static const struct {
        throng_kind kind;
        void (*draw)(const painter *self, throng_ref thing);
    } kinds[] = {{THRONG_KIND_TARGET, draw_target},
                 {THRONG_KIND_PROP, draw_prop},
                 {THRONG_KIND_TURRET, draw_turret},
                 {THRONG_KIND_TRIGGER, draw_trigger},
                 {THRONG_KIND_MODIFIER, draw_modifier}};
    painter self = {
        shown->world, session_game(shown), into, lag, (float)fmod(world_seconds(shown->world) - lag, 1000), names, {0}};
    list_things(shown->world, THRONG_KIND_PROP, &self.props);
    ref_list things = {0};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        list_things(shown->world, kinds[kind].kind, &things);
        for (size_t i = 0; i < things.count; i++) kinds[kind].draw(&self, things.items[i]);
    }
    free(things.items);
    free(self.props.items);
    draw_projectiles(&self);
    if (self.played->on) draw_pickups(&self);
}
