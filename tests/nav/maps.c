#include "maps.h"

map open_map(int32_t columns, int32_t rows)
{
    map map = {.columns = columns, .rows = rows};
    memset(map.tiles, THRONG_TILE_OPEN, sizeof map.tiles);
    return map;
}

void paint(map *map, int32_t x0, int32_t z0, int32_t x1, int32_t z1, uint8_t tile)
{
    for (int32_t z = z0; z < z1 && z < map->rows; z++)
        for (int32_t x = x0; x < x1 && x < map->columns; x++) map->tiles[z * map->columns + x] = tile;
}

static void scatter(map *map, dice *dice, int32_t count, int32_t width, int32_t depth, int32_t dearest)
{
    for (int32_t i = 0; i < count; i++) {
        int32_t x = roll_below(dice, map->columns), z = roll_below(dice, map->rows);
        int32_t x1 = x + 1 + roll_below(dice, width), z1 = z + 1 + roll_below(dice, depth);
        paint(map, x, z, x1, z1, (uint8_t)(dearest ? 1 + roll_below(dice, dearest) : THRONG_TILE_SOLID));
    }
}

map random_map(dice *dice, bool costly)
{
    int32_t columns = 10 + roll_below(dice, 50), rows = 10 + roll_below(dice, 50), area = columns * rows;
    map map = open_map(columns, rows);
    if (costly) scatter(&map, dice, area / 100, 12, 12, 9);
    scatter(&map, dice, area / 200, 8, 8, 0);
    scatter(&map, dice, area / 250, 30, 1, 0);
    scatter(&map, dice, area / 250, 1, 30, 0);
    scatter(&map, dice, roll_below(dice, area / 5), 1, 1, 0);
    return map;
}

uint8_t tile_at(const map *map, int32_t x, int32_t z)
{
    return x < 0 || z < 0 || x >= map->columns || z >= map->rows ? THRONG_TILE_SOLID : map->tiles[z * map->columns + x];
}

throng_vec3 tile_centre(const map *map, int32_t index)
{
    int32_t row = index / map->columns;
    return (throng_vec3){(float)(index % map->columns) + 0.5f, 0, (float)row + 0.5f};
}

int32_t random_open_tile(const map *map, dice *dice)
{
    for (;;) {
        int32_t index = roll_below(dice, map->columns * map->rows);
        if (map->tiles[index]) return index;
    }
}

double distance_to_walls(const map *map, double x, double z)
{
    double least = INFINITY;
    int32_t column = (int32_t)floor(x), row = (int32_t)floor(z);
    for (int32_t ring = 0; ring - 1 < least; ring++)
        for (int32_t j = row - ring; j <= row + ring; j++)
            for (int32_t i = column - ring; i <= column + ring; i += abs(j - row) == ring ? 1 : 2 * ring) {
                if (tile_at(map, i, j)) continue;
                double dx = fmax(fabs(x - i - 0.5) - 0.5, 0), dz = fmax(fabs(z - j - 0.5) - 0.5, 0);
                least = fmin(least, sqrt(dx * dx + dz * dz));
            }
    return least;
}

static bool lower_tile(const map *map, int32_t index, double *distances)
{
    int32_t x = index % map->columns, z = index / map->columns;
    double before = distances[index];
    for (int32_t dz = -1; dz <= 1 && map->tiles[index]; dz++)
        for (int32_t dx = -1; dx <= 1; dx++) {
            if (!tile_at(map, x + dx, z + dz) || !tile_at(map, x + dx, z) || !tile_at(map, x, z + dz)) continue;
            double total = distances[index + dz * map->columns + dx] + map->tiles[index] * (dx && dz ? sqrt(2) : 1);
            if (total < distances[index]) distances[index] = total;
        }
    return distances[index] < before;
}

void grid_distances(const map *map, int32_t goal, double distances[MAP_TILES])
{
    int32_t count = map->columns * map->rows;
    for (int32_t i = 0; i < MAP_TILES; i++) distances[i] = i == goal ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t i = 0; i < count; i++) changed |= lower_tile(map, i, distances);
        for (int32_t i = count - 1; i >= 0; i--) changed |= lower_tile(map, i, distances);
    }
}

throng_level *level_with(int32_t threads)
{
    throng_level_def def = throng_default_level_def();
    def.threads = threads;
    throng_level *level;
    assert_ok(throng_level_create(&def, &level, NULL));
    return level;
}

throng_bake_def plain_bake_def(void)
{
    throng_bake_def def = throng_default_bake_def();
    def.wall_clearance_strength = 0;
    return def;
}

throng_surface *bake_level(throng_level *level, throng_bake_def def)
{
    throng_surface *surface;
    throng_error error;
    assert_that(throng_level_bake(level, &def, &surface, &error) == THRONG_OK, "%s", error.message);
    return surface;
}

throng_surface *bake_map(const map *map, throng_bake_def def)
{
    throng_level *level = level_with(1);
    throng_tile_grid_def grid = throng_default_tile_grid_def(map->columns, map->rows);
    assert_ok(throng_level_add_tile_grid(level, &grid, map->tiles, NULL, NULL));
    throng_surface *surface = bake_level(level, def);
    throng_level_destroy(level);
    return surface;
}

throng_surface_info info_of(const throng_surface *surface)
{
    throng_surface_info info = {.size = sizeof info};
    assert_ok(throng_surface_get_info(surface, &info, NULL));
    return info;
}

throng_field *field_to(const throng_surface *surface, throng_flow_quality quality, float radius, throng_vec3 goal)
{
    throng_field_def def = throng_default_field_def();
    def.quality = quality;
    def.radius = radius;
    throng_field *field;
    assert_ok(throng_field_create(surface, &def, &field, NULL));
    assert_ok(throng_field_build(field, goal, NULL));
    return field;
}

throng_flow_sample sample_at(const throng_field *field, throng_vec3 point)
{
    throng_flow_sample sample = {.size = sizeof sample};
    assert_ok(throng_field_sample(field, point, &sample, NULL));
    return sample;
}

throng_route route_from(const throng_field *field, throng_vec3 point)
{
    throng_route route = {.size = sizeof route};
    assert_ok(throng_field_route(field, point, NULL, 0, &route, NULL));
    return route;
}

bool line_is_clear(const throng_surface *surface, throng_vec3 from, throng_vec3 to, float radius)
{
    throng_bool clear;
    assert_ok(throng_surface_line_is_clear(surface, from, to, radius, &clear, NULL));
    return clear;
}
