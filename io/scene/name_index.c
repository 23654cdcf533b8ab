// What the readers of a scene's parts share: memory, points and names.
#include "scene/scene.h"
#include "support/memory.h"
#include "json/values.h"

void *thg_io_scene_allocate(throng_scene *scene, size_t count, size_t item_size)
{
    void **blocks = thg_io_grow_array(scene->blocks, &scene->block_capacity, scene->block_count + 1, sizeof *blocks);
    if (!blocks) return NULL;
    scene->blocks = blocks;
    return blocks[scene->block_count++] = thg_io_allocate_zeroed(count, item_size);
}

const node *thg_io_keep_node(throng_scene *scene, const node *at)
{
    size_t depth = 1;
    for (const node *above = at->parent; above; above = above->parent) depth++;
    node *kept = thg_io_scene_allocate(scene, depth, sizeof *kept);
    for (size_t i = 0; kept && at; i++, at = at->parent) {
        kept[i] = node_with_error(at, NULL);
        if (at->parent) kept[i].parent = &kept[i + 1];
    }
    return kept;
}

throng_status thg_io_read_points(throng_scene *scene, const node *parent, const char *key, point_list *list)
{
    node at = thg_io_node_member(parent, key);
    size_t count = json_array_size(at.value);
    *list = (point_list){0};
    if (!count) return THRONG_OK;
    if (count > THRONG_MAX_AGENTS)
        return NODE_FAIL(&at, THRONG_ERROR_LIMIT, " has %zu points; the limit is %d", count, THRONG_MAX_AGENTS);
    if (json_is_number(json_array_get(at.value, 0))) return MUST_BE(&at, "an array of points, as in [[x, y, z]]");
    *list = (point_list){thg_io_scene_allocate(scene, count, sizeof *list->points), (int32_t)count};
    if (!list->points) return NO_MEMORY(at.error);
    for (size_t i = 0; i < count; i++) {
        node element = thg_io_node_element(&at, i);
        TRY(thg_io_value_read_point(&element, &list->points[i]));
    }
    return THRONG_OK;
}

throng_status thg_io_names_add(name_index *names, const node *at, const char *name, int32_t *index)
{
    *index = names->count++;
    if (!name || !*name) return THRONG_OK;
    if (json_object_get(names->indices, name))
        return BAD_NODE(at, " is named \"%.64s\", as an earlier %s is; each needs a name of its own", name,
                        names->kind);
    if (!names->indices) names->indices = json_object();
    return json_object_set_new(names->indices, name, json_integer(*index)) ? NO_MEMORY(at->error) : THRONG_OK;
}

throng_status thg_io_names_find(const name_index *names, const node *at, const char *name, int32_t *index)
{
    const json_t *found = json_object_get(names->indices, name);
    *index = (int32_t)json_integer_value(found);
    if (found) return THRONG_OK;
    suggestion hint = {.given = name};
    node all = {.value = names->indices};
    for (node member = {0}; thg_io_node_next_member(&all, &member);) thg_io_suggestion_add_candidate(&hint, member.key);
    return BAD_NODE(at, ": no %s is named \"%.64s\"; %s", names->kind, name, thg_io_suggestion_text(&hint).text);
}

throng_status thg_io_names_find_member(const name_index *names, const node *parent, const char *key, int32_t *index)
{
    node at = thg_io_node_member(parent, key);
    if (!json_is_string(at.value))
        return BAD_NODE(&at, " is %s; it must name a %s", thg_io_node_value_text(&at).text, names->kind);
    return thg_io_names_find(names, &at, json_string_value(at.value), index);
}

throng_status thg_io_read_points_of_interest(throng_scene *scene, const node *at, point_list *list)
{
    if (json_array_size(at->value) > THRONG_MAX_POINTS_OF_INTEREST)
        return NODE_FAIL(at, THRONG_ERROR_LIMIT, " has %zu points; the limit is %d", json_array_size(at->value),
                         THRONG_MAX_POINTS_OF_INTEREST);
    node parent = node_with_error(at->parent, at->error);
    return thg_io_read_points(scene, &parent, at->key, list);
}
