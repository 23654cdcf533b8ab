// The library's overlays, as shapes: the level's are thin and can be hidden, and those of agents are bold.
#include "viewer.h"

// In metres.
#define FURTHEST_OVERLAY 150.0f
// In pixels.
#define THIN 1.5f
#define BOLD 3.0f
#define SHORTEST_ARROW 18.0f

typedef struct pen {
    shapes *into;
    float width;
    const vec3 *owner; // The agent whose arrows these are, or null.
    // For a field's arrows: the grid, and how many of its cells each arrow stands for along a side.
    throng_surface_info grid;
    float stride;
} pen;

static void on_line(vec3 from, vec3 to, uint32_t colour, void *context)
{
    const pen *self = context;
    shapes_line(self->into, from, to, self->width, colour);
}

static void on_level_line(vec3 from, vec3 to, uint32_t colour, void *context)
{
    const pen *self = context;
    LIST_ADD(self->into->level_lines, (line){from, rgba_of(colour), to, self->width});
}

// From far off, one cell's arrow in each square of them is drawn, as large as the square.
static void on_field_line(vec3 from, vec3 to, uint32_t colour, void *context)
{
    const pen *self = context;
    float side = self->grid.cell_size;
    vec3 place = scaled(sub(between(from, to, 0.5f), self->grid.min), 1 / side);
    float column = floorf(place.x), row = floorf(place.z);
    if (fmodf(column, self->stride) != 0 || fmodf(row, self->stride) != 0) return;
    vec3 centre = v3(self->grid.min.x + (column + 0.5f) * side, from.y, self->grid.min.z + (row + 0.5f) * side);
    on_level_line(between(centre, from, self->stride), between(centre, to, self->stride), colour, context);
}

static void on_arc(vec3 centre, float radius, float from_yaw, float to_yaw, uint32_t colour, void *context)
{
    const pen *self = context;
    shapes_arc(self->into, centre, radius, (throng_range){from_yaw, to_yaw}, self->width, colour);
}

static void on_fill(const vec3 *corners, int32_t count, uint32_t colour, void *context)
{
    mesh_polygon(&((pen *)context)->into->glass, corners, count, colour);
}

static void on_label(vec3 at, const char *text, uint32_t colour, void *context)
{
    const pen *self = context;
    char words[THRONG_NAME_SIZE];
    (void)snprintf(words, sizeof words, "%s", text);
    for (char *letter = words; self->owner && (letter = strchr(letter, '_')) != NULL;) *letter = ' ';
    shapes_label(self->into, at, self->owner ? *self->owner : at, words, colour);
}

// Switches off the overlays whose rows lie from one offset up to another.
static throng_overlay_def without(throng_overlay_def def, size_t from, size_t to)
{
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(throng_param_table_find("overlay_def"), i)) != NULL; i++)
        if (row->type == THRONG_PARAM_BOOL && row->offset >= from && row->offset < to)
            memset((char *)&def + row->offset, 0, row->size);
    return def;
}

#define AT(field) offsetof(throng_overlay_def, field)

static void draw(const viewer *self, const throng_overlay_def *def, const throng_agent_id *agents, int32_t count)
{
    throng_world_draw_overlays(self->session.world, def, agents, sizeof *agents, count, NULL);
}

static void draw_level(viewer *self, throng_overlay_def def, pen *own)
{
    const throng_surface *surface = throng_world_surface(self->session.world);
    if (!def.field_target.generation && !self->selected_count)
        throng_targets_list(self->session.world, &def.field_target, 1);
    throng_overlay_def devices = without(def, AT(colliders), AT(play)),
                       arrows = without(def, AT(colliders), AT(labels));
    devices.modifiers = def.modifiers;
    draw(self, &devices, NULL, 0);

    own->width = THIN;
    def.hooks.line = on_level_line;
    arrows.field_directions = def.field_directions;
    def.play = def.recycler = def.modifiers = def.field_directions = false;
    arrows.view_reach = fminf(self->camera.distance + 5, FURTHEST_OVERLAY);
    if (def.surface || def.field_distances) def.view_reach = arrows.view_reach;
    draw(self, &def, self->selected, self->selected_count);

    if (!arrows.field_directions || !surface) return;
    throng_surface_get_info(surface, &own->grid, NULL);
    own->stride = ceilf(SHORTEST_ARROW * lens_pixel_at(&self->lens, self->camera.focus) / own->grid.cell_size);
    arrows.hooks.line = on_field_line;
    draw(self, &arrows, self->selected, self->selected_count);
}

static void mark_sleepers(viewer *self)
{
    const throng_world *world = self->session.world;
    int32_t count = throng_agent_count(world);
    struct sleeper {
        throng_agent_id id;
        throng_bool asleep;
    } *all = must_have(calloc((size_t)count + 1, sizeof *all));
    throng_agents_read(world, NULL, 0, count, THRONG_AGENT_ID, &all->id, sizeof *all, NULL);
    throng_agents_read(world, NULL, 0, count, THRONG_AGENT_DORMANT, &all->asleep, sizeof *all, NULL);
    for (int32_t i = 0; i < count; i++)
        if (all[i].asleep) shapes_mark(&self->shapes, all[i].id, MARK_ASLEEP);
    free(all);
}

static void draw_agents(viewer *self, throng_overlay_def def, pen *own)
{
    if (def.all_agents) {
        if (def.dormancy) mark_sleepers(self);
        own->width = THIN;
        def.labels = false;
        def.view_reach = fminf(self->camera.distance + 5, FURTHEST_OVERLAY / 4);
        draw(self, &def, NULL, 0);
        return;
    }
    vec3 at;
    own->width = BOLD;
    own->owner = &at;
    for (const throng_agent_id *each = self->selected; each < self->selected + self->selected_count; each++) {
        throng_bool asleep = false;
        if (throng_agent_read(self->session.world, *each, THRONG_AGENT_POSITION, &at, NULL) != THRONG_OK) continue;
        throng_agent_read(self->session.world, *each, THRONG_AGENT_DORMANT, &asleep, NULL);
        if (asleep && def.dormancy) shapes_mark(&self->shapes, *each, MARK_ASLEEP);
        draw(self, &def, each, 1);
    }
    own->owner = NULL;
}

void overlays_draw(viewer *self)
{
    pen own = {.into = &self->shapes, .width = 2, .grid.size = sizeof own.grid};
    throng_overlay_def def = self->overlays;
    def.hooks = (throng_overlay_hooks){on_line, on_arc, on_fill, on_label, &own};
    def.view_centre = self->camera.focus;
    def.view_reach = THRONG_UNLIMITED_SIGHT;
    draw_level(self, without(def, 0, AT(colliders)), &own);
    draw_agents(self, without(def, AT(colliders), AT(labels)), &own);
}
