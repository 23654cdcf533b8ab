// The overlays of the C API, as arrays of lines and triangles that a script can draw.
#include "world/world.h"

#include <math.h>
#include <stdlib.h>

typedef struct coloured_points {
    GD_LIST(throng_vec3) points;
    GD_LIST(gd_color) colors;
} coloured_points;

typedef struct overlay_shapes {
    int dimensions;
    coloured_points lines, triangles;
    gd_value labels;
} overlay_shapes;

static void add_point(coloured_points *shapes, throng_vec3 point, uint32_t colour)
{
    GD_APPEND(shapes->points, point);
    GD_APPEND(shapes->colors, color_of(colour));
}

static void add_line(throng_vec3 from, throng_vec3 to, uint32_t colour, void *context)
{
    add_point(&((overlay_shapes *)context)->lines, from, colour);
    add_point(&((overlay_shapes *)context)->lines, to, colour);
}

static void add_arc(throng_vec3 centre, float radius, float from_yaw, float to_yaw, uint32_t colour, void *context)
{
    const float radians_per_segment = 0.15f;
    int segments = 1 + (int)((to_yaw - from_yaw) / radians_per_segment);
    throng_vec3 previous = centre;
    for (int i = 0; i <= segments; i++) {
        float yaw = from_yaw + (to_yaw - from_yaw) * (float)i / (float)segments;
        throng_vec3 point = centre;
        point.x += radius * sinf(yaw);
        *(((overlay_shapes *)context)->dimensions == 2 ? &point.y : &point.z) += radius * cosf(yaw);
        if (i > 0) add_line(previous, point, colour, context);
        previous = point;
    }
}

// Godot's front faces run clockwise.
static void add_fill(const throng_vec3 *corners, int32_t count, uint32_t colour, void *context)
{
    coloured_points *triangles = &((overlay_shapes *)context)->triangles;
    for (int32_t i = 2; i < count; i++) {
        add_point(triangles, corners[0], colour);
        add_point(triangles, corners[i], colour);
        add_point(triangles, corners[i - 1], colour);
    }
}

static void add_label(throng_vec3 at, const char *text, uint32_t colour, void *context)
{
    const overlay_shapes *shapes = context;
    gd_color color = color_of(colour);
    gd_value label = gd_empty(GD_DICTIONARY);
    gd_put(label, "position", point_value(shapes->dimensions, at));
    gd_put(label, "text", gd_string(text));
    gd_put(label, "color", gd_from_bytes(GD_COLOR, &color));
    gd_append(shapes->labels, label);
}

// Moves shapes into a Dictionary, as "NAMEs" and "NAME_colors".
static void put_shapes(gd_value result, const char *name, int dimensions, coloured_points *shapes)
{
    gd_value colors = gd_packed(GD_COLORS, (int64_t)shapes->colors.count);
    if (shapes->colors.count > 0)
        memcpy(gd_write(colors), shapes->colors.items, shapes->colors.count * sizeof(gd_color));
    gd_put(result, gd_format("%ss", name),
           points_value(dimensions, shapes->points.items, (int32_t)shapes->points.count));
    gd_put(result, gd_format("%s_colors", name), colors);
    free(shapes->points.items);
    free(shapes->colors.items);
}

static gd_value get_overlays(gd_invocation call)
{
    world_node *world = call.self;
    overlay_shapes shapes = {.dimensions = world->instance.dimensions, .labels = gd_typed_array(GD_DICTIONARY, "")};
    throng_overlay_def def;
    WORLD_DEFAULTS(world, "overlay_def", def);
    if (!apply_options("overlay_def", NULL, &def, call.args[1], shapes.dimensions) ||
        !world_target_of(world, call.args[2], &def.field_target))
        return gd_nil();
    def.hooks = (throng_overlay_hooks){add_line, add_arc, add_fill, add_label, &shapes};
    if (gd_in_editor()) world_sync(world);
    throng_error error;
    read_succeeded(throng_world_draw_overlays(world->sim, &def, gd_read(call.args[0]), sizeof(throng_agent_id),
                                              gd_size(call.args[0]), &error),
                   &error);
    gd_value result = gd_empty(GD_DICTIONARY);
    put_shapes(result, "line", shapes.dimensions, &shapes.lines);
    put_shapes(result, "triangle", shapes.dimensions, &shapes.triangles);
    gd_put(result, "labels", shapes.labels);
    return result;
}

void bind_world_overlays(gd_class *class)
{
    bind_world_method(
        class,
        "get_overlays(agents: PackedInt64Array, options: Dictionary = {}, field_target: ThrongTarget#D = null) -> "
        "Dictionary",
        get_overlays,
        gd_format(
            "The debug overlays of the level and of some agents, in global space. [code]lines[/code] and "
            "[code]triangles[/code] hold two "
            "and three points for each shape, [code]line_colors[/code] and [code]triangle_colors[/code] hold a colour "
            "for each point, and "
            "each of [code]labels[/code] has a [code]position[/code], a [code]text[/code] and a [code]color[/code].%s",
            describe_options("overlay_def", NULL)));
}
