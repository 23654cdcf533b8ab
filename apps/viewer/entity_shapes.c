#include "entity_shapes.h"

#include "effects.h"

#define PREY_COLOUR 0x58b8ffffu
#define DESTINATION_COLOUR 0xffd75effu
#define METAL_COLOUR 0x454c5a00u
#define LADDER_COLOUR 0xe8c48800u
#define LINK_COLOUR 0x5cf2a6ffu
#define PORTAL_COLOUR 0xb47affffu
#define PICKUP_COLOUR 0xff5f8affu
// In metres.
#define LADDER_WIDTH 0.8f
#define RUNG_SPACING 0.33f
enum { MOST_PROJECTILES = 4096, MOST_RUNGS = 200, ARC_PIECES = 12 };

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

// Prey is a solid, and a destination a place on the ground. The outline has the corners that the radius rounds off.
static void draw_box_target(const painter *self, const throng_target_def *def, uint32_t colour)
{
    enum { ROUNDING = 5, CORNERS = 4 * ROUNDING };
    placing at = upright(raised(def->position, 0.03f), def->yaw);
    vec3 outline[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        int corner = i / ROUNDING;
        vec3 centre =
            v3(corner < 2 ? def->half_width : -def->half_width, 0, corner % 3 ? -def->half_depth : def->half_depth);
        outline[i] =
            placed(at, along(centre, way_of_yaw(PI / 2 * ((float)corner + (float)(i % ROUNDING) / (ROUNDING - 1))),
                             def->radius));
    }
    mesh_polygon(&self->into->glass, outline, CORNERS, faded(colour, 0.25f));
    for (int i = 0; i < CORNERS; i++)
        LIST_ADD(self->into->level_lines, (line){outline[i], rgba_of(colour), outline[(i + 1) % CORNERS], 2.5f});
    if (def->destination) return;
    vec3 half = v3(def->half_width + def->radius / 2, def->height / 2, def->half_depth + def->radius / 2);
    mesh_box(&self->into->solids, upright(raised(def->position, half.y), def->yaw), half, colour & ~0xffu,
             colour & ~0xffu);
}

static void draw_target(const painter *self, throng_ref thing)
{
    throng_target_def def;
    if (!scenery_target_at(self->world, ID_OF(target, thing), self->lag, &def)) return;
    uint32_t colour = !def.enabled ? 0x8a8f99ff : def.destination ? DESTINATION_COLOUR : PREY_COLOUR;
    float radius = def.destination ? def.radius : def.radius + 0.2f;
    bool is_box = def.half_width > 0 || def.half_depth > 0;
    if (is_box) {
        draw_box_target(self, &def, colour);
    } else {
        mesh_ring(&self->into->glass, raised(def.position, 0.03f), (throng_range){0, radius}, faded(colour, 0.1f),
                  faded(colour, 0.4f));
        shapes_circle(self->into, def.position, radius, 2.5f, colour);
    }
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
    if (is_box) return;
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

// It stands a little ahead of those who climb it.
static void draw_ladder(const painter *self, vec3 low, vec3 high)
{
    vec3 ahead = levelled(sub(high, low));
    placing foot = upright(along(low, unit(ahead), fminf(0.45f * length_of(ahead), 0.55f)), yaw_of_way(ahead));
    float height = high.y - low.y + 2 * RUNG_SPACING, spacing = fmaxf(RUNG_SPACING, height / MOST_RUNGS);
    for (int side = -1; side <= 1; side += 2)
        mesh_box(&self->into->solids,
                 (placing){placed(foot, v3((float)side * LADDER_WIDTH / 2, height / 2, 0)), foot.rotation},
                 v3(0.05f, height / 2, 0.05f), LADDER_COLOUR, LADDER_COLOUR);
    for (int rung = 1; (float)rung * spacing < height - RUNG_SPACING; rung++)
        mesh_box(&self->into->solids, (placing){raised(foot.position, (float)rung * spacing), foot.rotation},
                 v3(LADDER_WIDTH / 2, 0.03f, 0.03f), LADDER_COLOUR, LADDER_COLOUR);
}

static void draw_leap(const painter *self, const throng_link_def *def, uint32_t colour)
{
    float lift = 4 * def->arc_height + fabsf(def->to.y - def->from.y);
    vec3 last = def->from;
    for (int i = 1; i <= ARC_PIECES; i++) {
        float share = (float)i / ARC_PIECES;
        vec3 next = raised(between(def->from, def->to, share), lift * share * (1 - share));
        LIST_ADD(self->into->level_lines, (line){last, rgba_of(colour), next, 2});
        last = next;
    }
}

// The drops that a bake finds are many, and are left to the overlay.
static void draw_link(const painter *self, throng_ref thing)
{
    throng_link_def def = throng_default_link_def(v3(0, 0, 0), v3(0, 0, 0));
    if (throng_link_get(self->world, ID_OF(link, thing), &def, NULL) != THRONG_OK || def.baked) return;
    bool rises = def.to.y > def.from.y, is_portal = def.path == THRONG_LINK_PORTAL;
    if (def.path == THRONG_LINK_LADDER) {
        draw_ladder(self, rises ? def.from : def.to, rises ? def.to : def.from);
        return;
    }
    uint32_t colour = is_portal ? PORTAL_COLOUR : LINK_COLOUR;
    draw_leap(self, &def, faded(colour, is_portal ? 0.35f : 0.8f));
    for (int end = 0; end < 2; end++)
        mesh_ring(&self->into->glass, raised(end ? def.to : def.from, 0.03f), (throng_range){0, def.radius},
                  faded(colour, 0.1f), faded(colour, end && !def.both_ways ? 0.25f : 0.7f));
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
    } kinds[] = {{THRONG_KIND_TARGET, draw_target},     {THRONG_KIND_PROP, draw_prop},
                 {THRONG_KIND_TURRET, draw_turret},     {THRONG_KIND_TRIGGER, draw_trigger},
                 {THRONG_KIND_MODIFIER, draw_modifier}, {THRONG_KIND_LINK, draw_link}};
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
