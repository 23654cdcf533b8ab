// A saved surface holds its frame and its floors, from which all else is derived again. A field that is added to a
// record here needs a default under which a surface from before it acts as it did then.
#include "nav/bake/surface_file.h"

#include "base/error.h"
#include "base/serialize/common_records.h"
#include "base/serialize/envelope.h"
#include "nav/bake/bake.h"
#include "nav/tables.h"

static const file_format format = {"THRONGSF", 2, "saved surface"};

#define DAMAGED(error, what) FAIL(error, THRONG_ERROR_FILE, "the saved surface is damaged: %s", what)

#define OWNER surface_frame
static const record_field frame_fields[] = {
    NUMBER_FIELD("origin_x", origin_x),
    NUMBER_FIELD("origin_z", origin_z),
    NUMBER_FIELD("cell_size", cell_size),
    NUMBER_FIELD("columns", columns),
    NUMBER_FIELD("rows", rows),
    NUMBER_FIELD("clearance_radius", clearance_radius),
    NUMBER_FIELD("wall_clearance_strength", wall_clearance_strength),
    NUMBER_FIELD("wall_clearance_distance", wall_clearance_distance),
    NUMBER_FIELD("step_height", step_height),
    NUMBER_FIELD("storey_height", storey_height),
    NUMBER_FIELD("is_tile_grid", is_tile_grid),
    NUMBER_FIELD("version", version),
    NUMBER_FIELD("headroom", headroom),
    NUMBER_FIELD("min_normal_y", min_normal_y),
    NUMBER_FIELD("walkable_mask", walkable_mask),
    NUMBER_FIELD("unwalkable_mask", unwalkable_mask),
    NUMBER_FIELD("has_endless_floor", has_endless_floor),
    NUMBER_FIELD("min_y", min_y),
    NUMBER_FIELD("max_y", max_y),
    NUMBER_FIELD("max_drop", max_drop),
    NUMBER_FIELD("can_grow", can_grow),
    NUMBER_FIELD("records_ceilings", records_ceilings),
};
static const record_type frame_record = RECORD_TYPE(frame_fields);
#undef OWNER

typedef struct saved_tile {
    uint32_t x, z; // in tiles from the surface's origin
    int32_t wall_hit_count, ceiling_hit_count;
    throng_bool has_ceilings;
    uint16_t covered[TILE_SIDE];
    uint8_t floor_counts[TILE_COLUMNS];
} saved_tile;

#define OWNER saved_tile
static const record_field tile_fields[] = {
    NUMBER_FIELD("x", x),
    NUMBER_FIELD("z", z),
    NUMBER_FIELD("wall_hit_count", wall_hit_count),
    NUMBER_FIELD("ceiling_hit_count", ceiling_hit_count),
    NUMBER_FIELD("has_ceilings", has_ceilings),
    ARRAY_FIELD("covered", covered),
    ARRAY_FIELD("floor_counts", floor_counts),
};
static const record_type tile_record = RECORD_TYPE(tile_fields);
#undef OWNER

#define OWNER floor_cell
static const record_field floor_fields[] = {
    NUMBER_FIELD("height", height),
    NUMBER_FIELD("slope_x", slope_x),
    NUMBER_FIELD("slope_z", slope_z),
    NUMBER_FIELD("cost", cost),
    UNUSED_FIELD(column),
    ARRAY_FIELD("neighbour_floor", neighbour_floor),
};
static const record_type floor_record = RECORD_TYPE(floor_fields);
#undef OWNER

#define OWNER wall_hit
static const record_field wall_hit_fields[] = {
    NUMBER_FIELD("key", key),     NUMBER_FIELD("distance", distance), NESTED_FIELD("normal", normal, thg_vec2_record),
    NUMBER_FIELD("ahead", ahead), NUMBER_FIELD("behind", behind),
};
static const record_type wall_hit_record = RECORD_TYPE(wall_hit_fields);
#undef OWNER

#define OWNER ceiling_hit
static const record_field ceiling_hit_fields[] = {
    NESTED_FIELD("wall", wall, wall_hit_record),
    NUMBER_FIELD("far_distance", far_distance),
    NUMBER_FIELD("near_level", near_level),
    NUMBER_FIELD("far_level", far_level),
    UNUSED_FIELD(unused),
};
static const record_type ceiling_hit_record = RECORD_TYPE(ceiling_hit_fields);
#undef OWNER

static const record_type headroom_record = ONE_NUMBER_TYPE("level", uint8_t);

// The lists that a tile has, in their order in memory. A file has a section for each, with all the tiles' records.
enum { FLOORS, WALL_HITS, CEILING_HITS, HEADROOMS, LIST_COUNT };
static const char *const list_names[LIST_COUNT] = {"floors", "wall_hits", "ceiling_hits", "headrooms"};
static const record_type *const list_records[LIST_COUNT] = {&floor_record, &wall_hit_record, &ceiling_hit_record,
                                                            &headroom_record};

static size_t list_length(const floor_tile *tile, int list)
{
    const int32_t lengths[LIST_COUNT] = {floor_count(tile), tile->wall_hit_count, tile->ceiling_hit_count,
                                         tile->has_ceilings ? floor_count(tile) : 0};
    return (size_t)lengths[list];
}

// The bytes from the start of a tile to one of its lists, or with LIST_COUNT to its end. Each is padded as an arena
// pads it.
static size_t list_offset(const floor_tile *tile, int list)
{
    size_t offset = sizeof *tile;
    for (int i = 0; i < list; i++) offset += (list_length(tile, i) * list_records[i]->size + 7) / 8 * 8;
    return offset;
}

static void write_tile(byte_stream *stream, const surface *surface, int32_t index)
{
    const floor_tile *tile = surface->floors[index];
    saved_tile saved = {(uint32_t)surface->tiles[index].x, (uint32_t)surface->tiles[index].z,
                        .wall_hit_count = tile->wall_hit_count, .ceiling_hit_count = tile->ceiling_hit_count,
                        .has_ceilings = tile->has_ceilings != 0};
    memcpy(saved.covered, tile->covered, sizeof saved.covered);
    for (int32_t column = 0; column < TILE_COLUMNS; column++)
        saved.floor_counts[column] = (uint8_t)(tile->first_floor[column + 1] - tile->first_floor[column]);
    stream_write(stream, &saved, sizeof saved);
}

size_t thg_save_surface(const surface *surface, void *bytes, size_t size)
{
    byte_stream stream = {.sink = bytes, .size = size};
    thg_envelope_begin(&stream, &format);
    thg_section_write(&stream, "frame", &frame_record, &surface->frame, 1);
    thg_section_begin(&stream, "tiles", &tile_record, (size_t)surface->tile_count);
    for (int32_t i = 0; i < surface->tile_count; i++) write_tile(&stream, surface, i);
    for (int list = 0; list < LIST_COUNT; list++) {
        size_t total = 0;
        for (int32_t i = 0; i < surface->tile_count; i++) total += list_length(surface->floors[i], list);
        thg_section_begin(&stream, list_names[list], list_records[list], total);
        for (int32_t i = 0; i < surface->tile_count; i++)
            stream_write(&stream, (const char *)surface->floors[i] + list_offset(surface->floors[i], list),
                         list_length(surface->floors[i], list) * list_records[list]->size);
    }
    thg_envelope_finish(&stream);
    return stream.position;
}

static bool frame_is_valid(const surface_frame *frame)
{
    const double far = 2 * THRONG_MAX_COORDINATE, side = frame->cell_size;
    return in_range(side, MIN_CELL_SIZE, 100) && frame->columns > 0 && frame->rows > 0 &&
           in_range(frame->origin_x, -far, far) && in_range(frame->origin_z, -far, far) &&
           frame->origin_x + frame->columns * side <= far && frame->origin_z + frame->rows * side <= far &&
           in_range(frame->clearance_radius, 0, 100) && in_range(frame->wall_clearance_strength, 0, 10) &&
           in_range(frame->wall_clearance_distance, 0, 100) && in_range(frame->step_height, 0, 10) &&
           in_range(frame->max_drop, 0, 100) && in_range(frame->storey_height, 0, 1000) &&
           in_range(frame->headroom, 0, 1000) && in_range(frame->min_normal_y, 0, 1) &&
           in_range(frame->min_y, -far, far) && in_range(frame->max_y, -far, far);
}

// The lists of a file, from which each tile in turn takes its share.
typedef struct surface_reader {
    list_reader tiles, lists[LIST_COUNT];
} surface_reader;

// Gives each floor its column. Returns false when one is out of range.
static bool complete_floors(floor_tile *tile)
{
    floor_cell *floors = (floor_cell *)(tile + 1);
    for (int32_t column = 0; column < TILE_COLUMNS; column++)
        for (int32_t i = tile->first_floor[column]; i < tile->first_floor[column + 1]; i++) {
            floors[i].column = (uint8_t)column;
            if (!in_range(floors[i].height, -2 * THRONG_MAX_COORDINATE, 2 * THRONG_MAX_COORDINATE) || !floors[i].cost)
                return false;
        }
    return true;
}

static bool wall_hit_is_valid(const wall_hit *hit)
{
    return in_range(hit->distance, 0, 1) && in_range(vec2_length(hit->normal), 0, 1.01) && in_range(hit->ahead, 0, 2) &&
           in_range(hit->behind, 0, 2);
}

static bool hits_are_valid(const floor_tile *tile)
{
    for (int32_t i = 0; i < tile->wall_hit_count; i++)
        if (!wall_hit_is_valid(&tile_wall_hits(tile)[i])) return false;
    for (const ceiling_hit *hit = tile_ceiling_hits(tile); hit < tile_ceiling_hits(tile) + tile->ceiling_hit_count;
         hit++)
        if (!wall_hit_is_valid(&hit->wall) || !in_range(hit->far_distance, 0, 1) || hit->far_level > hit->near_level)
            return false;
    return true;
}

// `*read` must be freed even after a failure.
static throng_status read_tile(surface_reader *reader, heap *heap, floor_tile **read, throng_error *error)
{
    saved_tile saved;
    if (!thg_list_read(&reader->tiles, &saved, 1)) return DAMAGED(error, "a tile is out of range");
    floor_tile header = {.wall_hit_count = saved.wall_hit_count,
                         .ceiling_hit_count = saved.ceiling_hit_count,
                         .has_ceilings = saved.has_ceilings != 0};
    memcpy(header.covered, saved.covered, sizeof header.covered);
    for (int32_t column = 0; column < TILE_COLUMNS; column++) {
        if (saved.floor_counts[column] > MAX_FLOORS) return DAMAGED(error, "a column has too many floors");
        header.first_floor[column + 1] = (uint16_t)(header.first_floor[column] + saved.floor_counts[column]);
    }
    if (header.wall_hit_count < 0 || header.wall_hit_count > floor_count(&header) * SIDES)
        return DAMAGED(error, "a tile has too many walls");
    if ((size_t)header.ceiling_hit_count > (header.has_ceilings ? reader->lists[CEILING_HITS].left : 0) ||
        list_offset(&header, LIST_COUNT) > INT32_MAX)
        return DAMAGED(error, "a tile has too many ceilings");
    size_t size = list_offset(&header, LIST_COUNT);
    floor_tile *tile = *read = thg_heap_allocate(heap, size, 1);
    if (!tile) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a surface");
    *tile = header;
    bool is_valid = true;
    for (int list = 0; is_valid && list < LIST_COUNT; list++)
        is_valid = thg_list_read(&reader->lists[list], (char *)tile + list_offset(tile, list), list_length(tile, list));
    is_valid = is_valid && complete_floors(tile) && hits_are_valid(tile);
    if (is_valid) collect_ceiling_levels(tile);
    thg_block_finish(&tile->block, size);
    return is_valid ? THRONG_OK : DAMAGED(error, "a floor or a wall is out of range");
}

// Gives each tile's sort key. Returns false unless the keys rise, and lie within the frame.
static bool read_tile_keys(list_reader tiles, const surface_frame *frame, uint64_t *keys)
{
    for (size_t i = 0; tiles.left; i++) {
        saved_tile saved;
        if (!thg_list_read(&tiles, &saved, 1)) return false;
        keys[i] = (uint64_t)saved.z << 32 | saved.x;
        if ((i && keys[i] <= keys[i - 1]) || (uint64_t)saved.z * TILE_SIDE >= (uint64_t)frame->rows ||
            (uint64_t)saved.x * TILE_SIDE >= (uint64_t)frame->columns)
            return false;
    }
    return true;
}

// Creates a surface with a file's frame and tiles, and no floors yet.
static throng_status create_empty_surface(const bake_request *request, section_index *sections, list_reader tiles,
                                          surface **created, throng_error *error)
{
    surface_frame frame;
    list_reader frames = thg_list_open(sections, "frame", &frame_record);
    if (!thg_list_read_all(&frames, &frame, 1) || !frame_is_valid(&frame) || tiles.left > INT32_MAX)
        return DAMAGED(error, "its grid is out of range");
    // Versions must rise, also across a load.
    if (frame.version <= request->colliders->bake_count) frame.version = request->colliders->bake_count + 1;
    uint64_t *keys = thg_heap_allocate(request->heap, tiles.left, sizeof *keys);
    if (!keys) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface");
    throng_status status =
        read_tile_keys(tiles, &frame, keys)
            ? thg_surface_create(request->heap, request->standalone, &frame, keys, (int32_t)tiles.left, created, error)
            : DAMAGED(error, "its tiles are out of order");
    thg_heap_free(request->heap, keys);
    return status;
}

static throng_status read_surface(const bake_request *request, section_index *sections, surface **loaded,
                                  throng_error *error)
{
    surface_reader reader = {.tiles = thg_list_open(sections, "tiles", &tile_record)};
    for (int list = 0; list < LIST_COUNT; list++)
        reader.lists[list] = thg_list_open(sections, list_names[list], list_records[list]);
    surface *surface;
    TRY(create_empty_surface(request, sections, reader.tiles, &surface, error));
    throng_status status = THRONG_OK;
    for (int32_t i = 0; status == THRONG_OK && i < surface->tile_count; i++)
        status = read_tile(&reader, surface->heap, &surface->floors[i], error);
    for (int list = 0; status == THRONG_OK && list < LIST_COUNT; list++)
        if (reader.lists[list].left) status = DAMAGED(error, "a floor or a wall belongs to no tile");
    if (status == THRONG_OK)
        status = thg_build_surface_blocks(surface, NULL, (bake_context){.scheduler = request->scheduler}, NULL, error);
    if (status == THRONG_OK)
        *loaded = surface;
    else
        thg_surface_destroy(surface);
    return status;
}

throng_status thg_load_surface(const bake_request *request, const void *bytes, size_t size, surface **loaded,
                               throng_error *error)
{
    REQUIRE(error, bytes);
    byte_stream stream = {bytes, .size = size};
    TRY(thg_envelope_open(&stream, &format, error));
    section_index sections;
    throng_status status = thg_sections_open(&sections, request->heap, stream,
                                             thg_file_version(bytes) == 1 ? thg_decode_surface_format_1 : NULL);
    if (status == THRONG_OK)
        status = read_surface(request, &sections, loaded, error);
    else if (status == THRONG_ERROR_MEMORY)
        status = FAIL(error, status, "out of memory for a surface");
    else
        status = DAMAGED(error, "its parts do not fit its length");
    thg_sections_destroy(&sections, request->heap);
    return status;
}
