// Godot's 2D shapes and tile maps as walls that stand on an endless floor.
#include "level/shapes.h"

#include <math.h>

// In metres: the height of every wall, the thickness of a segment, and how far an endless line reaches.
#define WALL_HEIGHT 4.0f
#define SEGMENT_THICKNESS 0.05f
#define LINE_REACH 250.0f
// The corners of the polygon that stands for a circle.
#define CIRCLE_CORNERS 24

static void add_outline(const collider_source *source, const throng_vec3 *corners, int32_t count,
                        const gd_transform3d *transform)
{
    throng_collider_def def;
    WORLD_DEFAULTS(source->world, "collider_def", def);
    def.shape = THRONG_SHAPE_POLYGON;
    def.length = WALL_HEIGHT * world_scale(source->world);
    add_vertex_collider(source, &def, transform, corners, count);
}

// Adds the wall that lies between two distances to one side of a line.
static void add_strip(const collider_source *source, gd_vec2 a, gd_vec2 b, float near, float far,
                      const gd_transform3d *transform)
{
    float dx = b.x - a.x, dy = b.y - a.y, length = sqrtf(dx * dx + dy * dy);
    if (length == 0) return;
    gd_vec2 side = {-dy / length, dx / length};
    throng_vec3 corners[] = {{a.x + side.x * near, a.y + side.y * near, 0},
                             {b.x + side.x * near, b.y + side.y * near, 0},
                             {b.x + side.x * far, b.y + side.y * far, 0},
                             {a.x + side.x * far, a.y + side.y * far, 0}};
    add_outline(source, corners, COUNT_OF(corners), transform);
}

static void add_segment(const collider_source *source, gd_vec2 a, gd_vec2 b, const gd_transform3d *transform)
{
    float half = SEGMENT_THICKNESS * world_scale(source->world) / 2;
    add_strip(source, a, b, -half, half, transform);
}

// A circle is a capsule whose ends have one centre.
static void add_capsule(const collider_source *source, float radius, float height, const gd_transform3d *transform)
{
    const double turn = 6.283185307179586;
    float half_gap = fmaxf(height / 2 - radius, 0), outer = radius / (float)cos(turn / CIRCLE_CORNERS / 2);
    throng_vec3 corners[CIRCLE_CORNERS];
    for (int i = 0; i < CIRCLE_CORNERS; i++) {
        double angle = turn * (i + 0.5) / CIRCLE_CORNERS;
        corners[i] = (throng_vec3){outer * (float)cos(angle),
                                   outer * (float)sin(angle) + (i < CIRCLE_CORNERS / 2 ? half_gap : -half_gap), 0};
    }
    add_outline(source, corners, CIRCLE_CORNERS, transform);
}

static void add_endless_line(const collider_source *source, gd_value shape, const gd_transform3d *transform)
{
    gd_vec2 normal = gd_to_vector2(gd_call(gd_get(shape, "normal"), "normalized"));
    float metre = world_scale(source->world), reach = LINE_REACH * metre,
          distance = gd_to_float(gd_get(shape, "distance"));
    add_strip(source, (gd_vec2){-normal.y * reach, normal.x * reach}, (gd_vec2){normal.y * reach, -normal.x * reach},
              distance - metre, distance, transform);
}

void add_shape_2d(const collider_source *source, gd_value shape, const gd_transform3d *transform)
{
    if (gd_is(shape, "RectangleShape2D")) {
        gd_vec2 size = gd_to_vector2(gd_get(shape, "size"));
        add_strip(source, (gd_vec2){-size.x / 2, 0}, (gd_vec2){size.x / 2, 0}, -size.y / 2, size.y / 2, transform);
    } else if (gd_is(shape, "CircleShape2D") || gd_is(shape, "CapsuleShape2D")) {
        add_capsule(source, gd_to_float(gd_get(shape, "radius")),
                    gd_is(shape, "CapsuleShape2D") ? gd_to_float(gd_get(shape, "height")) : 0, transform);
    } else if (gd_is(shape, "ConvexPolygonShape2D")) {
        gd_value points = gd_get(shape, "points");
        add_outline(source, points_of(points), gd_size(points), transform);
    } else if (gd_is(shape, "SegmentShape2D")) {
        add_segment(source, gd_to_vector2(gd_get(shape, "a")), gd_to_vector2(gd_get(shape, "b")), transform);
    } else if (gd_is(shape, "ConcavePolygonShape2D")) {
        gd_value segments = gd_get(shape, "segments");
        const gd_vec2 *ends = gd_read(segments);
        for (int32_t i = 0, count = gd_size(segments); i + 1 < count; i += 2)
            add_segment(source, ends[i], ends[i + 1], transform);
    } else if (gd_is(shape, "WorldBoundaryShape2D")) {
        add_endless_line(source, shape, transform);
    }
    // The one shape that is left, a separation ray, has no area.
}

static void add_tile(collider_source *source, gd_value cell, gd_value tile_set, const gd_transform3d *map)
{
    gd_value node = source->node, tile = gd_call(node, "get_cell_tile_data", cell);
    if (gd_is_nil(tile)) return;
    float x = gd_to_bool(gd_call(node, "is_cell_flipped_h", cell)) ? -1 : 1,
          y = gd_to_bool(gd_call(node, "is_cell_flipped_v", cell)) ? -1 : 1;
    bool is_transposed = gd_to_bool(gd_call(node, "is_cell_transposed", cell));
    gd_transform3d local = {{{is_transposed ? 0 : x, is_transposed ? x : 0, 0},
                             {is_transposed ? y : 0, is_transposed ? 0 : y, 0},
                             {0, 0, 1}},
                            point_of(gd_call(node, "map_to_local", cell), 0)};
    gd_transform3d placed = multiply_transforms(map, &local);
    for (int64_t layer = 0, layers = gd_to_int(gd_call(tile_set, "get_physics_layers_count")); layer < layers;
         layer++) {
        if (!choose_layer(source, gd_call(tile_set, "get_physics_layer_collision_layer", gd_int(layer)))) continue;
        for (int64_t i = 0, count = gd_to_int(gd_call(tile, "get_collision_polygons_count", gd_int(layer))); i < count;
             i++) {
            gd_value points = gd_call(tile, "get_collision_polygon_points", gd_int(layer), gd_int(i));
            add_outline(source, points_of(points), gd_size(points), &placed);
        }
    }
}

void add_tile_map_layer(collider_source *source)
{
    gd_value node = source->node, tile_set = gd_get(node, "tile_set");
    if (gd_is_nil(tile_set) || !gd_to_bool(gd_get(node, "enabled")) || !gd_to_bool(gd_get(node, "collision_enabled")))
        return;
    gd_transform3d map = global_transform_of(node);
    gd_value cells = gd_call(node, "get_used_cells");
    for (int32_t i = 0, count = gd_size(cells); i < count; i++) {
        gd_scope scope = gd_open_scope(NULL);
        add_tile(source, gd_at(cells, i), tile_set, &map);
        gd_close_scope(scope);
    }
}
