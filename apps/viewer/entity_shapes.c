// Builds the shapes of targets, props, turrets, triggers, modifiers, links, spawners and projectiles.
#include "entity_shapes.h"

#define PREY_COLOUR 0x58b8ffffu
#define DESTINATION_COLOUR 0xffd75effu
#define METAL_COLOUR 0x454c5a00u
#define LADDER_COLOUR 0xe8c48800u
#define LINK_COLOUR 0x5cf2a6ffu
#define PORTAL_COLOUR 0xb47affffu
#define SPAWNER_COLOUR 0xff8a5cffu
#define PICKUP_COLOUR 0xff5f8affu
// The dimensions of a ladder, in metres.
#define LADDER_WIDTH 0.8f
#define RUNG_SPACING 0.33f
enum { MAX_PROJECTILES = 4096, MAX_RUNGS = 200, ARC_SEGMENTS = 12 };

// What the function that draws each kind of entity is given.
typedef struct draw_context {
    const throng_world *world;
    const play_mode *play;
    shapes *into;
    float lag, time; // In seconds. `time` drives looping animations.
    bool show_target_names;
    ref_list props;
} draw_context;

static float fractional_part(float value) { return value - floorf(value); }

// Sets the player's animation and damage flash, and adds the gun.
static void pose_player(const draw_context *self, target_figure *player)
{
    const play_mode *play = self->play;
    throng_instance *instance = &player->instance;
    if (play->health <= 0) {
        instance->animation = THRONG_ANIMATION_DEATH;
        instance->phase = fminf((2 - play->hurt_timer) / 3, 0.5f);
        return;
    }
    instance->flash = fminf(2 * play->hurt_timer, 1);
    if (instance->animation == THRONG_ANIMATION_MOVE) instance->phase = fractional_part(play->distance_walked / 3.2f);
    vec3 grip = add_scaled(offset_y(instance->position, MUZZLE_HEIGHT), yaw_to_direction(instance->yaw), 0.65f);
    mesh_box(&self->into->solids, yaw_transform(grip, instance->yaw), v3(0.06f, 0.07f, 0.42f), 0xe8ecf400,
             METAL_COLOUR);
}

// Draws a box-shaped target: its outline on the ground, with corners rounded by its radius, and for prey a solid box
// too.
static void draw_box_target(const draw_context *self, const throng_target_def *def, uint32_t colour)
{
    enum { POINTS_PER_CORNER = 5, OUTLINE_POINTS = 4 * POINTS_PER_CORNER };
    transform at = yaw_transform(offset_y(def->position, 0.03f), def->yaw);
    vec3 outline[OUTLINE_POINTS];
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        int corner = i / POINTS_PER_CORNER;
        vec3 centre =
            v3(corner < 2 ? def->half_width : -def->half_width, 0, corner % 3 ? -def->half_depth : def->half_depth);
        outline[i] = transform_point(
            at, add_scaled(centre,
                           yaw_to_direction(PI / 2 *
                                            ((float)corner + (float)(i % POINTS_PER_CORNER) / (POINTS_PER_CORNER - 1))),
                           def->radius));
    }
    mesh_polygon(&self->into->translucent, outline, OUTLINE_POINTS, faded(colour, 0.25f));
    for (int i = 0; i < OUTLINE_POINTS; i++)
        LIST_ADD(self->into->level_lines, (line){outline[i], rgba_of(colour), outline[(i + 1) % OUTLINE_POINTS], 2.5f});
    if (def->destination) return;
    vec3 half = v3(def->half_width + def->radius / 2, def->height / 2, def->half_depth + def->radius / 2);
    mesh_box(&self->into->solids, yaw_transform(offset_y(def->position, half.y), def->yaw), half, colour & ~0xffu,
             colour & ~0xffu);
}

// Draws a target's footprint and name, with a flag for a destination or a figure for prey.
static void draw_target(const draw_context *self, throng_ref entity)
{
    throng_target_def def;
    if (!get_drawn_target(self->world, ID_OF(target, entity), self->lag, &def) ||
        def.position.y >= self->into->cut_height)
        return;
    uint32_t colour = !def.enabled ? 0x8a8f99ff : def.destination ? DESTINATION_COLOUR : PREY_COLOUR;
    float radius = def.destination ? def.radius : def.radius + 0.2f;
    bool is_box = def.half_width > 0 || def.half_depth > 0;
    if (is_box) {
        draw_box_target(self, &def, colour);
    } else {
        mesh_ring(&self->into->translucent, offset_y(def.position, 0.03f), (throng_range){0, radius},
                  faded(colour, 0.1f), faded(colour, 0.4f));
        shapes_circle(self->into, def.position, radius, 2.5f, colour);
    }
    bool is_player = self->play->active && refs_equal(entity, throng_target_ref(self->play->player));
    float top = def.destination ? FLAG_HEIGHT : def.height;
    vec3 above = offset_y(def.position, top + 0.3f);
    if (self->show_target_names && !is_player) shapes_label(self->into, above, above, def.name, colour);
    if (def.destination) {
        mesh_box(&self->into->solids, yaw_transform(offset_y(def.position, top / 2), 0), v3(0.04f, top / 2, 0.04f),
                 0xe8ecf400, 0xe8ecf400);
        mesh_polygon(&self->into->translucent,
                     (vec3[]){offset_y(def.position, top), offset_y(def.position, top - 0.7f),
                              add(def.position, v3(1.1f, top - 0.35f, 0))},
                     3, colour);
        return;
    }
    if (is_box) return;
    bool is_running = vec3_length(target_velocity(self->world, ID_OF(target, entity))) > 0.5f;
    target_figure prey = {{.position = def.position,
                           .yaw = def.yaw,
                           .animation = is_running,
                           .phase = fractional_part(self->time * (is_running ? 1.6f : 0.5f))},
                          def.radius,
                          def.height,
                          colour};
    if (is_player) pose_player(self, &prey);
    LIST_ADD(self->into->figures, prey);
}

// Draws a prop, flattened if it is open or broken, and with a health bar if it is damaged.
static void draw_prop(const draw_context *self, throng_ref entity)
{
    throng_prop_def def = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    throng_prop_state state = {.size = sizeof state};
    throng_prop_get(self->world, ID_OF(prop, entity), &def, NULL);
    throng_prop_get_state(self->world, ID_OF(prop, entity), &state, NULL);
    bool breakable = def.kind == THRONG_PROP_BREAKABLE, is_flat = def.open || (breakable && state.health <= 0);
    uint32_t colour = is_flat                             ? 0x5c493800
                      : def.kind == THRONG_PROP_KINEMATIC ? 0x7fa8d800
                      : breakable                         ? 0xc98a4b00
                                                          : 0xd8b87000;
    if (is_flat) def.position.y -= 0.9f * def.half_extents.y, def.half_extents.y *= 0.1f;
    mesh_box(&self->into->solids, yaw_transform(def.position, def.yaw), def.half_extents, colour, colour);
    if (is_flat || !breakable || state.health >= def.health) return;
    vec3 start = add(def.position, v3(-1, def.half_extents.y + 1.6f, 0)),
         end = add(start, v3(2 * state.health / def.health, 0, 0));
    shapes_line(self->into, start, end, 6, 0xffc14dff);
    shapes_line(self->into, end, add(start, v3(2, 0, 0)), 6, 0x301818e0);
}

// Draws a turret as a ball, on a post down to the ground unless it is carried.
static void draw_turret(const draw_context *self, throng_ref entity)
{
    throng_turret_def def = throng_default_turret_def();
    throng_turret_get(self->world, ID_OF(turret, entity), &def, NULL);
    vec3 muzzle = add(carrier_position(self->world, def.carrier, self->lag), def.position);
    mesh_capsule(&self->into->solids, yaw_transform(muzzle, 0), def.carrier.kind ? 0.2f : 0.42f, 0, 10,
                 def.enabled ? 0x58b8ff00 : METAL_COLOUR);
    if (def.carrier.kind) return;
    float half = height_above_ground(self->world, muzzle) / 2;
    mesh_box(&self->into->solids, yaw_transform(offset_y(muzzle, -half), PI / 4), v3(0.14f, half, 0.14f), METAL_COLOUR,
             0xa8b0c000);
}

// Draws a trigger's volume, with spinning blades if it orbits.
static void draw_trigger(const draw_context *self, throng_ref entity)
{
    throng_trigger_def def = throng_default_trigger_def();
    throng_trigger_state state = {.size = sizeof state};
    throng_trigger_get(self->world, ID_OF(trigger, entity), &def, NULL);
    if (!def.enabled || throng_trigger_get_state(self->world, ID_OF(trigger, entity), &state, NULL) != THRONG_OK)
        return;
    vec3 carrier = carrier_position(self->world, def.carrier, self->lag);
    float angle = state.angle - def.orbit_speed * self->lag;
    vec3 centre = transform_point(yaw_transform(carrier, angle), def.position);
    uint32_t colour = def.carrier.kind ? PREY_COLOUR : def.damage.amount > 0 ? 0xff5a4aff : 0xb47affff;
    if (def.shape == THRONG_TRIGGER_BOX) {
        mesh_box(&self->into->translucent, yaw_transform(centre, def.yaw + angle), def.half_extents,
                 faded(colour, 0.2f), faded(colour, 0.08f));
        return;
    }
    mesh_ring(&self->into->translucent, centre, (throng_range){0, def.radius}, faded(colour, 0.1f),
              faded(colour, 0.55f));
    for (int blade = 0; def.orbit_speed != 0 && blade < 2; blade++)
        mesh_box(&self->into->solids, yaw_transform(centre, 14 * self->time + (float)blade * PI / 2),
                 v3(def.radius, 0.02f, 0.07f), 0xf0f6ff00, 0xf0f6ff00);
}

static void draw_modifier(const draw_context *self, throng_ref entity)
{
    throng_modifier_def def = throng_default_modifier_def();
    throng_collider_def carrier = throng_default_collider_def(THRONG_SHAPE_BOX);
    throng_modifier_get(self->world, ID_OF(modifier, entity), &def, NULL);
    // A modifier that belongs to a collider or a prop is left out, since its owner is drawn.
    if (throng_world_get_collider(self->world, def.collider, &carrier, NULL) == THRONG_OK ||
        modifier_belongs_to_prop(self->world, entity, &self->props))
        return;
    uint32_t colour = def.blocks_agents ? 0xff6a5a50 : 0xf2a54130;
    if (def.shape == THRONG_MODIFIER_BOX)
        mesh_box(&self->into->translucent, yaw_transform(def.position, def.yaw), def.half_extents, colour, colour);
    for (int end = -1; def.shape == THRONG_MODIFIER_DISC && end <= 1; end += 2)
        mesh_ring(&self->into->translucent, offset_y(def.position, 0.95f * (float)end * def.half_extents.y),
                  (throng_range){0, def.radius}, colour, colour);
}

// Draws a ladder, a little ahead of where agents climb.
static void draw_ladder(const draw_context *self, vec3 low, vec3 high)
{
    vec3 ahead = horizontal(sub(high, low));
    transform foot = yaw_transform(add_scaled(low, normalized(ahead), fminf(0.45f * vec3_length(ahead), 0.55f)),
                                   direction_to_yaw(ahead));
    float height = high.y - low.y + 2 * RUNG_SPACING, spacing = fmaxf(RUNG_SPACING, height / MAX_RUNGS);
    for (int side = -1; side <= 1; side += 2)
        mesh_box(&self->into->solids,
                 (transform){transform_point(foot, v3((float)side * LADDER_WIDTH / 2, height / 2, 0)), foot.rotation},
                 v3(0.05f, height / 2, 0.05f), LADDER_COLOUR, LADDER_COLOUR);
    for (int rung = 1; (float)rung * spacing < height - RUNG_SPACING; rung++)
        mesh_box(&self->into->solids, (transform){offset_y(foot.position, (float)rung * spacing), foot.rotation},
                 v3(LADDER_WIDTH / 2, 0.03f, 0.03f), LADDER_COLOUR, LADDER_COLOUR);
}

static void draw_link_arc(const draw_context *self, const throng_link_def *def, uint32_t colour)
{
    float lift = 4 * def->arc_height + fabsf(def->to.y - def->from.y);
    vec3 last = def->from;
    for (int i = 1; i <= ARC_SEGMENTS; i++) {
        float fraction = (float)i / ARC_SEGMENTS;
        vec3 next = offset_y(lerp3(def->from, def->to, fraction), lift * fraction * (1 - fraction));
        LIST_ADD(self->into->level_lines, (line){last, rgba_of(colour), next, 2});
        last = next;
    }
}

// Draws a link as a ladder or an arc. The drop links that a bake finds are many, so only the overlay shows them.
static void draw_link(const draw_context *self, throng_ref entity)
{
    throng_link_def def = throng_default_link_def(v3(0, 0, 0), v3(0, 0, 0));
    if (throng_link_get(self->world, ID_OF(link, entity), &def, NULL) != THRONG_OK || def.baked) return;
    bool rises = def.to.y > def.from.y, is_portal = def.path == THRONG_LINK_PORTAL;
    if (def.path == THRONG_LINK_LADDER) {
        draw_ladder(self, rises ? def.from : def.to, rises ? def.to : def.from);
        return;
    }
    uint32_t colour = is_portal ? PORTAL_COLOUR : LINK_COLOUR;
    draw_link_arc(self, &def, faded(colour, is_portal ? 0.35f : 0.8f));
    for (int end = 0; end < 2; end++)
        mesh_ring(&self->into->translucent, offset_y(end ? def.to : def.from, 0.03f), (throng_range){0, def.radius},
                  faded(colour, 0.1f), faded(colour, end && !def.both_ways ? 0.25f : 0.7f));
}

// Tints the ground where a spawner adds agents. One that follows a target is left out, since it is kept out of sight.
static void draw_spawner(const draw_context *self, throng_ref entity)
{
    throng_spawner_def def = throng_default_spawner_def((throng_director_id){0});
    if (throng_spawner_get(self->world, ID_OF(spawner, entity), &def, NULL) != THRONG_OK || def.follow.generation)
        return;
    vec3 centre = offset_y(def.position, 0.03f);
    mesh *into = &self->into->translucent;
    uint32_t faint = faded(SPAWNER_COLOUR, 0.06f), strong = faded(SPAWNER_COLOUR, def.radius.min > 0 ? 0.1f : 0.4f);
    if (def.shape == THRONG_SPAWNER_RING) mesh_ring(into, centre, def.radius, faint, strong);
    if (def.shape == THRONG_SPAWNER_RECTANGLE)
        mesh_box(into, yaw_transform(centre, 0), horizontal(def.half_extents), faded(SPAWNER_COLOUR, 0.12f), faint);
    for (int32_t i = 0; def.shape == THRONG_SPAWNER_POINTS && i < def.point_count; i++)
        mesh_ring(into, add(centre, def.points[i]), (throng_range){0, 0.6f}, faint, faded(SPAWNER_COLOUR, 0.4f));
}

static void draw_projectiles(const draw_context *self)
{
    int32_t count = throng_world_list(self->world, THRONG_KIND_PROJECTILE, NULL, 0), total;
    if (count > MAX_PROJECTILES) count = MAX_PROJECTILES;
    throng_projectile *shots = check_alloc(calloc((size_t)count + 1, sizeof *shots));
    shots->size = sizeof *shots;
    throng_projectiles_read(self->world, shots, count, &total, NULL);
    for (const throng_projectile *shot = shots; shot < shots + count; shot++) {
        vec3 at = add_scaled(shot->position, shot->velocity, -self->lag);
        shapes_line(self->into, add_scaled(at, shot->velocity, -0.04f), at, 3, 0xffe9a0c0);
        mesh_capsule(&self->into->translucent, yaw_transform(at, 0), fmaxf(shot->radius, 0.1f), 0, 6, 0xfff4d0ff);
    }
    free(shots);
}

// Draws the health pickups, which blink before they expire.
static void draw_pickups(const draw_context *self)
{
    for (const pickup *each = self->play->pickups; each < self->play->pickups + MAX_PICKUPS; each++) {
        if (each->seconds_left <= 0 || (each->seconds_left < 3 && fractional_part(4 * each->seconds_left) < 0.4f))
            continue;
        transform at = yaw_transform(offset_y(each->position, 2 + 0.15f * sinf(4 * self->time)), 0);
        mesh_box(&self->into->translucent, at, v3(0.4f, 0.13f, 0.13f), PICKUP_COLOUR, PICKUP_COLOUR);
        mesh_box(&self->into->translucent, at, v3(0.13f, 0.13f, 0.4f), PICKUP_COLOUR, PICKUP_COLOUR);
        shapes_line(self->into, each->position, at.position, 2, faded(PICKUP_COLOUR, 0.6f));
        shapes_circle(self->into, each->position, 0.9f, 3, PICKUP_COLOUR);
    }
}

void entity_shapes_draw(const throng_world *world, const play_mode *play, float lag, bool show_target_names,
                        shapes *into)
{
    static const struct {
        throng_kind kind;
        void (*draw)(const draw_context *self, throng_ref entity);
    } kinds[] = {{THRONG_KIND_TARGET, draw_target},     {THRONG_KIND_PROP, draw_prop},
                 {THRONG_KIND_TURRET, draw_turret},     {THRONG_KIND_TRIGGER, draw_trigger},
                 {THRONG_KIND_MODIFIER, draw_modifier}, {THRONG_KIND_LINK, draw_link},
                 {THRONG_KIND_SPAWNER, draw_spawner}};
    draw_context self = {world, play, into, lag, (float)fmod(world_seconds(world) - lag, 1000), show_target_names, {0}};
    list_entities(world, THRONG_KIND_PROP, &self.props);
    ref_list entities = {0};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        list_entities(world, kinds[kind].kind, &entities);
        for (size_t i = 0; i < entities.count; i++) kinds[kind].draw(&self, entities.items[i]);
    }
    free(entities.items);
    free(self.props.items);
    draw_projectiles(&self);
    if (self.play->active) draw_pickups(&self);
}
