// Looking up the named things of a scene.
#include "scene/name_index.h"

throng_status thg_io_names_add(name_index *names, const doc_node *node, const char *name, int32_t *index)
{
    *index = names->count++;
    if (!name || !*name) return THRONG_OK;
    if (json_object_get(names->indices, name))
        return BAD_NODE(node, " is named \"%.64s\", as an earlier %s is; each needs a name of its own", name,
                        names->kind);
    if (!names->indices) names->indices = json_object();
    return json_object_set_new(names->indices, name, json_integer(*index)) ? NO_MEMORY(node->error) : THRONG_OK;
}

throng_status thg_io_names_find(const name_index *names, const doc_node *node, const char *name, int32_t *index)
{
    const json_t *found = json_object_get(names->indices, name);
    *index = (int32_t)json_integer_value(found);
    if (found) return THRONG_OK;
    suggestion hint = {.given = name};
    doc_node all = {.value = names->indices};
    for (doc_node member = {0}; thg_io_node_next_member(&all, &member);)
        thg_io_suggestion_add_candidate(&hint, member.key);
    return BAD_NODE(node, ": no %s is named \"%.64s\"; %s", names->kind, name, thg_io_suggestion_text(&hint).text);
}

throng_status thg_io_names_find_member(const name_index *names, const doc_node *parent, const char *key, int32_t *index)
{
    doc_node node = thg_io_node_member(parent, key);
    if (!json_is_string(node.value))
        return BAD_NODE(&node, " is %s; it must name a %s", thg_io_node_value_text(&node).text, names->kind);
    return thg_io_names_find(names, &node, json_string_value(node.value), index);
}
