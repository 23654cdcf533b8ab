// Generates a city. Streets split the map recursively, each narrower than the last, until only blocks are left.
#include "level/tile_map.h"
#include "support/memory.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

// Sizes in tiles.
enum { LARGEST_BLOCK = 46, SMALLEST_BLOCK = 14, RING_ROAD_WIDTH = 4 };
// The tile value that marks ground which the flood fill has reached.
enum { CONNECTED = 2 };

typedef struct tile_rect {
    int x, z, width, depth;
} tile_rect;

static int min_int(int a, int b) { return a < b ? a : b; }

static void fill_rect(throng_tile_map *map, tile_rect area, uint8_t tile)
{
    for (int z = area.z; z < area.z + area.depth; z++)
        memset(map->tiles + (size_t)z * (size_t)map->columns + area.x, tile, (size_t)area.width);
}

static tile_rect inset(tile_rect area, int margin)
{
    return (tile_rect){area.x + margin, area.z + margin, area.width - 2 * margin, area.depth - 2 * margin};
}

static void plant_park(throng_tile_map *map, tile_rect area, random_stream *random)
{
    for (int trees = area.width * area.depth / 130; trees > 0; trees--) {
        int x = random_between(random, 1, area.width - 3);
        int z = random_between(random, 1, area.depth - 3);
        fill_rect(map, (tile_rect){area.x + x, area.z + z, 2, 2}, THRONG_TILE_SOLID);
    }
}

// Fills a block at random: with a park, or with a building that may have a courtyard or a forecourt.
static void build_block(throng_tile_map *map, tile_rect area, random_stream *random)
{
    int kind = random_between(random, 0, 11);
    if (kind == 0) {
        plant_park(map, area, random);
        return;
    }
    fill_rect(map, area, THRONG_TILE_SOLID);
    if (kind <= 3 && min_int(area.width, area.depth) >= 22) {
        // A courtyard, with a passage right through.
        fill_rect(map, inset(area, 7), THRONG_TILE_OPEN);
        fill_rect(map, (tile_rect){area.x + area.width / 2 - 1, area.z, 3, area.depth}, THRONG_TILE_OPEN);
    } else if (kind <= 6) {
        // A forecourt in one corner.
        tile_rect court = {area.x, area.z, area.width * 2 / 5, area.depth * 2 / 5};
        if (random_between(random, 0, 1)) court.x += area.width - court.width;
        if (random_between(random, 0, 1)) court.z += area.depth - court.depth;
        fill_rect(map, court, THRONG_TILE_OPEN);
    }
}

// Splits an area with a street across its longer side, recursively, and builds the blocks.
static void subdivide(throng_tile_map *map, tile_rect area, random_stream *random)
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
    subdivide(
        map, across_x ? (tile_rect){area.x, area.z, first, area.depth} : (tile_rect){area.x, area.z, area.width, first},
        random);
    subdivide(map,
              across_x ? (tile_rect){area.x + first + street, area.z, second, area.depth}
                       : (tile_rect){area.x, area.z + first + street, area.width, second},
              random);
}

// Clears the plaza, and four avenues that run from it at angles to the streets.
static void cut_avenues(throng_tile_map *map)
{
    int64_t plaza = min_int(min_int(map->columns, map->rows) / 12 + 3, 40), half_width = min_int((int)plaza / 2, 6);
    for (int z = 0; z < map->rows; z++)
        for (int x = 0; x < map->columns; x++) {
            int64_t dx = x - map->columns / 2, dz = z - map->rows / 2;
            // Each sum is five times the distance from a line through the centre, along (4, 3) or (-3, 4).
            bool avenue = llabs(3 * dx - 4 * dz) < 5 * half_width || llabs(4 * dx + 3 * dz) < 5 * half_width;
            if (avenue || dx * dx + dz * dz < plaza * plaza)
                map->tiles[(size_t)z * (size_t)map->columns + (size_t)x] = THRONG_TILE_OPEN;
        }
}

// Fills in ground that cannot be reached from the plaza, such as gaps between trees. Returns false when out of memory.
static bool fill_unreachable(throng_tile_map *map)
{
    int32_t count = map->columns * map->rows, tail = 0;
    int32_t *queue = thg_io_allocate_zeroed((size_t)count, sizeof *queue);
    if (!queue) return false;
    queue[tail++] = map->rows / 2 * map->columns + map->columns / 2;
    map->tiles[queue[0]] = CONNECTED;
    for (int32_t head = 0; head < tail; head++) {
        int32_t tile = queue[head], x = tile % map->columns;
        int32_t neighbours[] = {x > 0 ? tile - 1 : -1, x + 1 < map->columns ? tile + 1 : -1, tile - map->columns,
                                tile + map->columns};
        for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
            if (neighbours[i] < 0 || neighbours[i] >= count || map->tiles[neighbours[i]] != THRONG_TILE_OPEN) continue;
            map->tiles[neighbours[i]] = CONNECTED;
            queue[tail++] = neighbours[i];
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
    if (min_int(columns, rows) < THRONG_MIN_CITY_SIDE || columns > THRONG_MAX_CITY_SIDE || rows > THRONG_MAX_CITY_SIDE)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "the city is %d by %d tiles; each side must be from %d to %d",
                    columns, rows, THRONG_MIN_CITY_SIDE, THRONG_MAX_CITY_SIDE);
    TRY(thg_io_tile_map_create(map, columns, rows, error));
    tile_rect whole = {0, 0, columns, rows};
    random_stream random = random_stream_create(seed, RANDOM_CITY, 0);
    fill_rect(map, whole, THRONG_TILE_OPEN);
    subdivide(map, inset(whole, RING_ROAD_WIDTH), &random);
    cut_avenues(map);
    if (fill_unreachable(map)) return THRONG_OK;
    throng_tile_map_free(map);
    return NO_MEMORY(error);
}
