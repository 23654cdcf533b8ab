#include "support/monkey.h"

#include "base/compiler.h"

#include <stdbool.h>
#include <string.h>

enum { SIDE = 24, MOST_OF_A_KIND = 6, BATCH = 12 };

typedef struct turn {
    throng_world *world;
    dice *dice;
    throng_agent_id made[BATCH]; // ids of any kind
} turn;

#define ROLL(bound) roll_below(self->dice, bound)
#define MADE(type) ((throng_##type##_id *)(void *)self->made)

// Whole sixteenths, so that the caller's floating-point mode cannot change them.
static float some_metres(turn *self, int most) { return (float)ROLL(16 * most) / 16; }

static throng_vec3 some_point(turn *self, float y)
{
    float x = some_metres(self, SIDE);
    return (throng_vec3){x, y, some_metres(self, SIDE)};
}

static throng_vec3 some_way(turn *self)
{
    throng_vec3 point = some_point(self, 0);
    return (throng_vec3){point.x - SIDE / 2.0f, 0, point.z - SIDE / 2.0f};
}

// Now and then a stale one.
static throng_ref some(turn *self, throng_kind kind)
{
    throng_ref all[2 * MONKEY_CAPACITY] = {{0}}, chosen = {kind, 0, 0};
    int32_t count = throng_world_list(self->world, kind, all, COUNT_OF(all));
    uint32_t salt = (uint32_t)ROLL(1 << 30);
    for (int32_t i = 0; i < count && i < COUNT_OF(all); i++)
        if (!i || hash_add(salt, all[i].index) < hash_add(salt, chosen.index)) chosen = all[i];
    chosen.generation += ROLL(40) == 0;
    return chosen;
}

#define DEFINE_SOME(type, KIND)                                 \
    static throng_##type##_id some_##type(turn *self)           \
    {                                                           \
        throng_ref ref = some(self, THRONG_KIND_##KIND);        \
        return (throng_##type##_id){ref.index, ref.generation}; \
    }
DEFINE_SOME(agent, AGENT)
DEFINE_SOME(target, TARGET)
DEFINE_SOME(collider, COLLIDER)
DEFINE_SOME(modifier, MODIFIER)
DEFINE_SOME(prop, PROP)
DEFINE_SOME(trigger, TRIGGER)
DEFINE_SOME(turret, TURRET)
DEFINE_SOME(spawner, SPAWNER)
DEFINE_SOME(director, DIRECTOR)
DEFINE_SOME(link, LINK)

static throng_archetype_id some_archetype(turn *self)
{
    return (throng_archetype_id){
        1 + (uint32_t)ROLL(throng_archetype_count(self->world) + !throng_archetype_count(self->world))};
}
static throng_ref somebody(turn *self) { return ROLL(3) ? some(self, THRONG_KIND_AGENT + ROLL(2)) : (throng_ref){0}; }

// One that exists is destroyed, changed or joined by another, so that there are never many.
typedef enum verb { CREATE, SET, DESTROY } verb;

static verb some_verb(turn *self, throng_kind kind)
{
    int32_t count = throng_world_list(self->world, kind, NULL, 0);
    return ROLL(MOST_OF_A_KIND) >= count ? CREATE : ROLL(3) ? SET : DESTROY;
}

// Changes one in `rarity` of a def's rows, by their table, so that a new field is covered as soon as it has a row.
static void shake_rows(turn *self, const throng_param_table *table, char *def, int rarity)
{
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)) != NULL; i++) {
        int32_t *whole = (void *)(def + row->offset);
        float *real = (void *)whole;
        if (row->type == THRONG_PARAM_GROUP && strcmp(row->name, "handle_monitor") != 0)
            shake_rows(self, row->table, def + row->offset, rarity);
        if (ROLL(rarity) || strcmp(row->name, "time_passes") == 0) continue;
        if (row->type == THRONG_PARAM_BOOL) *whole = !*whole;
        if (row->type == THRONG_PARAM_ENUM) *whole = ROLL((int32_t)row->max + 1);
        if (row->type == THRONG_PARAM_MASK) *whole = ROLL(4);
        if (row->type == THRONG_PARAM_UINT64) *whole = ROLL(1000);
        if (row->type == THRONG_PARAM_INT && *whole + 1 <= row->max) *whole += 1;
        if (row->type != THRONG_PARAM_FLOAT && row->type != THRONG_PARAM_RANGE) continue;
        float changed = *real == 0 ? 0.5f : ROLL(2) ? *real * 2 : *real / 2;
        if (changed >= row->min && changed <= row->max) real[0] = real[row->type == THRONG_PARAM_RANGE] = changed;
    }
}

#define SHAKE(name, def, rarity) shake_rows(self, throng_param_table_find(#name), (char *)&(def), rarity)

static throng_status step(turn *self)
{
    return ROLL(4) ? throng_world_step(self->world) : throng_world_advance(self->world, some_metres(self, 4) / 16);
}
static throng_status reserve(turn *self)
{
    return throng_world_reserve(self->world, MONKEY_CAPACITY + ROLL(MONKEY_CAPACITY));
}
static throng_status isolate(turn *self)
{
    return throng_world_isolate(self->world, ROLL(3) ? THRONG_ISOLATE_NOTHING : ROLL(9));
}

static throng_status set_settings(turn *self)
{
    throng_settings settings = throng_default_settings();
    settings.events.arrivals = settings.events.crushed = settings.events.falls = settings.readout.enabled = true;
    settings.events.links = settings.events.attention = true;
    settings.navigation.congestion_reroute = ROLL(2);
    settings.navigation.auto_rebake = ROLL(2);
    settings.navigation.unloading = ROLL(2);
    // So that fields are often half built.
    settings.navigation.cell_budget = 1024;
    settings.grounding.floor = ROLL(2);
    settings.grounding.source = ROLL(2);
    settings.grounding.kill_height = -0.25f;
    settings.recycler.enabled = true;
    settings.recycler.mode = ROLL(2);
    settings.recycler.combat_radius = settings.recycler.support_radius = 4;
    settings.recycler.front_distance = (throng_range){8, 12};
    settings.recycler.grace_time = 0.25f;
    settings.recycler.max_per_tick = 2;
    SHAKE(settings, settings, 12);
    return throng_world_set_settings(self->world, &settings);
}

static throng_status look(turn *self)
{
    throng_vec3 at = some_point(self, 0);
    throng_camera_def camera = throng_default_camera_def((throng_vec3){at.x, 8, at.z + 2}, at);
    throng_view view;
    if (ROLL(2)) return throng_world_set_points_of_interest(self->world, &at, 0, ROLL(2));
    throng_camera_view(&camera, &view, NULL);
    return throng_world_set_views(self->world, &view, 0, ROLL(2));
}

static throng_status put_archetype(turn *self)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.health = 30;
    def.attack.swing.enabled = ROLL(2);
    def.attack.contact.enabled = ROLL(2);
    def.attack.ranged.enabled = !ROLL(3);
    def.attack.ranged.weapon.speed = (float)ROLL(2) * 10;
    def.layer = ROLL(2);
    def.attack.hostile_mask = ROLL(2) ? 2u >> def.layer : 0;
    def.animation.corpse_time = 0.5f;
    def.hitboxes[0].position.y = 1;
    def.behaviour.stance.leash = ROLL(2) ? 3 : 0;
    def.behaviour.stance.call_radius = ROLL(2) ? 4 : 0;
    SHAKE(archetype_def, def, 8);
    // An archetype that is destroyed at once leaves a free id for the next one.
    throng_archetype_id brief;
    if (!ROLL(4) && throng_archetype_create(self->world, &def, &brief) == THRONG_OK)
        return throng_archetype_destroy(self->world, brief);
    return ROLL(MOST_OF_A_KIND) >= throng_archetype_count(self->world)
               ? throng_archetype_create(self->world, &def, NULL)
               : throng_archetype_set(self->world, some_archetype(self), &def);
}

static throng_status put_target(turn *self)
{
    throng_target_def def = throng_default_target_def();
    SHAKE(target_def, def, 5);
    def.position = some_point(self, 0);
    def.radius = def.destination ? 4 : def.radius;
    verb what = some_verb(self, THRONG_KIND_TARGET);
    return what == CREATE ? throng_target_create(self->world, &def, MADE(target))
           : what == SET  ? throng_target_set(self->world, some_target(self), &def)
                          : throng_target_destroy(self->world, some_target(self));
}

static throng_status move_target(turn *self)
{
    throng_target_id target = some_target(self);
    throng_vec3 to = some_point(self, 0);
    return ROLL(2) ? throng_target_set_position(self->world, target, to)
                   : throng_target_set_motion(self->world, target, to, some_way(self), 1);
}

static throng_status spawn(turn *self)
{
    throng_spawn_def def = throng_default_spawn_def(some_archetype(self));
    throng_vec3 points[BATCH];
    SHAKE(spawn_def, def, 6);
    def.snap_distance = 4;
    if (!ROLL(3)) def.target = some_target(self);
    for (int i = 0; i < BATCH; i++) points[i] = some_point(self, 0);
    return ROLL(4) ? throng_agents_spawn(self->world, &def, points, sizeof *points, BATCH, self->made,
                                         sizeof *self->made, NULL)
                   : throng_agent_spawn(self->world, &def, *points, self->made);
}

static throng_status move_agents(turn *self)
{
    throng_agent_id agent = some_agent(self);
    throng_vec3 to = some_point(self, 0);
    switch (ROLL(4)) {
    case 0: return throng_agent_despawn(self->world, agent);
    case 1: return throng_agents_despawn(self->world, &agent, 0, 2);
    case 2: return throng_agent_relocate(self->world, agent, to, 3);
    default: return throng_agents_relocate(self->world, &agent, 0, 1, &to, 0, 3);
    }
}

// Any field is given what another agent has, or a small number.
static throng_status write_agents(turn *self)
{
    throng_agent_id agent = some_agent(self), other = some_agent(self);
    throng_agent_field field = ROLL(40);
    uint64_t value[4] = {0};
    const float numbers[] = {some_metres(self, 2), 0, 1};
    if (ROLL(2)) {
        throng_agents_read(self->world, &other, 0, field != THRONG_AGENT_DRAWN_POSITION, field, value, 0, NULL);
        return throng_agent_write(self->world, agent, field, value);
    }
    memcpy(value, numbers, sizeof numbers);
    return throng_agents_write(self->world, &agent, 0, 1, field, value, 0);
}

static throng_status reshape_agent(turn *self)
{
    throng_agent_id agent = some_agent(self);
    throng_vec3 to = some_point(self, 0);
    switch (ROLL(4)) {
    case 0: return throng_agent_write(self->world, agent, THRONG_AGENT_SCALE, &(float){0.5f + some_metres(self, 2)});
    case 1:
        return throng_agent_write(self->world, agent, THRONG_AGENT_ARCHETYPE, &(uint32_t){some_archetype(self).index});
    case 2: return throng_agent_write(self->world, agent, THRONG_AGENT_DRIVE, &(throng_drive){ROLL(3)});
    default:
        throng_agent_write(self->world, agent, THRONG_AGENT_DRIVE, &(throng_drive){THRONG_DRIVE_POSITION});
        return throng_agent_write(self->world, agent, THRONG_AGENT_POSITION, &to);
    }
}

static throng_status send_agents(turn *self)
{
    throng_order_def order = throng_default_order_def(some_point(self, 0));
    throng_noise_def noise = throng_default_noise_def(order.position, 8);
    throng_agent_id agents[3];
    for (int i = 0; i < COUNT_OF(agents); i++) agents[i] = some_agent(self);
    // Most shaken defs are refused, since few of an order's fields go together.
    order.queue = ROLL(2);
    order.kind = ROLL(2) ? THRONG_ORDER_MOVE : ROLL(THRONG_ORDER_STOP + 1);
    if (order.kind == THRONG_ORDER_ATTACK || order.kind == THRONG_ORDER_FOLLOW)
        order.victim = ROLL(4) ? somebody(self) : some(self, THRONG_KIND_PROP);
    if (order.kind != THRONG_ORDER_ATTACK && order.kind < THRONG_ORDER_HOLD && ROLL(2))
        order.formation.shape = ROLL(THRONG_FORMATION_COLUMN + 1);
    if (order.kind == THRONG_ORDER_MOVE && !ROLL(3)) order.facing_deg = (float)ROLL(360);
    SHAKE(order_def, order, 12);
    SHAKE(noise_def, noise, 3);
    static const throng_vec2 offsets[] = {{0, 1}, {-1, 0}, {1, 0}};
    if (!ROLL(8))
        return throng_agents_order_with_offsets(self->world, agents, sizeof *agents, COUNT_OF(agents), offsets,
                                                sizeof *offsets, &order, MADE(order));
    return !ROLL(3) ? throng_world_make_noise(self->world, &noise)
                    : throng_agents_order(self->world, agents, sizeof *agents, COUNT_OF(agents), &order, MADE(order));
}

static throng_status shift_origin(turn *self)
{
    float x = some_metres(self, 2) - 1;
    return throng_world_shift_origin(self->world, (throng_vec2){x, some_metres(self, 2) - 1});
}

static throng_status set_tiles(turn *self)
{
    uint8_t tiles[6];
    for (int i = 0; i < COUNT_OF(tiles); i++) tiles[i] = ROLL(3) ? THRONG_TILE_OPEN : THRONG_TILE_SOLID;
    throng_collider_id grid = some_collider(self);
    int32_t column = ROLL(SIDE);
    return throng_world_set_tiles(self->world, grid, column, ROLL(SIDE), 2, 3, tiles);
}

static throng_status add_tiles(turn *self)
{
    uint8_t tiles[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) tiles[i] = ROLL(14) ? THRONG_TILE_OPEN : ROLL(2) ? THRONG_TILE_SOLID : 3;
    throng_tile_grid_def def = throng_default_tile_grid_def(SIDE, SIDE);
    return throng_world_add_tile_grid(self->world, &def, tiles, MADE(collider));
}

static throng_status put_collider(turn *self)
{
    static const throng_vec3 vertices[] = {{0, 0, 0}, {0, 0, 4}, {4, 1, 2}, {3, 2, 0}};
    static const uint32_t indices[] = {0, 1, 2};
    static const float heights[] = {0, 0.25f, 0.5f, 0.25f};
    verb what = some_verb(self, THRONG_KIND_COLLIDER);
    throng_collider_id id = some_collider(self);
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    if (what == DESTROY) return throng_world_remove_collider(self->world, id);
    if (what == SET && throng_world_get_collider(self->world, id, &def, NULL) == THRONG_OK)
        def.position.x += some_metres(self, 1) - 0.5f;
    if (what == SET) return throng_world_move_collider(self->world, id, def.position, def.rotation);
    def.shape = ROLL(THRONG_SHAPE_POLYGON + 1);
    if (def.shape == THRONG_SHAPE_TILE_GRID) return add_tiles(self);
    def.position = some_point(self, 0);
    def.rotation.y = some_metres(self, 1);
    if (def.shape == THRONG_SHAPE_MESH) {
        def.vertices = vertices;
        def.indices = indices;
        def.vertex_count = 3;
        def.triangle_count = 1;
    }
    if (!ROLL(3)) def.scale = (throng_vec3){-1.5f, 1, 2};
    if (def.shape == THRONG_SHAPE_CONVEX_HULL || def.shape == THRONG_SHAPE_POLYGON) {
        def.vertices = vertices;
        def.vertex_count = COUNT_OF(vertices);
    }
    if (def.shape == THRONG_SHAPE_HEIGHTFIELD) {
        def.heights = heights;
        def.columns = def.rows = 2;
    }
    return throng_world_add_collider(self->world, &def, MADE(collider));
}

static throng_status bake(turn *self)
{
    throng_bake_def def = throng_default_bake_def();
    def.cell_size = 1;
    def.max_drop_height = (float)ROLL(2) * 4;
    return throng_world_bake(self->world, &def);
}

static throng_status change_surface(turn *self)
{
    unsigned char bytes[1 << 16];
    size_t size = 0;
    throng_vec3 corner = some_point(self, 0);
    if (ROLL(4))
        return ROLL(4) ? throng_world_rebake(self->world, corner, (throng_vec3){corner.x + 4, 0, corner.z + 4})
                       : bake(self);
    bool fits = throng_surface_save(throng_world_surface(self->world), bytes, sizeof bytes, &size, NULL) == THRONG_OK;
    return throng_world_load_surface(self->world, bytes, fits ? size : 0);
}

// The three calls of a kind that has a def.
#define PUT(type, KIND, def)                                                            \
    verb what = some_verb(self, THRONG_KIND_##KIND);                                    \
    return what == CREATE ? throng_##type##_create(self->world, &(def), MADE(type))     \
           : what == SET  ? throng_##type##_set(self->world, some_##type(self), &(def)) \
                          : throng_##type##_destroy(self->world, some_##type(self))

static throng_status put_modifier(turn *self)
{
    throng_modifier_def def = throng_default_modifier_def();
    SHAKE(modifier_def, def, 2);
    if (ROLL(3))
        def.position = some_point(self, 0.5f);
    else
        def.collider = some_collider(self);
    PUT(modifier, MODIFIER, def);
}

static throng_status put_link(turn *self)
{
    throng_vec3 from = some_point(self, 0);
    throng_link_def def = throng_default_link_def(from, some_point(self, 0));
    def.cost = 1;
    def.radius = 2;
    def.duration = def.interval = 0.25f;
    SHAKE(link_def, def, 4);
    PUT(link, LINK, def);
}

static throng_status put_prop(turn *self)
{
    throng_prop_def def = throng_default_prop_def(ROLL(2) ? THRONG_PROP_BREAKABLE : THRONG_PROP_SLIDING);
    def.health = 15;
    SHAKE(prop_def, def, 5);
    def.position = some_point(self, 0.5f);
    PUT(prop, PROP, def);
}

static throng_status put_trigger(turn *self)
{
    throng_trigger_def def = throng_default_trigger_def();
    SHAKE(trigger_def, def, 3);
    def.carrier = somebody(self);
    def.position = def.carrier.kind ? (throng_vec3){1, 1, 0} : some_point(self, 1);
    PUT(trigger, TRIGGER, def);
}

static throng_status put_turret(turn *self)
{
    throng_turret_def def = throng_default_turret_def();
    def.weapon.speed = (float)ROLL(2) * 10;
    SHAKE(turret_def, def, 4);
    def.carrier = somebody(self);
    def.position = def.carrier.kind ? (throng_vec3){0, 2, 0} : some_point(self, 2);
    PUT(turret, TURRET, def);
}

static throng_status put_director(turn *self)
{
    throng_director_def def = throng_default_director_def(THRONG_DIRECT_ENCOUNTER, some_archetype(self));
    def.total = ROLL(3);
    def.max_alive = 8;
    SHAKE(director_def, def, 2);
    if (!ROLL(4)) return throng_director_trigger(self->world, some_director(self));
    PUT(director, DIRECTOR, def);
}

static throng_status put_spawner(turn *self)
{
    throng_spawner_def def = throng_default_spawner_def(some_director(self));
    def.radius = (throng_range){2, 6};
    def.point_count = 1;
    SHAKE(spawner_def, def, 2);
    if (ROLL(2))
        def.position = some_point(self, 0);
    else
        def.follow = some_target(self);
    PUT(spawner, SPAWNER, def);
}

static throng_status strike(turn *self)
{
    throng_blow_def def = throng_default_blow_def(10);
    def.damage.knockback = 8;
    SHAKE(blow_def, def, 2);
    def.direction = some_way(self);
    def.source = somebody(self);
    throng_agent_id agent = some_agent(self);
    switch (ROLL(4)) {
    case 0: return throng_agent_damage(self->world, agent, &def);
    case 1: return throng_agents_damage(self->world, &agent, 0, 3, &def, &(float){0.5f}, 0);
    case 2: return throng_prop_damage(self->world, some_prop(self), &def);
    default: return throng_prop_repair(self->world, some_prop(self), 5);
    }
}

static throng_status shoot(turn *self)
{
    throng_vec3 from = some_point(self, 1);
    throng_blast_def blast = throng_default_blast_def(from, 3);
    throng_shot_def shot = throng_default_shot_def(from, some_way(self));
    shot.weapon.speed = (float)ROLL(2) * 10;
    shot.owner = blast.source = somebody(self);
    SHAKE(blast_def, blast, 3);
    SHAKE(shot_def, shot, 3);
    return ROLL(2) ? throng_world_blast(self->world, &blast) : throng_world_fire(self->world, &shot, MADE(projectile));
}

typedef throng_status action(turn *self);

static action *const opening[MONKEY_OPENING] = {add_tiles, put_archetype, bake, set_settings, put_target, spawn, spawn};
static action *const actions[] = {
    reserve,       isolate,     set_settings, look,         put_archetype, put_target,     move_target,
    spawn,         move_agents, write_agents, write_agents, put_collider,  change_surface, put_modifier,
    put_prop,      put_trigger, put_turret,   put_director, put_spawner,   strike,         shoot,
    reshape_agent, send_agents, shift_origin, set_tiles,    put_link};

// What a game can read, so that state which only shows there cannot be left out of both the hash and the snapshots.
static uint64_t add_reads(uint64_t digest, turn *self)
{
    throng_instance_def layout = throng_default_instance_def();
    throng_instance first;
    struct {
        throng_recycler_counts recycled;
        throng_director_state director;
        throng_prop_state prop;
        throng_readout readout;
        int32_t drawn;
    } read;
    memset(&read, 0, sizeof read);
    read.recycled.size = sizeof read.recycled;
    read.director.size = sizeof read.director;
    read.prop.size = sizeof read.prop;
    read.readout.size = sizeof read.readout;
    throng_world_get_recycler_counts(self->world, &read.recycled, NULL);
    throng_director_get_state(self->world, some_director(self), &read.director, NULL);
    throng_prop_get_state(self->world, some_prop(self), &read.prop, NULL);
    throng_target_get_readout(self->world, some_target(self), &read.readout, NULL);
    throng_write_instances(self->world, &layout, &first, 1, &read.drawn, NULL);
    return hash_bytes(digest, &read, sizeof read);
}

throng_status monkey_call(monkey *self, throng_world *world)
{
    turn now = {world, .dice = &self->dice};
    int32_t choice = roll_below(&self->dice, self->seldom_steps ? COUNT_OF(actions) + 2 : 3 * COUNT_OF(actions));
    action *chosen = self->calls < COUNT_OF(opening) ? opening[self->calls]
                     : choice < COUNT_OF(actions)    ? actions[choice]
                                                     : step;
    uint64_t steps = throng_world_step_count(world);
    throng_status status = chosen(&now);
    if (throng_world_step_count(world) > steps) self->digest = add_reads(self->digest, &now);
    self->calls++;
    self->digest = hash_bytes(hash_add(hash_add(self->digest, (uint64_t)status), throng_world_hash(world)), now.made,
                              sizeof now.made);
    throng_event_array arrays[EVENT_ARRAYS];
    memcpy(arrays, throng_world_events(world), sizeof arrays);
    for (int kind = 0; chosen == step && kind < EVENT_ARRAYS; kind++) {
        self->digest = hash_bytes(self->digest, arrays[kind].data, (size_t)arrays[kind].count * arrays[kind].stride);
        self->events[kind] += arrays[kind].count;
    }
    return status;
}
