// A generated city. The plan is cut by streets again and again, each narrower than the last, until blocks are left.
#include "level/tile_map.h"
#include "support/memory.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_BLOCK = 46, SMALLEST_BLOCK = 14, RING_ROAD = 4, CONNECTED = 2 };

typedef struct plot {
    int x, z, width, depth;
} plot;

static int least(int a, int b) { return a < b ? a : b; }

static void fill(throng_tile_map *map, plot area, uint8_t tile)
{
    for (int z = area.z; z < area.z + area.depth; z++)
        memset(map->tiles + (size_t)z * (size_t)map->columns + area.x, tile, (size_t)area.width);
}

static plot inset(plot area, int by)
{
    return (plot){area.x + by, area.z + by, area.width - 2 * by, area.depth - 2 * by};
}

static void plant_park(throng_tile_map *map, plot area, random_stream *random)
{
    for (int trees = area.width * area.depth / 130; trees > 0; trees--) {
        int x = random_between(random, 1, area.width - 3);
        int z = random_between(random, 1, area.depth - 3);
        fill(map, (plot){area.x + x, area.z + z, 2, 2}, THRONG_TILE_SOLID);
    }
}

static void build_block(throng_tile_map *map, plot area, random_stream *random)
{
    int kind = random_between(random, 0, 11);
    if (kind == 0) {
        plant_park(map, area, random);
        return;
    }
    fill(map, area, THRONG_TILE_SOLID);
    if (kind <= 3 && least(area.width, area.depth) >= 22) {
        // A courtyard, with a passage right through.
        fill(map, inset(area, 7), THRONG_TILE_OPEN);
        fill(map, (plot){area.x + area.width / 2 - 1, area.z, 3, area.depth}, THRONG_TILE_OPEN);
    } else if (kind <= 6) {
        // A forecourt in one corner.
        plot court = {area.x, area.z, area.width * 2 / 5, area.depth * 2 / 5};
        if (random_between(random, 0, 1)) court.x += area.width - court.width;
        if (random_between(random, 0, 1)) court.z += area.depth - court.depth;
        fill(map, court, THRONG_TILE_OPEN);
    }
}

static void divide(throng_tile_map *map, plot area, random_stream *random)
{
    bool across_x = area.width >= area.depth;
    int length = across_x ? area.width : area.depth;
    if (length <= LARGEST_BLOCK) {
        build_block(map, area, random);
        return;
    }
    int street = length > 400 ? 14 : length > 180 ? 10 : length > 90 ? 7 : random_between(random, 4, 6);
    int margin = length / 3 > SMALLEST_BLOCK ? length / 3 : SMALLEST_BLOCK;
    int first = random_between(random, margin, length - street - margin), second = length - street - first;
    divide(map, across_x ? (plot){area.x, area.z, first, area.depth} : (plot){area.x, area.z, area.width, first},
           random);
    divide(map,
           across_x ? (plot){area.x + first + street, area.z, second, area.depth}
                    : (plot){area.x, area.z + first + street, area.width, second},
           random);
}

// Clears the plaza, and four avenues that run from it at angles to the streets.
static void cut_avenues(throng_tile_map *map)
{
    int64_t plaza = least(least(map->columns, map->rows) / 12 + 3, 40), half_width = least((int)plaza / 2, 6);
    for (int z = 0; z < map->rows; z++)
        for (int x = 0; x < map->columns; x++) {
            int64_t dx = x - map->columns / 2, dz = z - map->rows / 2;
            // Five times the distance from the lines along (4, 3) and (-3, 4).
            bool avenue = llabs(3 * dx - 4 * dz) < 5 * half_width || llabs(4 * dx + 3 * dz) < 5 * half_width;
            if (avenue || dx * dx + dz * dz < plaza * plaza)
                map->tiles[(size_t)z * (size_t)map->columns + (size_t)x] = THRONG_TILE_OPEN;
        }
}

// Walls up any ground that the plaza does not lead to, such as between trees.
static bool close_pockets(throng_tile_map *map)
{
    int32_t count = map->columns * map->rows, tail = 0;
    int32_t *queue = thg_io_allocate_zeroed((size_t)count, sizeof *queue);
    if (!queue) return false;
    queue[tail++] = map->rows / 2 * map->columns + map->columns / 2;
    map->tiles[queue[0]] = CONNECTED;
    for (int32_t head = 0; head < tail; head++) {
        int32_t at = queue[head], x = at % map->columns;
        int32_t around[] = {x > 0 ? at - 1 : -1, x + 1 < map->columns ? at + 1 : -1, at - map->columns,
                            at + map->columns};
        for (size_t i = 0; i < COUNT_OF(around); i++) {
            if (around[i] < 0 || around[i] >= count || map->tiles[around[i]] != THRONG_TILE_OPEN) continue;
            map->tiles[around[i]] = CONNECTED;
            queue[tail++] = around[i];
        }
    }
    free(queue);
    for (int32_t i = 0; i < count; i++)
        map->tiles[i] = map->tiles[i] == CONNECTED ? THRONG_TILE_OPEN : THRONG_TILE_SOLID;
    return true;
}

throng_status throng_tile_map_generate_city(int32_t columns, int32_t rows, uint64_t seed, throng_tile_map *map,
                                            throng_error *error)
{
    REQUIRE(error, map);
    *map = (throng_tile_map){0};
    if (least(columns, rows) < THRONG_MIN_CITY_SIDE || columns > THRONG_MAX_CITY_SIDE || rows > THRONG_MAX_CITY_SIDE)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "the city is %d by %d tiles; each side must be from %d to %d",
                    columns, rows, THRONG_MIN_CITY_SIDE, THRONG_MAX_CITY_SIDE);
    TRY(thg_io_tile_map_create(map, columns, rows, error));
    plot whole = {0, 0, columns, rows};
    random_stream random = random_stream_create(seed, RANDOM_CITY, 0);
    fill(map, whole, THRONG_TILE_OPEN);
    divide(map, inset(whole, RING_ROAD), &random);
    cut_avenues(map);
    if (close_pockets(map)) return THRONG_OK;
    throng_tile_map_free(map);
    return NO_MEMORY(error);
}
