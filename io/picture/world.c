// Draws a world: its level, its agents and its targets.
#include "picture/picture.h"
#include "support/defs.h"
#include "support/memory.h"
#include "support/message_text.h"

#include <math.h>
#include <stdlib.h>

#define COLOUR_PREY 0xff4d5effu
#define COLOUR_DESTINATION 0x6fe89affu
#define COLOUR_NEUTRAL 0x8792a5ffu

// The most categories that the legend lists, and the number of steps into which speed is divided.
enum { LEGEND_LINES = 10, SPEED_STEPS = 16 };

typedef struct drawn_agent {
    throng_agent_id id;
    throng_vec3 position; // In the world's axes.
    float height, radius, yaw;
    uint32_t category; // The agent's category in the picture's colouring.
} drawn_agent;

// The agents and targets of a world, read out for drawing.
typedef struct drawables {
    const throng_world *world;
    drawn_agent *agents;
    int32_t agent_count;
    throng_target_id *target_ids;
    throng_target_def *targets;
    int32_t target_count;
} drawables;

static void drawables_free(drawables *contents)
{
    free(contents->agents);
    free(contents->target_ids);
    free(contents->targets);
}

static throng_status read_field(const drawables *contents, throng_agent_field field, void *values, size_t stride,
                                throng_error *error)
{
    return throng_agents_read(contents->world, NULL, 0, contents->agent_count, field, values, stride, error);
}

// Reads a world's agents and targets. Call drawables_free even after a failure.
static throng_status drawables_read(drawables *contents, const throng_world *world, throng_error *error)
{
    *contents = (drawables){
        .world = world, .agent_count = throng_agent_count(world), .target_count = throng_targets_list(world, NULL, 0)};
    contents->agents = thg_io_allocate_zeroed((size_t)contents->agent_count, sizeof *contents->agents);
    contents->target_ids = thg_io_allocate_zeroed((size_t)contents->target_count, sizeof *contents->target_ids);
    contents->targets = thg_io_allocate_zeroed((size_t)contents->target_count, sizeof *contents->targets);
    if (!contents->agents || !contents->target_ids || !contents->targets) return NO_MEMORY(error);
    throng_targets_list(world, contents->target_ids, contents->target_count);
    for (int32_t i = 0; i < contents->target_count; i++) {
        contents->targets[i] = throng_default_target_def();
        TRY(throng_target_get(world, contents->target_ids[i], &contents->targets[i], error));
    }
    TRY(read_field(contents, THRONG_AGENT_ID, &contents->agents->id, sizeof(drawn_agent), error));
    TRY(read_field(contents, THRONG_AGENT_POSITION, &contents->agents->position, sizeof(drawn_agent), error));
    TRY(read_field(contents, THRONG_AGENT_RADIUS, &contents->agents->radius, sizeof(drawn_agent), error));
    throng_units units = throng_world_units(world);
    for (int32_t i = 0; i < contents->agent_count; i++)
        contents->agents[i].height = swap_axes(units, contents->agents[i].position).y;
    return read_field(contents, THRONG_AGENT_YAW, &contents->agents->yaw, sizeof(drawn_agent), error);
}

// The fields from which the colourings by speed, target and rest are computed.
typedef struct category_inputs {
    throng_vec3 velocity;
    float max_speed;
    throng_bool dormant, surrendered;
    throng_target_id target;
} category_inputs;

// Computes each agent's category for a colouring that no single integer field gives. `inputs` is scratch space.
static throng_status derive_categories(drawables *contents, throng_picture_colouring colouring, category_inputs *inputs,
                                       throng_error *error)
{
    TRY(read_field(contents, THRONG_AGENT_VELOCITY, &inputs->velocity, sizeof *inputs, error));
    TRY(read_field(contents, THRONG_AGENT_MAX_SPEED, &inputs->max_speed, sizeof *inputs, error));
    TRY(read_field(contents, THRONG_AGENT_DORMANT, &inputs->dormant, sizeof *inputs, error));
    TRY(read_field(contents, THRONG_AGENT_SURRENDERED, &inputs->surrendered, sizeof *inputs, error));
    TRY(read_field(contents, THRONG_AGENT_TARGET, &inputs->target, sizeof *inputs, error));
    throng_units units = throng_world_units(contents->world);
    for (int32_t i = 0; i < contents->agent_count; i++, inputs++) {
        throng_vec3 velocity = swap_axes(units, inputs->velocity);
        float fraction = fminf(hypotf(velocity.x, velocity.z) / fmaxf(inputs->max_speed, 1e-6f), 1);
        contents->agents[i].category = colouring == THRONG_COLOUR_SPEED ? (uint32_t)roundf(fraction * SPEED_STEPS)
                                       : colouring == THRONG_COLOUR_TARGET
                                           ? (inputs->target.generation ? inputs->target.index + 1 : 0)
                                       : inputs->dormant     ? 1
                                       : inputs->surrendered ? 2
                                                             : 0;
    }
    return THRONG_OK;
}

// Gives each agent its category in a colouring.
static throng_status read_categories(drawables *contents, throng_picture_colouring colouring, throng_error *error)
{
    void *categories = &contents->agents->category;
    switch (colouring) {
    case THRONG_COLOUR_ARCHETYPE:
        return read_field(contents, THRONG_AGENT_ARCHETYPE, categories, sizeof(drawn_agent), error);
    case THRONG_COLOUR_STATE: return read_field(contents, THRONG_AGENT_STATE, categories, sizeof(drawn_agent), error);
    case THRONG_COLOUR_TRAVEL: return read_field(contents, THRONG_AGENT_TRAVEL, categories, sizeof(drawn_agent), error);
    case THRONG_COLOUR_LOD: return read_field(contents, THRONG_AGENT_LOD_TIER, categories, sizeof(drawn_agent), error);
    default: break;
    }
    category_inputs *inputs = thg_io_allocate_zeroed((size_t)contents->agent_count, sizeof *inputs);
    throng_status status = inputs ? derive_categories(contents, colouring, inputs, error) : NO_MEMORY(error);
    free(inputs);
    return status;
}

static throng_colour category_colour(throng_picture_colouring colouring, uint32_t category)
{
    if (colouring == THRONG_COLOUR_SPEED) {
        float fraction = 2.0f * (float)category / SPEED_STEPS;
        return fraction < 1 ? thg_io_colour_mix(0x4a6fd8ff, 0xe0649aff, fraction)
                            : thg_io_colour_mix(0xe0649aff, 0xffd95cff, fraction - 1);
    }
    bool counts_from_one =
        colouring == THRONG_COLOUR_ARCHETYPE || colouring == THRONG_COLOUR_STATE || colouring == THRONG_COLOUR_TARGET;
    return !counts_from_one ? thg_io_palette_colour(category)
           : category       ? thg_io_palette_colour(category - 1)
                            : COLOUR_NEUTRAL;
}

static short_text category_name(const drawables *contents, throng_picture_colouring colouring, uint32_t category)
{
    static const char *const rest_names[] = {"awake", "dormant", "surrendered"};
    throng_archetype_def archetype = throng_default_archetype_def();
    const char *name = "no target";
    if (colouring == THRONG_COLOUR_STATE) name = throng_agent_state_name((throng_agent_state)category);
    if (colouring == THRONG_COLOUR_TRAVEL) name = throng_travel_name((throng_travel)category);
    if (colouring == THRONG_COLOUR_LOD) name = throng_lod_tier_name((throng_lod_tier)category);
    if (colouring == THRONG_COLOUR_REST) name = rest_names[category % COUNT_OF(rest_names)];
    if (colouring == THRONG_COLOUR_ARCHETYPE) {
        (void)throng_archetype_get(contents->world, (throng_archetype_id){category}, &archetype, NULL);
        name = archetype.name;
    }
    for (int32_t i = 0; colouring == THRONG_COLOUR_TARGET && i < contents->target_count; i++)
        if (contents->target_ids[i].index + 1 == category) name = contents->targets[i].name;
    short_text label = {0};
    thg_io_text_append(&label, "%s", *name ? name : "unnamed");
    return label;
}

static void draw_legend(throng_canvas *canvas, const drawables *contents, throng_picture_colouring colouring)
{
    short_text label = {0};
    thg_io_text_append(&label, "step %llu", (unsigned long long)throng_world_step_count(contents->world));
    thg_io_draw_legend_entry(canvas, 0, label.text, COLOUR_TEXT);
    if (colouring == THRONG_COLOUR_SPEED) {
        static const char *const names[] = {"still", "half speed", "full speed"};
        for (int i = 0; i < 3; i++)
            thg_io_draw_legend_entry(canvas, 1 + i, names[i],
                                     category_colour(colouring, (uint32_t)i * SPEED_STEPS / 2));
        return;
    }
    int32_t counts[THRONG_MAX_ARCHETYPES + 1] = {0};
    for (const drawn_agent *agent = contents->agents; agent < contents->agents + contents->agent_count; agent++)
        if (agent->category < COUNT_OF(counts)) counts[agent->category]++;
    int line = 1;
    for (uint32_t category = 0; category < COUNT_OF(counts) && line <= LEGEND_LINES; category++) {
        if (!counts[category]) continue;
        label = category_name(contents, colouring, category);
        thg_io_text_append(&label, ": %d", counts[category]);
        thg_io_draw_legend_entry(canvas, line++, label.text, category_colour(colouring, category));
    }
}

// Draws an agent. Up close it has a rim, which separates it from its neighbours, and a wedge that points where it
// faces.
static void draw_agent(throng_canvas *canvas, const drawn_agent *agent, throng_colour colour)
{
    throng_pixel centre = throng_canvas_project(canvas, agent->position);
    float radius = agent->radius * canvas->scale;
    if (radius < 2.5f) {
        throng_canvas_fill_disc(canvas, centre, fmaxf(radius, 0.5f), colour);
        return;
    }
    throng_colour dark = thg_io_colour_mix(colour, COLOUR_GROUND, 0.6f);
    throng_canvas_fill_disc(canvas, centre, radius, dark);
    throng_canvas_fill_disc(canvas, centre, radius - fminf(0.15f * radius, 1.5f), colour);
    if (radius < 3.5f) return;
    float x = sinf(agent->yaw) * radius, y = cosf(agent->yaw) * radius;
    const throng_pixel wedge[] = {{centre.x + 0.85f * x, centre.y + 0.85f * y},
                                  {centre.x + 0.35f * y, centre.y - 0.35f * x},
                                  {centre.x - 0.35f * y, centre.y + 0.35f * x}};
    throng_canvas_fill_polygon(canvas, wedge, 3, dark);
}

static void draw_box(throng_canvas *canvas, const throng_target_def *target, throng_colour colour)
{
    float sine = sinf(target->yaw), cosine = cosf(target->yaw);
    throng_pixel centre = throng_canvas_project(canvas, target->position), corners[4];
    for (int i = 0; i < 4; i++) {
        float x = i < 2 ? target->half_width : -target->half_width,
              z = i % 3 ? target->half_depth : -target->half_depth;
        corners[i] = (throng_pixel){centre.x + (x * cosine + z * sine) * canvas->scale,
                                    centre.y + (z * cosine - x * sine) * canvas->scale};
    }
    throng_canvas_fill_polygon(canvas, corners, 4, colour_with_alpha(colour, 0x90));
}

static void draw_target(throng_canvas *canvas, const throng_target_def *target, bool named)
{
    throng_pixel centre = throng_canvas_project(canvas, target->position);
    float scale = thg_io_label_scale(canvas), radius = fmaxf(target->radius * canvas->scale, 3 * scale);
    throng_colour colour = !target->enabled ? COLOUR_NEUTRAL : target->destination ? COLOUR_DESTINATION : COLOUR_PREY;
    if (target->half_width > 0 || target->half_depth > 0) draw_box(canvas, target, colour);
    throng_canvas_fill_disc(canvas, centre, radius, colour_with_alpha(colour, target->destination ? 0x38 : 0xff));
    throng_canvas_arc(canvas, centre, radius - scale / 2, 0, FULL_TURN, 1.2f * scale,
                      target->destination ? colour : COLOUR_TEXT);
    bool in_view =
        centre.x >= 0 && centre.y >= 0 && centre.x <= (float)canvas->width && centre.y <= (float)canvas->height;
    if (!named || !in_view || !*target->name) return;
    throng_pixel corner = {centre.x + radius + 8 * scale, centre.y - radius - (THRONG_TEXT_HEIGHT + 10) * scale};
    thg_io_draw_label(canvas, corner, target->name, colour);
}

static int compare_heights(const void *first, const void *second)
{
    float a = ((const drawn_agent *)first)->height, b = ((const drawn_agent *)second)->height;
    return (a > b) - (a < b);
}

static bool is_selected(const throng_picture_def *def, throng_agent_id id)
{
    for (int32_t i = 0; i < def->selected_count; i++)
        if (def->selected[i].index == id.index && def->selected[i].generation == id.generation) return true;
    return false;
}

static throng_status draw_world(throng_canvas *canvas, drawables *contents, const throng_picture_def *def,
                                throng_error *error)
{
    const throng_surface *surface = throng_world_surface(contents->world);
    if (surface) TRY(thg_io_draw_level(canvas, surface, error));
    // Modifiers and props are always drawn, because players see them as part of the level. So are colliders, when there
    // is no surface to show.
    throng_overlay_def level_overlays;
    TRY(throng_world_get_defaults(contents->world, "overlay_def", &level_overlays, sizeof level_overlays, error));
    level_overlays.modifiers = level_overlays.play = true;
    level_overlays.colliders = !surface;
    TRY(thg_io_draw_overlays(canvas, contents->world,
                             &(throng_picture_def){.centre = def->centre, .overlays = &level_overlays}, UNDER_AGENTS,
                             error));
    TRY(thg_io_draw_overlays(canvas, contents->world, def, UNDER_AGENTS, error));
    TRY(read_categories(contents, def->colouring, error));
    qsort(contents->agents, (size_t)contents->agent_count, sizeof *contents->agents, compare_heights);
    bool highlights_selection = def->overlays && def->selected && def->selected_count > 0;
    for (const drawn_agent *agent = contents->agents; agent < contents->agents + contents->agent_count; agent++) {
        float dimming = highlights_selection && !is_selected(def, agent->id) ? 0.72f : 0;
        draw_agent(canvas, agent,
                   thg_io_colour_mix(category_colour(def->colouring, agent->category), COLOUR_GROUND, dimming));
    }
    for (int32_t i = 0; i < contents->target_count; i++) draw_target(canvas, &contents->targets[i], def->annotated);
    TRY(thg_io_draw_overlays(canvas, contents->world, def, OVER_AGENTS, error));
    if (!def->annotated) return THRONG_OK;
    draw_legend(canvas, contents, def->colouring);
    thg_io_draw_scale_bar(canvas);
    return THRONG_OK;
}

// Reads a world, and fits a copy of the caller's def to it. Call drawables_free even after a failure.
static throng_status read_and_fit(drawables *contents, const throng_world *world, const throng_picture_def *given,
                                  throng_picture_def *def, throng_error *error)
{
    *contents = (drawables){0};
    REQUIRE(error, world);
    throng_units units = throng_world_units(world);
    TRY(thg_io_picture_import_def(given, units, def, error));
    TRY(drawables_read(contents, world, error));
    ground_bounds bounds = NO_BOUNDS;
    for (int32_t i = 0; i < contents->agent_count; i++)
        thg_io_bounds_add(&bounds, swap_axes(units, contents->agents[i].position), contents->agents[i].radius);
    for (int32_t i = 0; i < contents->target_count; i++)
        thg_io_bounds_add(&bounds, swap_axes(units, contents->targets[i].position), contents->targets[i].radius);
    const throng_surface *surface = throng_world_surface(world);
    if (surface && def->view == THRONG_VIEW_ALL) TRY(thg_io_bounds_add_surface(&bounds, surface, error));
    thg_io_picture_fit_view(def, units, bounds);
    return THRONG_OK;
}

throng_status throng_picture_fit(const throng_world *world, throng_picture_def *def, throng_error *error)
{
    drawables contents;
    throng_picture_def fitted;
    throng_status status = read_and_fit(&contents, world, def, &fitted, error);
    drawables_free(&contents);
    return status == THRONG_OK ? thg_io_export_def(&fitted, sizeof fitted, def, error) : status;
}

throng_status throng_picture_of_world(const throng_world *world, const throng_picture_def *given,
                                      throng_canvas **canvas, throng_error *error)
{
    REQUIRE(error, canvas);
    *canvas = NULL;
    drawables contents;
    throng_picture_def def;
    throng_status status = read_and_fit(&contents, world, given, &def, error);
    if (status == THRONG_OK)
        status = thg_io_picture_create_canvas(
            &def, throng_world_units(world), throng_world_surface(world) ? COLOUR_SOLID : COLOUR_GROUND, canvas, error);
    if (status == THRONG_OK) status = draw_world(*canvas, &contents, &def, error);
    drawables_free(&contents);
    if (status != THRONG_OK) {
        throng_canvas_destroy(*canvas);
        *canvas = NULL;
    }
    return status;
}
