// A tower defence. While a wave crosses the field, the player walls it off from both sides, until the game refuses the
// last block.
#include "common.h"

#include <string.h>

enum {
    COLUMNS = 40,
    ROWS = 22,
    WALL_X = 20,
    BLOCK = 2,
    BLOCKS = ROWS / BLOCK,
    GATE = 0,
    EXITS = 2,
    SECONDS = 60,
    CAPACITY = 400
};
// Each is an archetype, and has a layer of its own.
typedef enum side { CREEP, FLYER, CART, SIDES } side;

typedef struct game {
    throng_world *world;
    throng_target_id exits[EXITS];
    throng_trigger_id gateway;
    int32_t built, refused, kills;
    int32_t leaks[SIDES][EXITS], through_gate[SIDES];
    float seconds_to_cross[SIDES]; // of the last that did
} game;

static throng_error error;
static const throng_vec3 entrances[] = {{2, 0, 2}, {2, 0, ROWS - 2}};

static throng_archetype_id archetype_of(side kind) { return (throng_archetype_id){(uint32_t)kind + 1}; }

static void lay_field(game *self)
{
    throng_world *world = self->world;
    uint8_t tiles[ROWS * COLUMNS];
    memset(tiles, THRONG_TILE_OPEN, sizeof tiles);
    throng_tile_grid_def grid = throng_default_tile_grid_def(COLUMNS, ROWS);
    throng_bake_def bake = throng_default_bake_def();
    MUST(world, throng_world_add_tile_grid(world, &grid, tiles, NULL));
    MUST(world, throng_world_bake(world, &bake));
    // In one group, so that each creep takes the exit that is nearest along its route.
    for (int i = 0; i < EXITS; i++) {
        throng_target_def exit = throng_default_target_def();
        exit.position = (throng_vec3){COLUMNS - 2, 0, entrances[i].z};
        exit.radius = 1.5f;
        exit.destination = true;
        exit.group = 1;
        MUST(world, throng_target_create(world, &exit, &self->exits[i]));
    }
}

static game start(void)
{
    game self = {0};
    throng_world_def def = throng_default_world_def();
    def.capacity = CAPACITY;
    must(throng_world_create(&def, &self.world, &error), &error);
    throng_world *world = self.world;
    throng_settings settings = settings_of(world);
    settings.events.arrivals = true;
    MUST(world, throng_world_set_settings(world, &settings));
    for (side kind = 0; kind < SIDES; kind++) {
        throng_archetype_def archetype = throng_default_archetype_def();
        archetype.radius = 0.3f;
        archetype.health = 40;
        archetype.layer = (int32_t)kind;
        archetype.flying = archetype.behaviour.ignore_routes = kind == FLYER;
        MUST(world, throng_archetype_create(world, &archetype, NULL));
    }
    lay_field(&self);

    throng_turret_def tower = throng_default_turret_def();
    tower.position = (throng_vec3){WALL_X + 5, 3, ROWS / 2.0f};
    tower.interval = 0.5f;
    tower.weapon.range = 6;
    tower.weapon.damage.amount = 40;
    tower.weapon.hurt_mask = 1 << CREEP;
    MUST(world, throng_turret_create(world, &tower, NULL));

    throng_trigger_def gateway = throng_default_trigger_def();
    gateway.shape = THRONG_TRIGGER_BOX;
    gateway.position = (throng_vec3){WALL_X, 0.5f, BLOCK * (GATE + 0.5f)};
    gateway.half_extents = (throng_vec3){0.1f, 0.5f, 0.5f};
    gateway.cover_mask = 0; // the gate would hide them
    MUST(world, throng_trigger_create(world, &gateway, &self.gateway));
    return self;
}

// The gate stops creeps alone.
static void build(game *self, int block)
{
    throng_modifier_def wall = throng_default_modifier_def();
    wall.position = (throng_vec3){WALL_X, 1, BLOCK * ((float)block + 0.5f)};
    wall.half_extents = (throng_vec3){1, 1, BLOCK / 2.0f};
    if (block == GATE) wall.mask = 1 << CREEP;
    int32_t cut_off;
    must(throng_modifier_would_cut(self->world, &wall, self->exits[0], archetype_of(CREEP), entrances,
                                   sizeof *entrances, EXITS, &cut_off, &error),
         &error);
    if (cut_off < 0) MUST(self->world, throng_modifier_create(self->world, &wall, NULL));
    ++*(cut_off < 0 ? &self->built : &self->refused);
}

static void send(const game *self, side kind, throng_vec3 from)
{
    throng_spawn_def spawn = throng_default_spawn_def(archetype_of(kind));
    spawn.user_data = throng_world_step_count(self->world) * SIDES + kind;
    from.y = kind == FLYER ? 4 : 0;
    MUST(self->world, throng_agent_spawn(self->world, &spawn, from, NULL));
}

static void keep_score(game *self)
{
    const throng_events *events = throng_world_events(self->world);
    self->kills += events->deaths.count;
    FOR_EVENTS(throng_trigger_event, event, events->triggers)
        self->through_gate[event->user_data % SIDES] += event->entered && self->refused;
    FOR_EVENTS(throng_arrival_event, arrival, events->arrivals) {
        side kind = (side)(arrival->user_data % SIDES);
        uint64_t steps = arrival->step - arrival->user_data / SIDES;
        self->leaks[kind][arrival->target.index == self->exits[1].index]++;
        self->seconds_to_cross[kind] = (float)steps / STEPS_A_SECOND;
        MUST(self->world, throng_agent_despawn(self->world, arrival->agent));
    }
}

int main(void)
{
    game self = start();
    int32_t sent[SIDES] = {0};
    for (int step = 0; step < SECONDS * STEPS_A_SECOND; step++) {
        int second = step / STEPS_A_SECOND, block = second - 5;
        bool on_the_second = step % STEPS_A_SECOND == 0, is_wave = second < SECONDS / 2;
        if (on_the_second && block >= 0 && block < BLOCKS) build(&self, block % 2 ? BLOCKS - 1 - block / 2 : block / 2);
        if (is_wave && step % 10 == 0) send(&self, CREEP, entrances[sent[CREEP]++ % EXITS]);
        for (side kind = FLYER; is_wave && on_the_second && self.refused && kind < SIDES; sent[kind++]++)
            send(&self, kind, entrances[kind == FLYER]);
        MUST(self.world, throng_world_step(self.world));
        keep_score(&self);
    }
    bool won = expect("blocks built", self.built, BLOCKS - 1, BLOCKS - 1);
    won &= expect("blocks refused", self.refused, 1, 1);
    won &= expect("creeps shot", self.kills, 10, INFINITY);
    for (int i = 0; i < EXITS; i++) won &= expect("creeps that reached an exit", self.leaks[CREEP][i], 5, INFINITY);
    won &= expect("creeps through the gate", self.through_gate[CREEP], 0, 0);
    won &= expect("carts through the gate", self.through_gate[CART], sent[CART], INFINITY);
    won &= expect("flyers that reached the exit straight ahead", self.leaks[FLYER][1], sent[FLYER], sent[FLYER]);
    won &= expect("a flyer's time over the wall, against a creep's",
                  self.seconds_to_cross[FLYER] / self.seconds_to_cross[CREEP], 0.5, 0.97);
    won &= expect("agents stuck on the field", throng_agent_count(self.world), 0, 0);
    throng_world_destroy(self.world);
    return won ? EXIT_SUCCESS : EXIT_FAILURE;
}
