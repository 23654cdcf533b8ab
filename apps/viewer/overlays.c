// The level's overlays are thin, and walls hide them. Those of selected agents are bold, and show through walls.
#include "overlays.h"

// How far from the camera's focus the overlays of cells are drawn, in metres.
#define MAX_OVERLAY_DISTANCE 150.0f
// Line widths, and the shortest arrow of a flow field, in pixels.
#define THIN_LINE 1.5f
#define BOLD_LINE 3.0f
#define MIN_ARROW_LENGTH 18.0f

// What the hooks that the library calls draw with.
typedef struct overlay_context {
    shapes *into;
    float width;
    const vec3 *agent_position; // The position of the agent whose arrows are being drawn, or null.
    // For a field's arrows: the grid, and how many of its cells each arrow stands for along a side.
    throng_surface_info grid;
    float stride;
} overlay_context;

static void on_line(vec3 from, vec3 to, uint32_t colour, void *context)
{
    const overlay_context *self = context;
    shapes_line(self->into, from, to, self->width, colour);
}

static void on_level_line(vec3 from, vec3 to, uint32_t colour, void *context)
{
    const overlay_context *self = context;
    LIST_ADD(self->into->level_lines, (line){from, rgba_of(colour), to, self->width});
}

// Draws a line of a flow field's arrow. From far off, only one cell's arrow in each square of cells is drawn, enlarged
// to fill the square.
static void on_field_line(vec3 from, vec3 to, uint32_t colour, void *context)
{
    const overlay_context *self = context;
    float cell_size = self->grid.cell_size;
    vec3 in_cells = scaled(sub(lerp3(from, to, 0.5f), self->grid.min), 1 / cell_size);
    float column = floorf(in_cells.x), row = floorf(in_cells.z);
    if (fmodf(column, self->stride) != 0 || fmodf(row, self->stride) != 0) return;
    vec3 centre =
        v3(self->grid.min.x + (column + 0.5f) * cell_size, from.y, self->grid.min.z + (row + 0.5f) * cell_size);
    on_level_line(lerp3(centre, from, self->stride), lerp3(centre, to, self->stride), colour, context);
}

static void on_arc(vec3 centre, float radius, float from_yaw, float to_yaw, uint32_t colour, void *context)
{
    const overlay_context *self = context;
    shapes_arc(self->into, centre, radius, (throng_range){from_yaw, to_yaw}, self->width, colour);
}

static void on_fill(const vec3 *corners, int32_t count, uint32_t colour, void *context)
{
    mesh_polygon(&((overlay_context *)context)->into->translucent, corners, count, colour);
}

static void on_label(vec3 at, const char *text, uint32_t colour, void *context)
{
    const overlay_context *self = context;
    char words[THRONG_NAME_SIZE];
    (void)snprintf(words, sizeof words, "%s", text);
    if (self->agent_position) underscores_to_spaces(words);
    shapes_label(self->into, at, self->agent_position ? *self->agent_position : at, words, colour);
}

// Switches off the overlays whose fields lie from one offset of the def up to another.
static throng_overlay_def switch_off_range(throng_overlay_def def, size_t from, size_t to)
{
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(throng_param_table_find("overlay_def"), i)) != NULL; i++)
        if (row->type == THRONG_PARAM_BOOL && row->offset >= from && row->offset < to)
            memset((char *)&def + row->offset, 0, row->size);
    return def;
}

#define OFFSET_OF(field) offsetof(throng_overlay_def, field)

static void draw_overlays(const throng_world *world, const throng_overlay_def *def, const throng_agent_id *agents,
                          int32_t count)
{
    throng_world_draw_overlays(world, def, agents, sizeof *agents, count, NULL);
}

// Draws in three passes, which differ in style: entities, then colliders and cells, then the flow field's arrows.
static void draw_level_overlays(const throng_world *world, throng_overlay_def def, const selection *selected,
                                const viewport *viewport, overlay_context *context)
{
    const throng_surface *surface = throng_world_surface(world);
    def.stance = false;
    if (!def.field_target.generation && !selected->detailed) throng_targets_list(world, &def.field_target, 1);
    throng_overlay_def entities = switch_off_range(def, OFFSET_OF(colliders), OFFSET_OF(play)),
                       arrows = switch_off_range(def, OFFSET_OF(colliders), OFFSET_OF(labels));
    entities.modifiers = def.modifiers;
    draw_overlays(world, &entities, NULL, 0);

    context->width = THIN_LINE;
    def.hooks.line = on_level_line;
    arrows.field_directions = def.field_directions;
    def.play = def.recycler = def.modifiers = def.field_directions = false;
    arrows.view_reach = fminf(viewport->distance + 5, MAX_OVERLAY_DISTANCE);
    if (def.surface || def.field_distances) def.view_reach = arrows.view_reach;
    draw_overlays(world, &def, selected->agents.items, (int32_t)selected->detailed);

    if (!arrows.field_directions || !surface) return;
    throng_surface_get_info(surface, &context->grid, NULL);
    context->stride =
        ceilf(MIN_ARROW_LENGTH * viewport_pixel_size_at(viewport, viewport->focus) / context->grid.cell_size);
    arrows.hooks.line = on_field_line;
    draw_overlays(world, &arrows, selected->agents.items, (int32_t)selected->detailed);
}

// Marks every dormant agent, so that its body is tinted.
static void mark_sleepers(const throng_world *world, shapes *into)
{
    int32_t count = throng_agent_count(world);
    struct sleeper {
        throng_agent_id id;
        throng_bool asleep;
    } *sleepers = check_alloc(calloc((size_t)count + 1, sizeof *sleepers));
    throng_agents_read(world, NULL, 0, count, THRONG_AGENT_ID, &sleepers->id, sizeof *sleepers, NULL);
    throng_agents_read(world, NULL, 0, count, THRONG_AGENT_DORMANT, &sleepers->asleep, sizeof *sleepers, NULL);
    for (int32_t i = 0; i < count; i++)
        if (sleepers[i].asleep) shapes_mark(into, sleepers[i].id, MARK_ASLEEP);
    free(sleepers);
}

static void draw_agent_overlays(const throng_world *world, throng_overlay_def def, const selection *selected,
                                const viewport *viewport, overlay_context *context)
{
    if (def.all_agents) {
        if (def.dormancy) mark_sleepers(world, context->into);
        context->width = THIN_LINE;
        def.labels = false;
        def.view_reach = fminf(viewport->distance + 5, MAX_OVERLAY_DISTANCE / 4);
        draw_overlays(world, &def, NULL, 0);
        return;
    }
    vec3 at;
    context->width = BOLD_LINE;
    context->agent_position = &at;
    for (size_t i = 0; i < selected->detailed; i++) {
        const throng_agent_id *each = &selected->agents.items[i];
        throng_bool asleep = false;
        if (throng_agent_read(world, *each, THRONG_AGENT_POSITION, &at, NULL) != THRONG_OK) continue;
        throng_agent_read(world, *each, THRONG_AGENT_DORMANT, &asleep, NULL);
        if (asleep && def.dormancy) shapes_mark(context->into, *each, MARK_ASLEEP);
        draw_overlays(world, &def, each, 1);
    }
    context->agent_position = NULL;
}

void overlays_draw(const throng_world *world, throng_overlay_def def, const selection *selected,
                   const viewport *viewport, shapes *into)
{
    overlay_context context = {.into = into, .width = 2, .grid.size = sizeof context.grid};
    def.hooks = (throng_overlay_hooks){on_line, on_arc, on_fill, on_label, &context};
    def.view_centre = viewport->focus;
    def.view_reach = THRONG_UNLIMITED_SIGHT;
    draw_level_overlays(world, switch_off_range(def, 0, OFFSET_OF(colliders)), selected, viewport, &context);
    draw_agent_overlays(world, switch_off_range(def, OFFSET_OF(colliders), OFFSET_OF(labels)), selected, viewport,
                        &context);
}
