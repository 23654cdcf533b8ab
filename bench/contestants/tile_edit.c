// The frame in which one tile changes beside a small crowd: the edit, the rebake of that tile, and the step. An entry
// counts the tiles of the generated city, in place of agents.
#include "contestant.h"
#include "ring.h"
#include "scenes.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <throng/io/tile_map.h>

enum { AGENTS = 100, LEAST_SIDE = 32, MOST_SIDE = 4096, PERIOD = 30 };

typedef struct building_site {
    stage *stage;
    throng_collider_id grid;
    int middle;   // the column and the row at the origin
    uint8_t tile; // what the edited tile was last set to
} building_site;

static entry resolve(entry entry)
{
    if (strcmp(entry.scene, "tiles") != 0) quit(EXIT_USAGE, "tile-edit plays only the scene 'tiles'");
    entry.scene = "tiles";
    if (entry.agents < LEAST_SIDE * LEAST_SIDE) entry.agents = LEAST_SIDE * LEAST_SIDE;
    return entry;
}

static void *create(const entry *entry, const conditions *conditions)
{
    building_site *self = allocate(1, sizeof *self);
    stage *stage = self->stage = allocate(1, sizeof *stage);
    int side = (int)sqrt(entry->agents);
    self->middle = side / 2;
    self->tile = THRONG_TILE_OPEN;
    stage_open(stage, entry, conditions, AGENTS);
    throng_tile_map map;
    stage_check(stage, throng_tile_map_generate_city(side, side, 1, &map, &stage->error));
    throng_tile_grid_def grid = throng_default_tile_grid_def(side, side);
    grid.origin.x = grid.origin.z = (float)-self->middle;
    stage_check(stage, throng_world_add_tile_grid(stage->world, &grid, map.tiles, &self->grid));
    throng_tile_map_free(&map);
    stage_bake(stage);
    stage_spawn_walkers(stage, ring_points(AGENTS), AGENTS);
    stage_time_passes(stage, conditions);
    return self;
}

static void play_on(void *state)
{
    for (int i = 1; i < PERIOD; i++) full_contestant.step(((building_site *)state)->stage);
}

// Builds or clears a wall in the city's central plaza, 3 m from the target.
static void edit_tile(void *state)
{
    building_site *self = state;
    stage *stage = self->stage;
    self->tile = self->tile == THRONG_TILE_SOLID ? THRONG_TILE_OPEN : THRONG_TILE_SOLID;
    stage_check(stage,
                throng_world_set_tiles(stage->world, self->grid, self->middle + 3, self->middle, 1, 1, &self->tile));
    stage_check(stage, throng_world_rebake(stage->world, (throng_vec3){3, 0, 0}, (throng_vec3){4, 3, 1}));
    full_contestant.step(stage);
}

static throng_stats stats(void *state) { return full_contestant.stats(((building_site *)state)->stage); }

static void destroy(void *state)
{
    stage_close(((building_site *)state)->stage);
    free(state);
}

const contestant tile_edit_contestant = {
    "tile-edit",        "Throng, a tile's edit", MOST_SIDE *MOST_SIDE, create,
    edit_tile,          .destroy = destroy,      .stats = stats,       .rest = PERIOD - 1,
    .prepare = play_on, .resolve = resolve};
