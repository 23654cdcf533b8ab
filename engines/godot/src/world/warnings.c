// The findings of throng_world_check, with nodes' names in place of the library's numbers, as configuration warnings.
#include "nodes/entity.h"

#include <stdlib.h>

#define RECYCLER_SUBJECT "the recycler"

typedef struct finding_list {
    world_node *world;
    gd_value sentences; // a PackedStringArray
    gd_value subjects;  // an Array, with the instance id of the node that each sentence is about, or 0
} finding_list;

// The node that a finding such as "spawner 2 has..." is about, or nil. `rest` receives what follows its subject.
static gd_value find_subject(const world_node *world, const char *finding, const char **rest)
{
    if (strncmp(finding, RECYCLER_SUBJECT, strlen(RECYCLER_SUBJECT)) == 0) {
        *rest = finding + strlen(RECYCLER_SUBJECT);
        for (size_t i = 0; i < world->entities.count; i++)
            if (world->entities.items[i]->instance.def == &recycler_class) return gd_self(world->entities.items[i]);
    }
    for (throng_kind kind = THRONG_KIND_NONE + 1; kind < KIND_COUNT; kind++) {
        const char *word = gd_format("%s ", throng_kind_name(kind));
        if (strncmp(finding, word, strlen(word)) != 0) continue;
        char *end;
        unsigned long index = strtoul(finding + strlen(word), &end, 10);
        *rest = end;
        if (index < world->owners[kind].count) return gd_object(world->owners[kind].items[index].node);
    }
    return gd_nil();
}

// The editor has no running camera, and cannot know the archetypes that scripts will spawn.
static bool needs_running_game(const world_node *world, const char *finding)
{
    return strstr(finding, "has no view") || (world->archetypes.count == 0 && strstr(finding, "no archetype"));
}

static void add_finding(const char *finding, void *context)
{
    const finding_list *list = context;
    if (gd_in_editor() && needs_running_game(list->world, finding)) return;
    const char *rest = finding;
    gd_value subject = find_subject(list->world, finding, &rest);
    int capital = *finding >= 'a' && *finding <= 'z' ? *finding - 'a' + 'A' : *finding;
    gd_append(list->sentences,
              gd_string(gd_is_nil(subject) ? gd_format("%c%s.", capital, finding + 1)
                                           : gd_format("%s%s.", gd_to_text(gd_call(subject, "get_name")), rest)));
    gd_append(list->subjects, gd_int((int64_t)gd_id_of(subject)));
}

static finding_list run_checks(world_node *world)
{
    finding_list list = {world, gd_empty(GD_STRINGS), gd_empty(GD_ARRAY)};
    if (world->is_baking || !gd_to_bool(gd_call(gd_self(world), "is_inside_tree")) || !world_prepare(world))
        return list;
    level_check(world, list.sentences);
    while (gd_size(list.subjects) < gd_size(list.sentences)) gd_append(list.subjects, gd_int(0));
    world_sync(world);
    throng_world_check(world->sim, add_finding, &list);
    return list;
}

void world_warn(void *self, gd_value warnings)
{
    world_node *world = self;
    gd_value sentences = gd_is_nil(world->findings) ? run_checks(world).sentences : world->findings;
    for (int32_t i = 0, count = gd_size(sentences); i < count; i++) gd_append(warnings, gd_at(sentences, i));
}

void world_warn_of_node(const world_node *world, uint64_t node, gd_value warnings)
{
    for (int32_t i = 0, count = gd_size(world->finding_subjects); i < count; i++)
        if ((uint64_t)gd_to_int(gd_at(world->finding_subjects, i)) == node)
            gd_append(warnings, gd_at(world->findings, i));
}

static gd_value check_setup(gd_invocation call) { return run_checks(call.self).sentences; }

// The editor's plug-in calls this once an edit is over. The findings are then kept, since the checks are too slow to
// run for each node that is asked, or for each frame of a drag.
static gd_value update_warnings(gd_invocation call)
{
    world_node *world = call.self;
    finding_list list = run_checks(world);
    gd_store(&world->findings, list.sentences);
    gd_store(&world->finding_subjects, list.subjects);
    gd_call(gd_self(world), "update_configuration_warnings");
    for (size_t i = 0; i < world->entities.count; i++)
        gd_call(gd_self(world->entities.items[i]), "update_configuration_warnings");
    return gd_nil();
}

void world_forget_warnings(world_node *world)
{
    gd_store(&world->findings, gd_nil());
    gd_store(&world->finding_subjects, gd_nil());
}

void bind_world_warnings(gd_class *class)
{
    gd_bind_method(
        class,
        (gd_method){"check() -> PackedStringArray", check_setup,
                    .help =
                        "Looks for set-ups that would silently do nothing, and gives a sentence on each. They are also "
                        "the node's configuration warnings. It is too slow for every frame."});
    gd_bind_method(class, (gd_method){"_update_warnings()", .function = update_warnings});
}
