// A saved surface: its frame and its floors, from which all else is derived again. See docs/levels.md for the layout.
#include "base/error.h"
#include "base/serialize/envelope.h"
#include "nav/bake/bake.h"
#include "nav/tables.h"

static const file_format format = {"THRONGSF", 1, "saved surface"};
enum { LEAST_TILE_BYTES = 12 + 2 * TILE_SIDE + TILE_COLUMNS };

#define DAMAGED(error, what) FAIL(error, THRONG_ERROR_FILE, "the saved surface is damaged: %s", what)

static void stream_frame(byte_stream *stream, surface_frame *frame)
{
    STREAM(stream, frame->origin_x);
    STREAM(stream, frame->origin_z);
    void *words[] = {&frame->cell_size,
                     &frame->columns,
                     &frame->rows,
                     &frame->clearance_radius,
                     &frame->wall_clearance_strength,
                     &frame->wall_clearance_distance,
                     &frame->step_height,
                     &frame->storey_height,
                     &frame->is_tile_grid,
                     &frame->version,
                     &frame->headroom,
                     &frame->min_normal_y,
                     &frame->walkable_mask,
                     &frame->unwalkable_mask,
                     &frame->has_endless_floor,
                     &frame->min_y,
                     &frame->max_y,
                     &frame->max_drop,
                     &frame->can_grow};
    for (int i = 0; i < COUNT_OF(words); i++) stream_value(stream, words[i], sizeof(uint32_t));
}

static void stream_floor(byte_stream *stream, floor_cell *floor)
{
    STREAM(stream, floor->height);
    STREAM(stream, floor->slope_x);
    STREAM(stream, floor->slope_z);
    STREAM(stream, floor->cost);
    for (int side = 0; side < SIDES; side++) STREAM(stream, floor->neighbour_floor[side]);
}

static void stream_stop(byte_stream *stream, wall_hit *stop)
{
    void *words[] = {&stop->key, &stop->distance, &stop->normal.x, &stop->normal.z, &stop->ahead, &stop->behind};
    for (int i = 0; i < COUNT_OF(words); i++) stream_value(stream, words[i], sizeof(uint32_t));
}

static void write_tile(byte_stream *stream, const floor_tile *tile)
{
    stream_number(stream, (uint32_t)tile->wall_hit_count, 4);
    for (int32_t row = 0; row < TILE_SIDE; row++) stream_number(stream, tile->covered[row], 2);
    for (int32_t column = 0; column < TILE_COLUMNS; column++)
        stream_number(stream, (uint32_t)(tile->first_floor[column + 1] - tile->first_floor[column]), 1);
    for (int32_t i = 0; i < floor_count(tile); i++) {
        floor_cell floor = tile_floors(tile)[i];
        stream_floor(stream, &floor);
    }
    for (int32_t i = 0; i < tile->wall_hit_count; i++) {
        wall_hit stop = tile_wall_hits(tile)[i];
        stream_stop(stream, &stop);
    }
}

static void write_surface(byte_stream *stream, const surface *surface)
{
    thg_envelope_begin(stream, &format);
    surface_frame frame = surface->frame;
    stream_frame(stream, &frame);
    stream_number(stream, (uint32_t)surface->tile_count, 4);
    for (int32_t i = 0; i < surface->tile_count; i++)
        stream_number(stream, (uint64_t)surface->tiles[i].z << 32 | (uint32_t)surface->tiles[i].x, 8);
    for (int32_t i = 0; i < surface->tile_count; i++) write_tile(stream, surface->floors[i]);
    thg_envelope_finish(stream);
}

throng_status throng_surface_save(const throng_surface *surface, void *bytes, size_t capacity, size_t *size,
                                  throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, size);
    byte_stream counter = {0};
    write_surface(&counter, surface);
    *size = counter.position;
    if (!bytes) return THRONG_OK;
    if (capacity < *size)
        return FAIL(error, THRONG_ERROR_LIMIT, "capacity is %zu; the surface takes %zu bytes", capacity, *size);
    write_surface(&(byte_stream){.sink = bytes, .size = *size}, surface);
    return THRONG_OK;
}

static bool frame_is_sound(const surface_frame *frame)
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

static bool read_contents(byte_stream *stream, floor_tile *tile)
{
    floor_cell *floors = (floor_cell *)(tile + 1);
    for (int32_t column = 0; column < TILE_COLUMNS; column++)
        for (int32_t i = tile->first_floor[column]; i < tile->first_floor[column + 1]; i++) {
            stream_floor(stream, &floors[i]);
            floors[i].column = (uint8_t)column;
            if (!in_range(floors[i].height, -2 * THRONG_MAX_COORDINATE, 2 * THRONG_MAX_COORDINATE) || !floors[i].cost)
                return false;
        }
    wall_hit *stops = (wall_hit *)tile_wall_hits(tile);
    for (wall_hit *stop = stops; stop < stops + tile->wall_hit_count; stop++) {
        stream_stop(stream, stop);
        if (!in_range(stop->distance, 0, 1) || !in_range(vec2_length(stop->normal), 0, 1.01) ||
            !in_range(stop->ahead, 0, 2) || !in_range(stop->behind, 0, 2))
            return false;
    }
    return !stream->overran;
}

static throng_status read_tile(byte_stream *stream, heap *heap, floor_tile **read, throng_error *error)
{
    floor_tile head = {0};
    STREAM(stream, head.wall_hit_count);
    for (int32_t row = 0; row < TILE_SIDE; row++) STREAM(stream, head.covered[row]);
    for (int32_t column = 0; column < TILE_COLUMNS; column++) {
        uint64_t floors = stream_number(stream, 0, 1);
        if (floors > MAX_FLOORS) return DAMAGED(error, "a column has too many floors");
        head.first_floor[column + 1] = (uint16_t)(head.first_floor[column] + floors);
    }
    if (head.wall_hit_count < 0 || head.wall_hit_count > floor_count(&head) * SIDES)
        return DAMAGED(error, "a tile has too many walls");
    size_t size = sizeof head + floors_size(&head) + (size_t)head.wall_hit_count * sizeof(wall_hit);
    floor_tile *tile = *read = thg_heap_allocate(heap, size, 1);
    if (!tile) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a surface");
    *tile = head;
    bool sound = read_contents(stream, tile);
    thg_block_finish(&tile->block, size);
    return sound ? THRONG_OK : DAMAGED(error, "a floor or a wall is out of range");
}

static bool read_keys(byte_stream *stream, const surface_frame *frame, uint64_t *keys, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        keys[i] = stream_number(stream, 0, 8);
        if ((i && keys[i] <= keys[i - 1]) || (keys[i] >> 32) * TILE_SIDE >= (uint64_t)frame->rows ||
            (keys[i] & UINT32_MAX) * TILE_SIDE >= (uint64_t)frame->columns)
            return false;
    }
    return true;
}

static throng_status open_saved(const bake_request *request, byte_stream *stream, surface **opened, throng_error *error)
{
    surface_frame frame = {0};
    stream_frame(stream, &frame);
    uint64_t count = stream_number(stream, 0, 4);
    if (!frame_is_sound(&frame) || count > stream->size / LEAST_TILE_BYTES || count > INT32_MAX)
        return DAMAGED(error, "its grid is out of range");
    // Versions must rise, also across a load.
    if (frame.version <= request->colliders->bake_count) frame.version = request->colliders->bake_count + 1;
    uint64_t *keys = thg_heap_allocate(request->heap, (size_t)count, sizeof *keys);
    if (!keys) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface");
    throng_status status =
        read_keys(stream, &frame, keys, (int32_t)count)
            ? thg_surface_create(request->heap, request->standalone, &frame, keys, (int32_t)count, opened, error)
            : DAMAGED(error, "its tiles are out of order");
    thg_heap_free(request->heap, keys);
    return status;
}

throng_status thg_load_surface(const bake_request *request, const void *bytes, size_t size, surface **loaded,
                               throng_error *error)
{
    REQUIRE(error, bytes);
    byte_stream stream = {bytes, .size = size};
    surface *surface;
    TRY(thg_envelope_open(&stream, &format, error));
    TRY(open_saved(request, &stream, &surface, error));
    throng_status status = THRONG_OK;
    for (int32_t i = 0; status == THRONG_OK && i < surface->tile_count; i++)
        status = read_tile(&stream, surface->heap, &surface->floors[i], error);
    if (status == THRONG_OK)
        status = thg_build_surface_from_floors(surface, (bake_context){.scheduler = request->scheduler}, NULL, error);
    if (status == THRONG_OK)
        *loaded = surface;
    else
        thg_surface_destroy(surface);
    return status;
}
