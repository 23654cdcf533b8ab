// A lockstep RTS. Two peers, on unlike machines, exchange nothing but orders. The larger army files through the passes,
// forms its line, wins the field, and razes the other's keep.
#include "common.h"

#include <string.h>

enum {
    RED,
    BLUE,
    SIDES,
    SQUADS = 3,
    MOST_IN_SQUAD = 100,
    COLUMNS = 100,
    ROWS = 60,
    LINE_WIDTH = 15,
    KEEP_HEALTH = 3000,
    MOST_SECONDS = 150
};

static const int32_t squad_sizes[SIDES] = {100, 60};

typedef struct peer {
    throng_world *world;
    throng_agent_id squads[SIDES][SQUADS][MOST_IN_SQUAD];
    throng_target_id keeps[SIDES];
    float keep_health[SIDES];
    int32_t losses[SIDES], shot_dead, marches_done, sieges_won;
} peer;

// All that crosses the network.
typedef struct command {
    int32_t second, side, squad;
    throng_order_kind kind;
    throng_vec3 to; // An attack is on the other side's keep.
    throng_formation_shape shape;
    bool queue; // As with a shift-click.
} command;

static const command script[] = {
    // Red's squads each pass the ridge in a box, deploy into line, and march on the keep.
    {1, RED, 0, THRONG_ORDER_MOVE, {44, 0, 10}, THRONG_FORMATION_BOX, false},
    {1, RED, 0, THRONG_ORDER_MOVE, {66, 0, 18}, THRONG_FORMATION_LINE, true},
    {1, RED, 1, THRONG_ORDER_MOVE, {44, 0, 50}, THRONG_FORMATION_BOX, false},
    {1, RED, 1, THRONG_ORDER_MOVE, {66, 0, 42}, THRONG_FORMATION_LINE, true},
    {3, RED, 2, THRONG_ORDER_MOVE, {44, 0, 30}, THRONG_FORMATION_BOX, false},
    {3, RED, 2, THRONG_ORDER_MOVE, {62, 0, 30}, THRONG_FORMATION_LINE, true},
    {4, RED, 2, THRONG_ORDER_ATTACK, {0, 0, 0}, THRONG_FORMATION_NONE, true},
    // Blue's swordsmen patrol the field in wedges, and its archers take up a position and hold it.
    {2, BLUE, 0, THRONG_ORDER_PATROL, {56, 0, 18}, THRONG_FORMATION_WEDGE, false},
    {2, BLUE, 1, THRONG_ORDER_PATROL, {56, 0, 42}, THRONG_FORMATION_WEDGE, false},
    {4, BLUE, 2, THRONG_ORDER_MOVE, {68, 0, 30}, THRONG_FORMATION_LINE, false},
    {4, BLUE, 2, THRONG_ORDER_HOLD, {0, 0, 0}, THRONG_FORMATION_NONE, true},
};

static throng_error error;

// Two squads have swords, and the third bows. With no order, each goes for the other side's keep.
static void spawn_squad(peer *self, int side, int squad)
{
    throng_archetype_def soldier = throng_default_archetype_def();
    soldier.layer = side;
    soldier.health = 60;
    soldier.target_mask = soldier.attack.hostile_mask = 1u << !side;
    soldier.attack.swing.enabled = squad < 2;
    soldier.attack.ranged.enabled = squad == 2;
    soldier.attack.ranged.weapon.range = soldier.attack.aggro_radius = 10;
    soldier.attack.ranged.weapon.speed = 25;
    throng_spawn_def spawn = throng_default_spawn_def((throng_archetype_id){0});
    spawn.hold_position = true;
    spawn.user_data = (uint64_t)side;
    MUST(self->world, throng_archetype_create(self->world, &soldier, &spawn.archetype));
    for (int i = 0; i < squad_sizes[side]; i++) {
        int rank = i / 10, file = i % 10;
        float x = 16 + (float)rank, z = (squad == 2 ? 25 : 8 + 34 * (float)squad) + (float)file;
        MUST(self->world, throng_agent_spawn(self->world, &spawn, (throng_vec3){side == RED ? x : COLUMNS - x, 0, z},
                                             &self->squads[side][squad][i]));
    }
}

static void start(peer *self, int32_t threads, throng_simd simd)
{
    throng_world_def def = throng_default_world_def();
    def.capacity = SIDES * SQUADS * MOST_IN_SQUAD;
    def.threads = threads;
    def.simd = simd;
    must(throng_world_create(&def, &self->world, &error), &error);
    throng_world *world = self->world;

    // A ridge with three passes.
    uint8_t tiles[ROWS][COLUMNS];
    memset(tiles, THRONG_TILE_OPEN, sizeof tiles);
    for (int row = 0; row < ROWS; row++)
        if (row % 20 < 6 || row % 20 >= 14) tiles[row][34] = tiles[row][35] = THRONG_TILE_SOLID;
    throng_tile_grid_def grid = throng_default_tile_grid_def(COLUMNS, ROWS);
    throng_bake_def bake = throng_default_bake_def();
    MUST(world, throng_world_add_tile_grid(world, &grid, tiles[0], NULL));
    MUST(world, throng_world_bake(world, &bake));

    for (int side = 0; side < SIDES; side++) {
        throng_target_def keep = throng_default_target_def();
        keep.position = (throng_vec3){side == RED ? 7 : COLUMNS - 7, 0, ROWS / 2.0f};
        keep.half_width = 3;
        keep.half_depth = 5;
        keep.layer = side;
        keep.health = KEEP_HEALTH;
        MUST(world, throng_target_create(world, &keep, &self->keeps[side]));
        self->keep_health[side] = KEEP_HEALTH;
        for (int squad = 0; squad < SQUADS; squad++) spawn_squad(self, side, squad);
    }
}

static void obey(peer *self, const command *given)
{
    throng_agent_id living[MOST_IN_SQUAD];
    int32_t count = 0;
    for (int i = 0; i < squad_sizes[given->side]; i++)
        if (throng_agent_alive(self->world, self->squads[given->side][given->squad][i]))
            living[count++] = self->squads[given->side][given->squad][i];
    throng_order_def order = throng_default_order_def(given->to);
    order.kind = given->kind;
    order.queue = given->queue;
    order.formation.shape = given->shape;
    if (given->shape == THRONG_FORMATION_LINE) order.formation.columns = LINE_WIDTH;
    if (given->kind == THRONG_ORDER_ATTACK) order.victim = throng_target_ref(self->keeps[!given->side]);
    MUST(self->world, throng_agents_order(self->world, living, sizeof *living, count, &order, NULL));
}

static void play(peer *self, int32_t step)
{
    for (size_t i = 0; i < sizeof script / sizeof *script; i++)
        if (script[i].second * STEPS_A_SECOND == step) obey(self, &script[i]);
    MUST(self->world, throng_world_step(self->world));
    const throng_events *events = throng_world_events(self->world);
    FOR_EVENTS(throng_death_event, death, events->deaths) {
        self->losses[death->user_data]++;
        self->shot_dead += death->source.kind == THRONG_KIND_PROJECTILE;
    }
    FOR_EVENTS(throng_order_event, ended, events->orders) {
        self->marches_done += ended->kind == THRONG_ORDER_MOVE && ended->outcome == THRONG_ORDER_DONE;
        self->sieges_won += ended->kind == THRONG_ORDER_ATTACK && ended->outcome == THRONG_ORDER_VICTIM_GONE;
    }
    FOR_EVENTS(throng_damage_event, blow, events->damage)
        if (blow->victim.kind == THRONG_KIND_TARGET)
            self->keep_health[blow->victim.index == self->keeps[BLUE].index] -= blow->amount;
}

int main(void)
{
    static peer red, blue;
    start(&red, 1, THRONG_SIMD_SCALAR);
    start(&blue, 2, THRONG_SIMD_AUTO);
    int32_t step = 0, desyncs = 0;
    for (; step < MOST_SECONDS * STEPS_A_SECOND && !red.sieges_won; step++) {
        play(&red, step);
        play(&blue, step);
        desyncs += throng_world_hash(red.world) != throng_world_hash(blue.world);
    }
    bool won = expect("steps whose hashes differ", desyncs, 0, 0);
    won &= expect("seconds until the blue keep fell", (double)step / STEPS_A_SECOND, 20, MOST_SECONDS - 1);
    won &= expect("the red keep's health", red.keep_health[RED], KEEP_HEALTH, KEEP_HEALTH);
    won &= expect("marches that were done", red.marches_done, 7, 7);
    won &= expect("blue losses", red.losses[BLUE], 0.95 * SQUADS * squad_sizes[BLUE], SQUADS * squad_sizes[BLUE]);
    won &= expect("red losses", red.losses[RED], 20, red.losses[BLUE]);
    won &= expect("killed by arrows", red.shot_dead, 20, red.losses[RED] + red.losses[BLUE] - 20);
    throng_world_destroy(red.world);
    throng_world_destroy(blue.world);
    return won ? EXIT_SUCCESS : EXIT_FAILURE;
}
