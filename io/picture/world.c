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
#define TURN 6.2831853f

// The classes of a colouring that the legend has room for, and the shades of speed.
enum { LEGEND_LINES = 10, SPEED_SHADES = 16 };

typedef struct body {
    throng_agent_id id;
    throng_vec3 position;
    float radius, yaw;
    uint32_t shade; // Its class in the colouring.
} body;

typedef struct cast {
    const throng_world *world;
    body *bodies;
    int32_t body_count;
    throng_target_id *target_ids;
    throng_target_def *targets;
    int32_t target_count;
} cast;

static void cast_free(cast *all)
{
    free(all->bodies);
    free(all->target_ids);
    free(all->targets);
}

static throng_status read_field(const cast *all, throng_agent_field field, void *values, size_t stride,
                                throng_error *error)
{
    return throng_agents_read(all->world, NULL, 0, all->body_count, field, values, stride, error);
}

// Free it whatever the result.
static throng_status cast_read(cast *all, const throng_world *world, throng_error *error)
{
    *all = (cast){
        .world = world, .body_count = throng_agent_count(world), .target_count = throng_targets_list(world, NULL, 0)};
    all->bodies = thg_io_allocate_zeroed((size_t)all->body_count, sizeof *all->bodies);
    all->target_ids = thg_io_allocate_zeroed((size_t)all->target_count, sizeof *all->target_ids);
    all->targets = thg_io_allocate_zeroed((size_t)all->target_count, sizeof *all->targets);
    if (!all->bodies || !all->target_ids || !all->targets) return NO_MEMORY(error);
    throng_targets_list(world, all->target_ids, all->target_count);
    for (int32_t i = 0; i < all->target_count; i++) {
        all->targets[i] = throng_default_target_def();
        TRY(throng_target_get(world, all->target_ids[i], &all->targets[i], error));
    }
    TRY(read_field(all, THRONG_AGENT_ID, &all->bodies->id, sizeof(body), error));
    TRY(read_field(all, THRONG_AGENT_POSITION, &all->bodies->position, sizeof(body), error));
    TRY(read_field(all, THRONG_AGENT_RADIUS, &all->bodies->radius, sizeof(body), error));
    return read_field(all, THRONG_AGENT_YAW, &all->bodies->yaw, sizeof(body), error);
}

// What the colourings that are not one whole-number field are worked out from.
typedef struct traits {
    throng_vec3 velocity;
    float max_speed;
    throng_bool dormant, surrendered;
    throng_target_id target;
} traits;

static throng_status derive_shades(cast *all, throng_picture_colouring colouring, traits *each, throng_error *error)
{
    TRY(read_field(all, THRONG_AGENT_VELOCITY, &each->velocity, sizeof *each, error));
    TRY(read_field(all, THRONG_AGENT_MAX_SPEED, &each->max_speed, sizeof *each, error));
    TRY(read_field(all, THRONG_AGENT_DORMANT, &each->dormant, sizeof *each, error));
    TRY(read_field(all, THRONG_AGENT_SURRENDERED, &each->surrendered, sizeof *each, error));
    TRY(read_field(all, THRONG_AGENT_TARGET, &each->target, sizeof *each, error));
    for (int32_t i = 0; i < all->body_count; i++, each++) {
        float share = fminf(hypotf(each->velocity.x, each->velocity.z) / fmaxf(each->max_speed, 1e-6f), 1);
        all->bodies[i].shade = colouring == THRONG_COLOUR_SPEED ? (uint32_t)roundf(share * SPEED_SHADES)
                               : colouring == THRONG_COLOUR_TARGET
                                   ? (each->target.generation ? each->target.index + 1 : 0)
                               : each->dormant     ? 1
                               : each->surrendered ? 2
                                                   : 0;
    }
    return THRONG_OK;
}

static throng_status read_shades(cast *all, throng_picture_colouring colouring, throng_error *error)
{
    void *shades = &all->bodies->shade;
    switch (colouring) {
    case THRONG_COLOUR_ARCHETYPE: return read_field(all, THRONG_AGENT_ARCHETYPE, shades, sizeof(body), error);
    case THRONG_COLOUR_STATE: return read_field(all, THRONG_AGENT_STATE, shades, sizeof(body), error);
    case THRONG_COLOUR_TRAVEL: return read_field(all, THRONG_AGENT_TRAVEL, shades, sizeof(body), error);
    case THRONG_COLOUR_LOD: return read_field(all, THRONG_AGENT_LOD_TIER, shades, sizeof(body), error);
    default: break;
    }
    traits *each = thg_io_allocate_zeroed((size_t)all->body_count, sizeof *each);
    throng_status status = each ? derive_shades(all, colouring, each, error) : NO_MEMORY(error);
    free(each);
    return status;
}

static throng_colour shade_colour(throng_picture_colouring colouring, uint32_t shade)
{
    if (colouring == THRONG_COLOUR_SPEED) {
        float share = 2.0f * (float)shade / SPEED_SHADES;
        return share < 1 ? thg_io_colour_mix(0x4a6fd8ff, 0xe0649aff, share)
                         : thg_io_colour_mix(0xe0649aff, 0xffd95cff, share - 1);
    }
    bool from_one =
        colouring == THRONG_COLOUR_ARCHETYPE || colouring == THRONG_COLOUR_STATE || colouring == THRONG_COLOUR_TARGET;
    return !from_one ? thg_io_palette_colour(shade) : shade ? thg_io_palette_colour(shade - 1) : COLOUR_NEUTRAL;
}

static short_text shade_name(const cast *all, throng_picture_colouring colouring, uint32_t shade)
{
    static const char *const rest_names[] = {"awake", "dormant", "surrendered"};
    throng_archetype_def archetype = throng_default_archetype_def();
    const char *name = "no target";
    if (colouring == THRONG_COLOUR_STATE) name = throng_agent_state_name((throng_agent_state)shade);
    if (colouring == THRONG_COLOUR_TRAVEL) name = throng_travel_name((throng_travel)shade);
    if (colouring == THRONG_COLOUR_LOD) name = throng_lod_tier_name((throng_lod_tier)shade);
    if (colouring == THRONG_COLOUR_REST) name = rest_names[shade % COUNT_OF(rest_names)];
    if (colouring == THRONG_COLOUR_ARCHETYPE) {
        (void)throng_archetype_get(all->world, (throng_archetype_id){shade}, &archetype, NULL);
        name = archetype.name;
    }
    for (int32_t i = 0; colouring == THRONG_COLOUR_TARGET && i < all->target_count; i++)
        if (all->target_ids[i].index + 1 == shade) name = all->targets[i].name;
    short_text words = {0};
    thg_io_text_append(&words, "%s", *name ? name : "unnamed");
    return words;
}

static void draw_legend(throng_canvas *canvas, const cast *all, throng_picture_colouring colouring)
{
    short_text words = {0};
    thg_io_text_append(&words, "step %llu", (unsigned long long)throng_world_step_count(all->world));
    thg_io_draw_legend_entry(canvas, 0, words.text, COLOUR_INK);
    if (colouring == THRONG_COLOUR_SPEED) {
        static const char *const names[] = {"still", "half speed", "full speed"};
        for (int i = 0; i < 3; i++)
            thg_io_draw_legend_entry(canvas, 1 + i, names[i], shade_colour(colouring, (uint32_t)i * SPEED_SHADES / 2));
        return;
    }
    int32_t counts[THRONG_MAX_ARCHETYPES + 1] = {0};
    for (const body *each = all->bodies; each < all->bodies + all->body_count; each++)
        if (each->shade < COUNT_OF(counts)) counts[each->shade]++;
    int line = 1;
    for (uint32_t shade = 0; shade < COUNT_OF(counts) && line <= LEGEND_LINES; shade++) {
        if (!counts[shade]) continue;
        words = shade_name(all, colouring, shade);
        thg_io_text_append(&words, ": %d", counts[shade]);
        thg_io_draw_legend_entry(canvas, line++, words.text, shade_colour(colouring, shade));
    }
}

// Up close a body has a rim, which parts it from its neighbours, and a wedge that points where it faces.
static void draw_body(throng_canvas *canvas, const body *each, throng_colour colour)
{
    throng_pixel at = throng_canvas_project(canvas, each->position);
    float radius = each->radius * canvas->scale;
    if (radius < 2.5f) {
        throng_canvas_fill_disc(canvas, at, fmaxf(radius, 0.5f), colour);
        return;
    }
    throng_colour dark = thg_io_colour_mix(colour, COLOUR_GROUND, 0.6f);
    throng_canvas_fill_disc(canvas, at, radius, dark);
    throng_canvas_fill_disc(canvas, at, radius - fminf(0.15f * radius, 1.5f), colour);
    if (radius < 3.5f) return;
    float x = sinf(each->yaw) * radius, y = cosf(each->yaw) * radius;
    const throng_pixel wedge[] = {{at.x + 0.85f * x, at.y + 0.85f * y},
                                  {at.x + 0.35f * y, at.y - 0.35f * x},
                                  {at.x - 0.35f * y, at.y + 0.35f * x}};
    throng_canvas_fill_polygon(canvas, wedge, 3, dark);
}

static void draw_box(throng_canvas *canvas, const throng_target_def *target, throng_colour colour)
{
    float sine = sinf(target->yaw), cosine = cosf(target->yaw);
    throng_pixel corners[4];
    for (int i = 0; i < 4; i++) {
        float x = i < 2 ? target->half_width : -target->half_width,
              z = i % 3 ? target->half_depth : -target->half_depth;
        corners[i] = throng_canvas_project(canvas, (throng_vec3){target->position.x + x * cosine + z * sine, 0,
                                                                 target->position.z + z * cosine - x * sine});
    }
    throng_canvas_fill_polygon(canvas, corners, 4, colour_with_alpha(colour, 0x90));
}

static void draw_target(throng_canvas *canvas, const throng_target_def *target, bool named)
{
    throng_pixel at = throng_canvas_project(canvas, target->position);
    float scale = thg_io_label_scale(canvas), radius = fmaxf(target->radius * canvas->scale, 3 * scale);
    throng_colour colour = !target->enabled ? COLOUR_NEUTRAL : target->destination ? COLOUR_DESTINATION : COLOUR_PREY;
    if (target->half_width > 0 || target->half_depth > 0) draw_box(canvas, target, colour);
    throng_canvas_fill_disc(canvas, at, radius, colour_with_alpha(colour, target->destination ? 0x38 : 0xff));
    throng_canvas_arc(canvas, at, radius - scale / 2, 0, TURN, 1.2f * scale, target->destination ? colour : COLOUR_INK);
    bool in_view = at.x >= 0 && at.y >= 0 && at.x <= (float)canvas->width && at.y <= (float)canvas->height;
    if (!named || !in_view || !*target->name) return;
    throng_pixel corner = {at.x + radius + 8 * scale, at.y - radius - (THRONG_TEXT_HEIGHT + 10) * scale};
    thg_io_draw_label(canvas, corner, target->name, colour);
}

static int by_height(const void *first, const void *second)
{
    float a = ((const body *)first)->position.y, b = ((const body *)second)->position.y;
    return (a > b) - (a < b);
}

static bool is_selected(const throng_picture_def *def, throng_agent_id id)
{
    for (int32_t i = 0; i < def->selected_count; i++)
        if (def->selected[i].index == id.index && def->selected[i].generation == id.generation) return true;
    return false;
}

static throng_status draw_cast(throng_canvas *canvas, cast *all, const throng_picture_def *def, throng_error *error)
{
    const throng_surface *surface = throng_world_surface(all->world);
    if (surface) TRY(thg_io_draw_level(canvas, surface, error));
    // Modifiers and props are part of the level as players see it, and so are colliders where there is no surface to
    // show.
    throng_overlay_def fixtures = throng_default_overlay_def();
    fixtures.modifiers = fixtures.play = true;
    fixtures.colliders = !surface;
    TRY(thg_io_draw_overlays(canvas, all->world, &(throng_picture_def){.centre = def->centre, .overlays = &fixtures},
                             UNDER_BODIES, error));
    TRY(thg_io_draw_overlays(canvas, all->world, def, UNDER_BODIES, error));
    TRY(read_shades(all, def->colouring, error));
    qsort(all->bodies, (size_t)all->body_count, sizeof *all->bodies, by_height);
    bool singles_out = def->overlays && def->selected && def->selected_count > 0;
    for (const body *each = all->bodies; each < all->bodies + all->body_count; each++) {
        float dimming = singles_out && !is_selected(def, each->id) ? 0.72f : 0;
        draw_body(canvas, each, thg_io_colour_mix(shade_colour(def->colouring, each->shade), COLOUR_GROUND, dimming));
    }
    for (int32_t i = 0; i < all->target_count; i++) draw_target(canvas, &all->targets[i], def->annotated);
    TRY(thg_io_draw_overlays(canvas, all->world, def, OVER_BODIES, error));
    if (!def->annotated) return THRONG_OK;
    draw_legend(canvas, all, def->colouring);
    thg_io_draw_scale_bar(canvas);
    return THRONG_OK;
}

// Reads a world and a def, and fits the one to the other. Free the cast whatever the result.
static throng_status prepare(cast *all, const throng_world *world, const throng_picture_def *given,
                             throng_picture_def *def, throng_error *error)
{
    *all = (cast){0};
    REQUIRE(error, world);
    TRY(thg_io_picture_import_def(given, def, error));
    TRY(cast_read(all, world, error));
    ground_bounds bounds = NO_BOUNDS;
    for (int32_t i = 0; i < all->body_count; i++)
        thg_io_bounds_add(&bounds, all->bodies[i].position, all->bodies[i].radius);
    for (int32_t i = 0; i < all->target_count; i++)
        thg_io_bounds_add(&bounds, all->targets[i].position, all->targets[i].radius);
    const throng_surface *surface = throng_world_surface(world);
    if (surface && def->view == THRONG_VIEW_ALL) TRY(thg_io_bounds_add_surface(&bounds, surface, error));
    thg_io_picture_fit_view(def, bounds);
    return THRONG_OK;
}

throng_status throng_picture_fit(const throng_world *world, throng_picture_def *def, throng_error *error)
{
    cast all;
    throng_picture_def fitted;
    throng_status status = prepare(&all, world, def, &fitted, error);
    cast_free(&all);
    return status == THRONG_OK ? thg_io_export_def(&fitted, sizeof fitted, def, error) : status;
}

throng_status throng_picture_of_world(const throng_world *world, const throng_picture_def *given,
                                      throng_canvas **canvas, throng_error *error)
{
    REQUIRE(error, canvas);
    *canvas = NULL;
    cast all;
    throng_picture_def def;
    throng_status status = prepare(&all, world, given, &def, error);
    if (status == THRONG_OK)
        status = thg_io_picture_create_canvas(&def, throng_world_surface(world) ? COLOUR_SOLID : COLOUR_GROUND, canvas,
                                              error);
    if (status == THRONG_OK) status = draw_cast(*canvas, &all, &def, error);
    cast_free(&all);
    if (status != THRONG_OK) {
        throng_canvas_destroy(*canvas);
        *canvas = NULL;
    }
    return status;
}
