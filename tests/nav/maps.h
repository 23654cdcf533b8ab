// Small tile maps, and slow, plain answers about them. Tiles are 1 m, from the origin.
#ifndef THRONG_TESTS_NAV_MAPS_H
#define THRONG_TESTS_NAV_MAPS_H

#include "support/dice.h"
#include "support/test.h"

enum { MAP_SIDE = 96, MAP_TILES = MAP_SIDE * MAP_SIDE };

typedef struct map {
    int32_t columns, rows;
    uint8_t tiles[MAP_TILES];
} map;

map open_map(int32_t columns, int32_t rows);

// Sets the tiles from one corner up to, but not including, the other.
void paint(map *map, int32_t x0, int32_t z0, int32_t x1, int32_t z1, uint8_t tile);

// Blocks, long walls and specks, which leave islands; with `costly`, patches of dear ground too.
map random_map(dice *dice, bool costly);

// Solid outside the map.
uint8_t tile_at(const map *map, int32_t x, int32_t z);
throng_vec3 tile_centre(const map *map, int32_t index);
int32_t random_open_tile(const map *map, dice *dice);

// The distance to the nearest solid tile or edge.
double distance_to_walls(const map *map, double x, double z);

// The cost of the best route over eight neighbours from each tile to one; infinite where there is none.
void grid_distances(const map *map, int32_t goal, double distances[MAP_TILES]);

throng_level *level_with(int32_t threads);

// With shortest routes: no wall clearance.
throng_bake_def plain_bake_def(void);
throng_surface *bake_level(throng_level *level, throng_bake_def def);
throng_surface *bake_map(const map *map, throng_bake_def def);
throng_surface_info info_of(const throng_surface *surface);

throng_field *field_to(const throng_surface *surface, throng_flow_quality quality, float radius, throng_vec3 goal);
throng_flow_sample sample_at(const throng_field *field, throng_vec3 point);
throng_route route_from(const throng_field *field, throng_vec3 point);
bool line_is_clear(const throng_surface *surface, throng_vec3 from, throng_vec3 to, float radius);

static inline double planar_distance(throng_vec3 a, throng_vec3 b)
{
    return hypot((double)a.x - b.x, (double)a.z - b.z);
}

#endif
