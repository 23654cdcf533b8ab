#include "nav/bake.h"

#include "base/error.h"
#include "base/hash.h"

// What THRONG_BAKE_AUTO stands for with no bodies to go by, in metres.
#define DEFAULT_CLEARANCE_RADIUS 0.5f
// The shares of a bake's time that have passed after its first two stages.
#define FLOORS_DONE 0.4f
#define LAYOUTS_DONE 0.6f
enum { MAX_SHEETS = INT32_MAX / WINDOW_CELLS };

static throng_status number_sheets(surface *surface, throng_error *error)
{
    int32_t count = 0;
    for (int32_t i = 0; i < surface->tile_count; i++) {
        surface->tiles[i].first_sheet = count;
        count += surface->tiles[i].sheet_count = surface->layouts[i]->sheet_count;
        if (count > MAX_SHEETS)
            return FAIL(error, THRONG_ERROR_LIMIT, "the level has too many floors; raise cell_size");
    }
    surface->sheets = heap_allocate(surface->heap, (size_t)count, sizeof(sheet *));
    surface->tile_of_sheet = heap_allocate(surface->heap, (size_t)count, sizeof(int32_t));
    surface->rooms = heap_allocate(surface->heap, (size_t)count, WINDOW_CELLS);
    if (!surface->sheets || !surface->rooms || !surface->tile_of_sheet)
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", surface->tile_count);
    surface->sheet_count = count;
    for (int32_t i = 0; i < surface->tile_count; i++)
        for (int32_t k = 0; k < surface->tiles[i].sheet_count; k++)
            surface->tile_of_sheet[surface->tiles[i].first_sheet + k] = i;
    return THRONG_OK;
}

static void copy_hot_data(surface *surface, int32_t index)
{
    const sheet *sheet = surface->sheets[index];
    tile *tile = &surface->tiles[surface->tile_of_sheet[index]];
    memcpy(surface->rooms + cell_in(index, 0), sheet->room, WINDOW_CELLS);
    tile->level = tile->sheet_count == 1 && sheet->level;
    tile->level_height = sheet->level_height;
}

static uint64_t hash_surface(const surface *surface)
{
    uint64_t hash = hash_bytes(0, &surface->frame, sizeof surface->frame);
    hash = hash_bytes(hash, surface->tiles, (size_t)surface->tile_count * sizeof(tile));
    for (int32_t i = 0; i < surface->tile_count; i++) hash = hash_add(hash, surface->layouts[i]->block.hash);
    for (int32_t i = 0; i < surface->sheet_count; i++) hash = hash_add(hash, surface->sheets[i]->block.hash);
    return hash;
}

static throng_status derive_surface(surface *surface, workshop workshop, throng_error *error)
{
    workshop.heap = surface->heap;
    workshop.share_before = FLOORS_DONE;
    workshop.share_after = LAYOUTS_DONE;
    TRY(make_blocks(&workshop, make_layout, surface, surface->layouts, surface->tile_count, error));
    TRY(number_sheets(surface, error));
    workshop.share_before = LAYOUTS_DONE;
    workshop.share_after = 1;
    TRY(make_blocks(&workshop, make_sheet, surface, surface->sheets, surface->sheet_count, error));
    for (int32_t i = 0; i < surface->sheet_count; i++) copy_hot_data(surface, i);
    surface->hash = hash_surface(surface);
    return take_census(surface, error);
}

throng_status bake_surface(const bake_request *request, surface **baked, throng_error *error)
{
    const throng_bake_def *def = request->def;
    float chosen = request->body_radius > 0 ? request->body_radius : DEFAULT_CLEARANCE_RADIUS;
    surface_frame frame = {
        .clearance_radius = def->clearance_radius >= 0 ? def->clearance_radius : chosen,
        .wall_clearance_strength = def->wall_clearance_strength,
        .wall_clearance_distance = def->wall_clearance_distance,
        .version = request->colliders->bakes + 1,
    };
    workshop workshop = {.heap = request->heap, .scheduler = request->scheduler, .share_after = FLOORS_DONE};
    surface *surface = NULL;
    throng_status status = bake_grid_floors(request, &workshop, frame, &surface, error);
    if (status == THRONG_OK) status = derive_surface(surface, workshop, error);
    if (status == THRONG_OK)
        *baked = surface;
    else
        surface_destroy(surface);
    return status;
}
