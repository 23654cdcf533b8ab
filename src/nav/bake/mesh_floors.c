// Builds a tile's floors from its scan: picks the hits in each column that a body can stand on, connects them to those
// of adjacent columns, and records where the wall is on each closed side.
#include "nav/bake/tile_scan.h"

// Hits that are closer together than this many metres form one cluster, which gives at most one floor.
#define CLUSTER_GAP 0.02f

// The floors of a window's columns, from the bottom up.
typedef struct window_floors {
    const column_hit **floors;
    int32_t first[WINDOW_CELLS + 1];
} window_floors;

// The first hit from this one upward that is not a near miss, or null.
static const column_hit *next_true_hit(const column_hit *from)
{
    while (from && from->miss > 0) from = from->above;
    return from;
}

// The closest near miss in a column that is within a step of a height, or null.
static const column_hit *closest_near_miss(const column_hit *column, float height, float step_height)
{
    const column_hit *best = NULL;
    for (; column; column = column->above)
        if (column->miss > 0 && fabsf(column->height - height) <= step_height && (!best || column->miss < best->miss))
            best = column;
    return best;
}

// Moves `*next` past the cluster of hits that begins there. Returns the cluster's walkable hit, or null if it has none,
// is forbidden, lacks headroom or is inside a solid.
static const column_hit *take_cluster(const column_hit *column, const column_hit **next, const surface_frame *frame)
{
    const column_hit *ground = NULL, *at = *next;
    bool forbidden = false, has_riser = false;
    float top = at->height;
    for (; at && at->height <= top + CLUSTER_GAP; at = next_true_hit(at->above)) {
        top = at->height;
        if (at->kind == FACET_WALKABLE && (!ground || at->cost >= ground->cost)) ground = at;
        forbidden |= at->kind == FACET_FORBIDDEN;
        has_riser |= at->kind == FACET_RISER;
    }
    *next = at;
    if (forbidden || (at && (at->height - top < frame->headroom - 1e-3f || at->leaves_solid))) return NULL;
    return !ground && has_riser ? closest_near_miss(column, top, frame->step_height) : ground;
}

// Whether a near miss stands for ground that has only a crack here.
static bool bridges_crack(const column_hit *column, const column_hit *miss, float headroom)
{
    if (miss->miss == 0 || miss->miss > CRACK_REACH) return false;
    for (const column_hit *other = next_true_hit(column); other; other = next_true_hit(other->above))
        if (fabsf(other->height - miss->height) < headroom) return false;
    return true;
}

// Appends a floor, unless it is null, out of bounds or on the storey of the last, or the column is full. Returns the
// new count.
static int32_t add_floor(const column_hit **floors, int32_t count, const column_hit *ground, const surface_frame *frame)
{
    if (!ground || count == MAX_FLOORS || ground->height < frame->min_y || ground->height > frame->max_y) return count;
    if (count && ground->height - floors[count - 1]->height <= frame->storey_height) return count;
    floors[count] = ground;
    return count + 1;
}

// Lists the floors of one column from the bottom up, and returns how many.
static int32_t find_floors(const column_hit *column, const surface_frame *frame, const column_hit **floors)
{
    int32_t count = 0;
    for (const column_hit *at = column, *next_cluster = next_true_hit(column); at; at = at->above)
        if (at == next_cluster)
            count = add_floor(floors, count, take_cluster(column, &next_cluster, frame), frame);
        else if (bridges_crack(column, at, frame->headroom))
            count = add_floor(floors, count, at, frame);
    return count;
}

// The metres by which a floor rises from its centre to the next centre on one side.
static float rise_toward(const column_hit *floor, int32_t side, const surface_frame *frame)
{
    return vec2_dot((vec2){floor->slope_x, floor->slope_z}, side_vector(side)) * frame->cell_size;
}

// The number of the floor that a side leads to, or SIDE_WALL. Both ends of a connection reach the same answer.
FORCE_INLINE uint8_t find_neighbour_floor(const tile_scan *scan, const window_floors *all, const surface_frame *frame,
                                          int32_t at, const column_hit *floor, int32_t side)
{
    int32_t next = at + side_z(side) * WINDOW_SIDE + side_x(side), best = -1;
    float smallest_step = frame->step_height + 1e-3f;
    for (int32_t i = all->first[next]; i < all->first[next + 1]; i++) {
        const column_hit *other = all->floors[i];
        float rise = other->height - floor->height;
        // On a bumpy slope, neither the heights nor the slopes alone tell a step.
        float step = min_float(fabsf(rise),
                               fabsf(rise - (rise_toward(floor, side, frame) + rise_toward(other, side, frame)) / 2));
        if (step >= smallest_step || fabsf(rise) > frame->storey_height) continue;
        smallest_step = step;
        best = i;
    }
    if (best < 0) return SIDE_WALL;
    float lower = min_float(floor->height, all->floors[best]->height),
          higher = max_float(floor->height, all->floors[best]->height);
    float low = max_float(lower + frame->step_height, higher + frame->step_height / 2) + 1e-3f;
    float high = max_float((lower + higher) / 2 + frame->headroom - 2e-3f, low);
    int32_t axis = side % 2, x = window_x(at), z = window_z(at);
    float from = (float)(axis ? z : x) + (side < 2 ? 0.5f : -0.5f);
    for (const slice_piece *piece = scan_gap(scan, x, z, side); piece; piece = piece->next)
        if (piece_may_obstruct(piece, low, high) && thg_piece_obstructs(piece, from, low, high, frame->step_height))
            return SIDE_WALL;
    return (uint8_t)(best - all->first[next]);
}

static bool is_in_frame(const surface_frame *frame, const tile *tile, int32_t x, int32_t z)
{
    return (uint32_t)(tile->x * TILE_SIDE + x) < (uint32_t)frame->columns &&
           (uint32_t)(tile->z * TILE_SIDE + z) < (uint32_t)frame->rows;
}

static int8_t to_slope_steps(float slope)
{
    return (int8_t)((int32_t)(clamp_float(slope * SLOPE_STEPS, -127, 127) + 128.5f) - 128);
}

// Finds the floors of every column of the window. This and the two functions below return false when the arena is too
// small.
static bool list_floors(const tile_scan *scan, const surface_frame *frame, arena *scratch, window_floors *all)
{
    all->floors = arena_top(scratch);
    int32_t count = 0, capacity = thg_arena_capacity_left(scratch, sizeof(column_hit *));
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        if (count + MAX_FLOORS > capacity) return false;
        all->first[at] = count;
        count += find_floors(scan->columns[at], frame, all->floors + count);
    }
    all->first[WINDOW_CELLS] = count;
    thg_arena_commit(scratch, (size_t)count, sizeof(column_hit *));
    return true;
}

static bool write_floors(const tile_scan *scan, const window_floors *all, const surface_frame *frame,
                         const tile *own_tile, floor_tile *tile, arena *scratch)
{
    if (thg_arena_capacity_left(scratch, sizeof(floor_cell)) <= all->first[WINDOW_CELLS]) return false;
    floor_cell *floors = arena_top(scratch);
    uint16_t count = 0;
    for (int32_t column = 0; column < TILE_COLUMNS; column++) {
        int32_t x = column % TILE_SIDE, z = column / TILE_SIDE, at = window_index(x, z);
        bool in_frame = is_in_frame(frame, own_tile, x, z);
        if (in_frame && (next_true_hit(scan->columns[at]) || all->first[at] < all->first[at + 1]))
            tile->covered[z] |= (uint16_t)(1 << x);
        for (int32_t i = all->first[at]; in_frame && i < all->first[at + 1]; i++) {
            const column_hit *ground = all->floors[i];
            floor_cell *floor = &floors[count++];
            *floor = (floor_cell){ground->height,
                                  to_slope_steps(ground->slope_x),
                                  to_slope_steps(ground->slope_z),
                                  ground->cost,
                                  (uint8_t)column,
                                  {0}};
            for (int32_t side = 0; side < SIDES; side++) {
                uint8_t neighbour = find_neighbour_floor(scan, all, frame, at, ground, side);
                bool leaves =
                    neighbour != SIDE_WALL && !is_in_frame(frame, own_tile, x + side_x(side), z + side_z(side));
                floor->neighbour_floor[side] = leaves ? SIDE_OUT_OF_BOUNDS : neighbour;
            }
        }
        tile->first_floor[column + 1] = count;
    }
    thg_arena_commit(scratch, count, sizeof *floors);
    return true;
}

static bool write_wall_hits(const tile_scan *scan, const surface_frame *frame, floor_tile *tile, arena *scratch)
{
    wall_hit *hits = arena_top(scratch);
    int32_t capacity = thg_arena_capacity_left(scratch, sizeof *hits) - 1;
    for (int32_t key = 0; key < floor_count(tile) * SIDES; key++) {
        const floor_cell *floor = &tile_floors(tile)[key / SIDES];
        int32_t side = key % SIDES;
        if (floor->neighbour_floor[side] != SIDE_WALL) continue;
        if (tile->wall_hit_count >= capacity) return false;
        float rise =
            vec2_dot((vec2){floor->slope_x, floor->slope_z}, side_vector(side)) * frame->cell_size / SLOPE_STEPS;
        hits[tile->wall_hit_count] = thg_find_wall_hit(scan, frame, floor->column % TILE_SIDE,
                                                       floor->column / TILE_SIDE, side, floor->height, rise);
        hits[tile->wall_hit_count++].key = key;
    }
    thg_arena_commit(scratch, (size_t)tile->wall_hit_count, sizeof *hits);
    return true;
}

shared_block *thg_build_mesh_floors(int32_t item, arena *scratch, const void *context)
{
    const floor_source *source = context;
    const surface_frame *frame = &source->surface->frame;
    const tile *own_tile = &source->surface->tiles[item];
    tile_scan scan;
    window_floors all;
    if (!thg_scan_tile(source, own_tile, scratch, &scan) || !list_floors(&scan, frame, scratch, &all)) return NULL;
    floor_tile *tile = thg_arena_allocate(scratch, 1, sizeof *tile);
    if (!tile || !write_floors(&scan, &all, frame, own_tile, tile, scratch) ||
        !write_wall_hits(&scan, frame, tile, scratch))
        return NULL;
    return arena_finish_block(scratch, &tile->block);
}
