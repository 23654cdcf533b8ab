// Chooses where a level's player and horde start. The player stands in the open near the middle of the largest island,
// and the horde fills a ring round it.
#include "horde.h"

#include "stage.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// The most agents that a level gets when no count is given, and how many rings the island's area is counted in.
enum { DEFAULT_COUNT = 1000, RING_COUNT = 1024, CELL_BATCH = 256 };
// The square metres of ground that each agent gets, where the island is large enough.
#define AREA_PER_AGENT 5.0
// In metres: the room that the player would like round it, and the widest empty circle that it gets.
#define PLAYER_CLEARANCE 2.0f
#define MAX_HEAD_START 14.0
// The most of the island's area that is left empty round the player.
#define MAX_EMPTY_FRACTION 0.25

// Reads the cells of a surface's largest island in turn.
typedef struct island_reader {
    const throng_surface *surface;
    int32_t cell_count, next;
    throng_cell batch[CELL_BATCH];
} island_reader;

// Returns null after the last cell, and starts again at the next call.
static const throng_cell *next_island_cell(island_reader *self)
{
    while (self->next < self->cell_count) {
        int32_t index = self->next++, left = self->cell_count - index;
        if (index % CELL_BATCH == 0) {
            self->batch[0].size = sizeof self->batch[0];
            throng_surface_read_cells(self->surface, index, left < CELL_BATCH ? left : CELL_BATCH, self->batch, NULL);
        }
        if (self->batch[index % CELL_BATCH].island == 0) return &self->batch[index % CELL_BATCH];
    }
    self->next = 0;
    return NULL;
}

// Uses sqrt and not hypot, whose last bit differs between C libraries.
static double ground_distance(throng_vec3 point, double x, double z)
{
    return sqrt((point.x - x) * (point.x - x) + (point.z - z) * (point.z - z));
}

// Of the cells that have the most room, up to PLAYER_CLEARANCE, finds the nearest to the island's centroid.
static throng_vec3 find_player_start(island_reader *island)
{
    double x = 0, z = 0, nearest = INFINITY;
    int32_t count = 0;
    float clearance = 0;
    for (const throng_cell *cell; (cell = next_island_cell(island)); count++) {
        x += cell->centre.x, z += cell->centre.z;
        clearance = fmaxf(clearance, fminf(cell->clearance, PLAYER_CLEARANCE));
    }
    throng_vec3 start = {0, 0, 0};
    for (const throng_cell *cell; (cell = next_island_cell(island));) {
        double distance = ground_distance(cell->centre, x / count, z / count);
        if (cell->clearance >= clearance && distance < nearest) nearest = distance, start = cell->centre;
    }
    return start;
}

typedef struct horde_layout {
    throng_vec3 player;
    double inner_radius, radius; // Of the ring, in metres. A radius of 0 lets it grow to hold the agents.
    int32_t count;
} horde_layout;

// Sizes the ring by the area of the island that lies at each distance from the player.
static void fit_ring(island_reader *island, const throng_surface_info *info, horde_layout *layout)
{
    double areas[RING_COUNT] = {0}, total = 0, cell_area = (double)info->cell_size * info->cell_size;
    double width = (ground_distance(info->min, info->max.x, info->max.z) + 1) / RING_COUNT;
    for (const throng_cell *cell; (cell = next_island_cell(island));) {
        areas[(int)(ground_distance(cell->centre, layout->player.x, layout->player.z) / width)] += cell_area;
        total += cell_area;
    }
    int ring = 0;
    double empty = 0, filled = 0;
    while ((ring + 1) * width <= MAX_HEAD_START && empty + areas[ring] <= MAX_EMPTY_FRACTION * total)
        empty += areas[ring++];
    layout->inner_radius = floor(ring * width);
    layout->count = given_or(layout->count, (int32_t)fmin(DEFAULT_COUNT, ceil((total - empty) / AREA_PER_AGENT / 2)));
    while (ring < RING_COUNT && empty + filled < total - cell_area / 2 && filled < (layout->count + 8) * AREA_PER_AGENT)
        filled += areas[ring++];
    layout->radius = ceil(ring * width + info->cell_size);
}

// Builds a scene's world to find where its player and horde go. The count becomes 0 if the level has no ground.
static throng_status lay_out(const throng_scene *scene, const world_options *world, horde_layout *layout,
                             throng_error *error)
{
    throng_world_def def = throng_default_world_def();
    TRY(throng_scene_get_world_def(scene, &def, error));
    def.threads = given_or(world->threads, THRONG_THREADS_AUTO);
    throng_stage *stage;
    TRY(throng_stage_create(scene, &def, &stage, error));
    island_reader island = {.surface = throng_world_surface(throng_stage_world(stage))};
    throng_surface_info info = {.size = sizeof info};
    if (island.surface) throng_surface_get_info(island.surface, &info, NULL);
    island.cell_count = info.walkable_cells;
    if (island.cell_count) {
        layout->player = find_player_start(&island);
        fit_ring(&island, &info, layout);
    }
    layout->count = island.surface && !island.cell_count ? 0 : given_or(layout->count, DEFAULT_COUNT);
    throng_stage_destroy(stage);
    return THRONG_OK;
}

PRINTF_LIKE(2) static void add_override(horde_overrides *horde, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    (void)vsnprintf(horde->items[horde->count++], sizeof horde->items[0], format, values);
    va_end(values);
}

// Loads a scene with some overrides and then a horde's.
static throng_status load_with(const char *path, string_array overrides, const horde_overrides *horde,
                               throng_scene **scene, throng_error *error)
{
    string_array all = {calloc((size_t)overrides.count + COUNT_OF(horde->items), sizeof *all.items), 0};
    if (!all.items) return NO_MEMORY(error);
    for (int32_t i = 0; i < overrides.count; i++) all.items[all.count++] = overrides.items[i];
    for (int32_t i = 0; i < horde->count; i++) all.items[all.count++] = horde->items[i];
    throng_status status = load_scene(path, all, scene, error);
    free((void *)all.items);
    return status;
}

// What a scene has already, of the things that a horde needs.
typedef struct scene_contents {
    char archetype[6 * THRONG_NAME_SIZE + 2]; // The first one's name, as a JSON string; or empty.
    bool has_target, has_population, has_horde;
} scene_contents;

static scene_contents read_contents(const throng_scene *scene)
{
    json_t *archetypes = read_scene_value(scene, "archetypes"), *targets = read_scene_value(scene, "targets"),
           *groups = read_scene_value(scene, "agents"),
           *name = json_string(json_object_iter_key(json_object_iter(archetypes)));
    scene_contents found = {.has_target = json_array_size(targets) > 0,
                            .has_population = groups || throng_scene_gives(scene, "directors") ||
                                              throng_scene_gives(scene, "timeline")};
    (void)json_dumpb(name, found.archetype, sizeof found.archetype - 1, JSON_ENCODE_ANY);
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const char *group = json_string_value(json_object_get(json_array_get(groups, i), "name"));
        found.has_horde |= group && strcmp(group, "horde") == 0;
    }
    json_decref(name);
    json_decref(archetypes);
    json_decref(targets);
    json_decref(groups);
    return found;
}

// Adds the player, and writes the region of the horde round it.
static void add_player(const horde_layout *layout, horde_overrides *horde, char *region, size_t size)
{
    char position[96];
    (void)snprintf(position, sizeof position, "[%.7g, %.7g, %.7g]", round(100.0 * layout->player.x) / 100 + 0.0,
                   round(100.0 * layout->player.y) / 100 + 0.0, round(100.0 * layout->player.z) / 100 + 0.0);
    add_override(horde, "targets.-={\"name\": \"player\", \"position\": %s}", position);
    if (layout->radius > 0)
        (void)snprintf(region, size,
                       "{\"centre\": %s, \"radius\": %g, \"inner_radius\": %g, \"reachable_from\": \"player\"}",
                       position, layout->radius, layout->inner_radius);
    else
        (void)snprintf(region, size, "{\"centre\": %s, \"inner_radius\": %g}", position, MAX_HEAD_START);
}

throng_status plan_horde(const char *path, string_array overrides, const world_options *world, int32_t count,
                         horde_overrides *horde, throng_error *error)
{
    horde->count = 0;
    if (count > THRONG_MAX_AGENTS)
        return FAIL(error, THRONG_ERROR_LIMIT, "--horde is %d; the limit is %d", count, THRONG_MAX_AGENTS);
    throng_scene *scene;
    TRY(load_scene(path, overrides, &scene, error));
    scene_contents contents = read_contents(scene);
    throng_scene_destroy(scene);
    if (contents.has_horde && count != NOT_GIVEN) add_override(horde, "agents.horde.count=%d", count);
    if (contents.has_horde || count == 0 || (count == NOT_GIVEN && contents.has_population)) return THRONG_OK;

    // The archetype comes first, since the bake takes its clearance from it.
    if (!*contents.archetype) add_override(horde, "%s", HORDE_ARCHETYPE_OVERRIDE);
    horde_layout layout = {.count = count};
    TRY(load_with(path, overrides, horde, &scene, error));
    throng_status status = lay_out(scene, world, &layout, error);
    throng_scene_destroy(scene);
    TRY(status);
    if (!layout.count) {
        horde->count = 0;
        return count == NOT_GIVEN
                   ? THRONG_OK
                   : FAIL(error, THRONG_ERROR_NOT_FOUND, "%.300s: the level has no walkable ground for a horde", path);
    }
    char region[256] = "\"reachable\"";
    if (!contents.has_target) add_player(&layout, horde, region, sizeof region);
    add_override(horde, "agents.-={\"name\": \"horde\", \"archetype\": %s, \"count\": %d, \"region\": %s}",
                 *contents.archetype ? contents.archetype : "\"" HORDE_ARCHETYPE "\"", layout.count, region);
    return THRONG_OK;
}

throng_status load_scene_with_horde(const cli_options *options, throng_scene **scene, throng_error *error)
{
    horde_overrides horde;
    TRY(plan_horde(options->operand, options->overrides, &options->world, options->horde, &horde, error));
    return load_with(options->operand, options->overrides, &horde, scene, error);
}
