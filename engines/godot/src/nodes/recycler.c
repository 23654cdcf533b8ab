// ThrongRecycler3D and ThrongRecycler2D: the recycler's part of a world's settings, as a node.
#include "nodes/entity.h"
#include "world/records.h"

static const entity_node *first_recycler(const world_node *world)
{
    for (size_t i = 0; i < world->entities.count; i++)
        if (world->entities.items[i]->instance.def == &recycler_class) return world->entities.items[i];
    return NULL;
}

void read_recycler(const world_node *world, throng_recycler_settings *settings)
{
    const entity_node *node = first_recycler(world);
    if (node) *settings = node->def.settings.recycler;
}

static void init_recycler(void *self)
{
    entity_init(self);
    ((entity_node *)self)->def.settings.recycler.enabled = true;
}

static void warn_recycler(void *self, gd_value warnings)
{
    entity_node *node = self;
    entity_warn(self, warnings);
    if (node->world && first_recycler(node->world) != node)
        gd_append(warnings, gd_string("Its world has another recycler, and uses only the first."));
}

#define RECORD throng_recycler_counts
static const record_member recycler_members[] = {MEMBER(ticks, INT),
                                                 MEMBER(candidates, INT64),
                                                 MEMBER(recycled, INT64),
                                                 MEMBER(kept_behind, INT64),
                                                 MEMBER(unplaced, INT64),
                                                 MEMBER(too_near, INT64),
                                                 MEMBER(on_screen, INT64),
                                                 MEMBER(unwalkable, INT64),
                                                 MEMBER(unreachable, INT64),
                                                 MEMBER(occupied, INT64),
                                                 {0}};
#undef RECORD

static gd_value get_recycler_counts(gd_invocation call)
{
    const world_node *world = ((entity_node *)call.self)->world;
    throng_recycler_counts counts = {.size = sizeof counts};
    throng_world_get_recycler_counts(world->sim, &counts, NULL);
    return record_value(world, recycler_members, &counts);
}

static void bind_recycler(gd_class *class)
{
    entity_bind(class);
    bind_entity_method(
        class, "get_counts() -> Dictionary", get_recycler_counts,
        with_keys("What it has done, and why it has rejected spots, summed over all its ticks.", recycler_members));
}

const gd_class_def recycler_class = {
    .name = "ThrongRecycler#D",
    .parent = "Node#D",
    .brief = "Moves agents that have fallen behind the player to the ground ahead, out of sight.",
    .help = "Its rings lie round each [ThrongTarget#D] in its [member player_mask]. Make it a child of the player to "
            "see them there "
            "in the editor. What is in sight comes from the world's cameras. A world uses one recycler.",
    .size = sizeof(entity_node),
    .data = &(const entity_kind){.shown = {"settings", .path = "recycler"}},
    .bind = bind_recycler,
    .init = init_recycler,
    .notify = entity_notify,
    .warn = warn_recycler,
};
