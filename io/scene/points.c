// Reading arrays of points, and testing a point against the polygon that one makes.
#include "scene/scene.h"
#include "json/values.h"

throng_status thg_io_read_points(memory_arena *arena, const doc_node *parent, const char *key, point_list *list)
{
    doc_node node = thg_io_node_member(parent, key);
    size_t count = json_array_size(node.value);
    *list = (point_list){0};
    if (!count) return THRONG_OK;
    if (count > THRONG_MAX_AGENTS)
        return NODE_FAIL(&node, THRONG_ERROR_LIMIT, " has %zu points; the limit is %d", count, THRONG_MAX_AGENTS);
    if (json_is_number(json_array_get(node.value, 0))) return MUST_BE(&node, "an array of points, as in [[x, y, z]]");
    *list = (point_list){thg_io_arena_allocate(arena, count, sizeof *list->points), (int32_t)count};
    if (!list->points) return NO_MEMORY(node.error);
    for (size_t i = 0; i < count; i++) {
        doc_node element = thg_io_node_element(&node, i);
        TRY(thg_io_value_read_point(&element, &list->points[i]));
    }
    return THRONG_OK;
}

throng_status thg_io_read_points_of_interest(memory_arena *arena, const doc_node *node, point_list *list)
{
    if (json_array_size(node->value) > THRONG_MAX_POINTS_OF_INTEREST)
        return NODE_FAIL(node, THRONG_ERROR_LIMIT, " has %zu points; the limit is %d", json_array_size(node->value),
                         THRONG_MAX_POINTS_OF_INTEREST);
    doc_node parent = node_with_error(node->parent, node->error);
    return thg_io_read_points(arena, &parent, node->key, list);
}

bool thg_io_outline_contains(point_list outline, throng_vec3 point)
{
    bool is_inside = false;
    for (int32_t i = 0; i < outline.count; i++) {
        throng_vec3 a = outline.points[i], b = outline.points[(i + 1) % outline.count];
        if ((a.z > point.z) != (b.z > point.z) &&
            point.x < a.x + ((double)point.z - a.z) * ((double)b.x - a.x) / ((double)b.z - a.z))
            is_inside = !is_inside;
    }
    return is_inside;
}
