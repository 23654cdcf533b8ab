// The decoder of format 1 of saved surfaces, which rewrites the old bytes as sections. It uses none of today's structs
// or limits, and nothing here may ever change.
//
// Format 1 is the frame, the number of tiles in 4 bytes, and each tile's position; and then for each tile in turn its
// header, its floors and its wall hits.
#include "base/serialize/frozen_record.h"
#include "nav/bake/surface_file.h"

static const record_field frame_fields[] = {
    F64_AT(0, "origin_x"),
    F64_AT(8, "origin_z"),
    F32_AT(16, "cell_size"),
    I32_AT(20, "columns"),
    I32_AT(24, "rows"),
    F32_AT(28, "clearance_radius"),
    F32_AT(32, "wall_clearance_strength"),
    F32_AT(36, "wall_clearance_distance"),
    F32_AT(40, "step_height"),
    F32_AT(44, "storey_height"),
    I32_AT(48, "is_tile_grid"),
    U32_AT(52, "version"),
    F32_AT(56, "headroom"),
    F32_AT(60, "min_normal_y"),
    U32_AT(64, "walkable_mask"),
    U32_AT(68, "unwalkable_mask"),
    I32_AT(72, "has_endless_floor"),
    F32_AT(76, "min_y"),
    F32_AT(80, "max_y"),
    F32_AT(84, "max_drop"),
    I32_AT(88, "can_grow"),
};
static const record_type old_frame = FROZEN_TYPE(92, frame_fields);

static const record_field position_fields[] = {U32_AT(0, "x"), U32_AT(4, "z")};
static const record_type old_position = FROZEN_TYPE(8, position_fields);

enum { FLOOR_COUNTS_AT = 32, COLUMNS_IN_A_TILE = 14 * 14 };
static const record_field header_fields[] = {
    I32_AT(0, "wall_hit_count"),
    ARRAY_AT(4, "covered", U16, 28),
    ARRAY_AT(FLOOR_COUNTS_AT, "floor_counts", U8, COLUMNS_IN_A_TILE),
};
static const record_type old_header = FROZEN_TYPE(228, header_fields);

static const record_field floor_fields[] = {
    F32_AT(0, "height"),        ARRAY_AT(4, "slope_x", I8, 1),         ARRAY_AT(5, "slope_z", I8, 1),
    ARRAY_AT(6, "cost", U8, 1), ARRAY_AT(7, "neighbour_floor", U8, 4),
};
static const record_type old_floor = FROZEN_TYPE(11, floor_fields);

static const record_field wall_hit_fields[] = {
    I32_AT(0, "key"),       F32_AT(4, "distance"), F32_AT(8, "normal.x"),
    F32_AT(12, "normal.z"), F32_AT(16, "ahead"),   F32_AT(20, "behind"),
};
static const record_type old_wall_hit = FROZEN_TYPE(24, wall_hit_fields);

// The parts of a tile, in their order.
enum { HEADER, FLOORS, WALL_HITS, PART_COUNT };
static const record_type *const part_types[PART_COUNT] = {&old_header, &old_floor, &old_wall_hit};
static const char *const part_sections[PART_COUNT] = {"tiles", "floors", "wall_hits"};

// Copies one part of each tile, which leaves the records of that part side by side. Returns false when a tile is cut
// off.
static bool gather_part(byte_stream tiles, size_t tile_count, int part, byte_stream *gathered)
{
    for (size_t tile = 0; tile < tile_count; tile++) {
        if (stream_left(&tiles) < old_header.size) return false;
        byte_stream header = tiles;
        size_t counts[PART_COUNT] = {[HEADER] = 1, [WALL_HITS] = (size_t)stream_number(&header, 0, 4)};
        for (size_t column = 0; column < COLUMNS_IN_A_TILE; column++)
            counts[FLOORS] += tiles.source[tiles.position + FLOOR_COUNTS_AT + column];
        for (int each = 0; each < PART_COUNT; each++) {
            const uint8_t *records = stream_skip_items(&tiles, counts[each], part_types[each]->size);
            if (tiles.overran) return false;
            if (each == part) stream_write(gathered, records, counts[each] * part_types[each]->size);
        }
    }
    return true;
}

bool thg_decode_surface_format_1(byte_stream contents, byte_stream *sections)
{
    const uint8_t *frame = stream_skip(&contents, old_frame.size);
    size_t tile_count = (size_t)stream_number(&contents, 0, 4);
    const uint8_t *positions = stream_skip_items(&contents, tile_count, old_position.size);
    if (contents.overran) return false;
    thg_section_write(sections, "frame", &old_frame, frame, 1);
    thg_section_write(sections, "tiles", &old_position, positions, tile_count);
    for (int part = 0; part < PART_COUNT; part++) {
        byte_stream counter = {0};
        if (!gather_part(contents, tile_count, part, &counter)) return false;
        thg_section_begin(sections, part_sections[part], part_types[part], counter.position / part_types[part]->size);
        gather_part(contents, tile_count, part, sections);
    }
    return true;
}
