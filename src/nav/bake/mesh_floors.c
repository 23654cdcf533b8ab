// Builds a tile's floors from its scan: picks the hits in each column that a body can stand on, connects them to those
// of adjacent columns, and records where the wall is on each closed side.
#include "nav/bake/tile_scan.h"

// Hits that are closer together than this many metres form one cluster, which gives at most one floor.
#define CLUSTER_GAP 0.02f
// In cells: a ceiling that begins this near a wall is part of the wall.
#define WALL_MARGIN 0.01f
// Two edges face each other when the cosine of the angle between their normals is below this.
#define FACING_EDGE_COSINE (-0.3f)

// What lies across each side of a floor.
typedef struct floor_sides {
    uint8_t neighbour[SIDES];  // as in floor_cell
    float lowest_above[SIDES]; // for an open side: nothing over the way is lower than this height
} floor_sides;

// The floors of a window's columns, from the bottom up.
typedef struct window_floors {
    const column_hit **floors;
    floor_sides *sides;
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

// Whether a near miss stands for ground that has only a crack here. A crack has another edge that faces this one,
// and a ledge does not.
static bool bridges_crack(const column_hit *column, const column_hit *miss, const surface_frame *frame)
{
    if (miss->miss == 0 || miss->miss > CRACK_REACH) return false;
    for (const column_hit *other = next_true_hit(column); other; other = next_true_hit(other->above))
        if (fabsf(other->height - miss->height) < frame->headroom) return false;
    for (const column_hit *other = column; other; other = other->above)
        if (other->miss > 0 && fabsf(other->height - miss->height) <= frame->step_height &&
            vec2_dot(other->miss_direction, miss->miss_direction) < FACING_EDGE_COSINE)
            return true;
    return false;
}

// Appends a floor, unless it is null, out of bounds or on the storey of the last, or the column has
// more floors than a bake accepts. Returns the new count.
static int32_t add_floor(const column_hit **floors, int32_t count, const column_hit *ground, const surface_frame *frame)
{
    if (!ground || count > MAX_FLOORS || ground->height < frame->min_y || ground->height > frame->max_y) return count;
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
        else if (bridges_crack(column, at, frame))
            count = add_floor(floors, count, at, frame);
    return count;
}

// The index of the floor in the next column along an axis that is within a step of a floor, or -1.
FORCE_INLINE int32_t find_next_floor(const window_floors *all, const surface_frame *frame, int32_t next,
                                     const column_hit *floor, int32_t axis)
{
    int32_t best = -1;
    float smallest_step = frame->step_height + 1e-3f;
    for (int32_t i = all->first[next]; i < all->first[next + 1]; i++) {
        const column_hit *other = all->floors[i];
        float rise = other->height - floor->height;
        if (fabsf(rise) > frame->storey_height) continue;
        // On a bumpy slope, neither the heights nor the slopes alone tell a step.
        float slopes = axis ? floor->slope_z + other->slope_z : floor->slope_x + other->slope_x;
        float step = min_float(fabsf(rise), fabsf(rise - slopes * frame->cell_size / 2));
        if (step >= smallest_step) continue;
        smallest_step = step;
        best = i;
    }
    return best;
}

// Connects the floors of a column to those of the next along X (axis 0) or Z (axis 1), where nothing is in the way.
FORCE_INLINE void connect_columns(const tile_scan *scan, const window_floors *all, const surface_frame *frame,
                                  int32_t x, int32_t z, int32_t axis)
{
    int32_t at = window_index(x, z), next = at + (axis ? WINDOW_SIDE : 1);
    const slice_piece *gap = scan_gap(scan, x, z, axis);
    for (int32_t i = all->first[at]; i < all->first[at + 1]; i++) {
        int32_t other = find_next_floor(all, frame, next, all->floors[i], axis);
        if (other < 0) continue;
        float lower = min_float(all->floors[i]->height, all->floors[other]->height),
              higher = max_float(all->floors[i]->height, all->floors[other]->height);
        float low = max_float(lower + frame->step_height, higher + frame->step_height / 2) + 1e-3f;
        float high = max_float((lower + higher) / 2 + frame->headroom - 2e-3f, low), lowest = INFINITY;
        const slice_piece *piece = gap;
        for (; piece; piece = piece->next) lowest = min_float(lowest, piece->high >= low ? piece->low : INFINITY);
        for (piece = lowest <= high ? gap : NULL; piece; piece = piece->next)
            if (piece_may_obstruct(piece, low, high) &&
                thg_piece_obstructs(piece, (float)(axis ? z : x) + 0.5f, low, high, frame->step_height))
                break;
        if (piece) continue;
        all->sides[i].neighbour[axis] = (uint8_t)(other - all->first[next]);
        all->sides[other].neighbour[axis + 2] = (uint8_t)(i - all->first[at]);
        all->sides[i].lowest_above[axis] = all->sides[other].lowest_above[axis + 2] = lowest;
    }
}

// Finds what lies across each side of the tile's floors. Returns false when the arena is too small.
static bool connect_floors(const tile_scan *scan, window_floors *all, const surface_frame *frame, arena *scratch)
{
    all->sides = thg_arena_allocate(scratch, (size_t)all->first[WINDOW_CELLS], sizeof *all->sides);
    if (!all->sides) return false;
    for (int32_t i = 0; i < all->first[WINDOW_CELLS]; i++) memset(all->sides[i].neighbour, SIDE_WALL, SIDES);
    for (int32_t line = 0; line < TILE_SIDE; line++)
        for (int32_t along = -1; along < TILE_SIDE; along++) {
            connect_columns(scan, all, frame, along, line, 0);
            connect_columns(scan, all, frame, line, along, 1);
        }
    return true;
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
        if (count + MAX_FLOORS >= capacity) return false;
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
    bool is_at_bounds = !is_in_frame(frame, own_tile, -1, -1) || !is_in_frame(frame, own_tile, TILE_SIDE, TILE_SIDE);
    for (int32_t column = 0; column < TILE_COLUMNS; column++) {
        int32_t x = column % TILE_SIDE, z = column / TILE_SIDE, at = window_index(x, z);
        bool in_frame = is_in_frame(frame, own_tile, x, z);
        if (in_frame && (all->first[at] < all->first[at + 1] || next_true_hit(scan->columns[at])))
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
            memcpy(floor->neighbour_floor, all->sides[i].neighbour, SIDES);
            for (int32_t side = 0; is_at_bounds && side < SIDES; side++)
                if (floor->neighbour_floor[side] != SIDE_WALL &&
                    !is_in_frame(frame, own_tile, x + side_x(side), z + side_z(side)))
                    floor->neighbour_floor[side] = SIDE_OUT_OF_BOUNDS;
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
    for (int32_t key = 0, end = floor_count(tile) * SIDES; key < end; key++) {
        const floor_cell *floor = &tile_floors(tile)[(uint32_t)key / SIDES];
        int32_t side = (int32_t)((uint32_t)key % SIDES);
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

// The height of the first thing above a floor that is no part of its ground; infinite when there is none.
static float ceiling_over(const column_hit *floor, const surface_frame *frame)
{
    const column_hit *above = next_true_hit(floor->above);
    while (above && above->height < floor->height + frame->storey_height) above = next_true_hit(above->above);
    return above ? above->height : INFINITY;
}

// Appends the ceiling hits of one floor to those of its tile. `ray` has the floor's own members filled in, and `wall`
// is moved past the floor's wall hits.
static bool write_ceiling_hits(const tile_scan *scan, const window_floors *all, ceiling_ray ray,
                               const floor_sides *sides, const wall_hit **wall, floor_tile *tile, arena *scratch)
{
    const floor_cell *floor = &tile_floors(tile)[ray.key / SIDES];
    for (ray.side = 0; ray.side < SIDES; ray.side++, ray.key++) {
        int32_t neighbour = floor->neighbour_floor[ray.side];
        if (neighbour == SIDE_OUT_OF_BOUNDS) continue;
        if (neighbour == SIDE_WALL) {
            ray.length = (*wall)++->distance - WALL_MARGIN;
            ray.rise = 0;
        } else {
            if (sides->lowest_above[ray.side] == INFINITY) continue;
            int32_t next = window_index(ray.x + side_x(ray.side), ray.z + side_z(ray.side));
            ray.length = 1;
            ray.rise = all->floors[all->first[next] + neighbour]->height - ray.height;
            float room = sides->lowest_above[ray.side] + HEIGHT_SLACK - ray.height - max_float(ray.rise, 0);
            if (level_of_ceiling(room) >= ray.level) continue;
        }
        int32_t count = thg_find_ceiling_hits(scan, &ray, arena_top(scratch),
                                              thg_arena_capacity_left(scratch, sizeof(ceiling_hit)));
        if (count < 0) return false;
        if (count) thg_arena_commit(scratch, (size_t)count, sizeof(ceiling_hit));
        tile->ceiling_hit_count += count;
    }
    return true;
}

// `headrooms` is working memory, with a byte for each floor.
static bool write_ceilings(const tile_scan *scan, const window_floors *all, const surface_frame *frame,
                           uint8_t *headrooms, floor_tile *tile, arena *scratch)
{
    const wall_hit *wall = tile_wall_hits(tile);
    for (int32_t z = 0, column = 0; z < TILE_SIDE; z++)
        for (int32_t x = 0; x < TILE_SIDE; x++, column++)
            for (int32_t i = tile->first_floor[column], k = all->first[window_index(x, z)];
                 i < tile->first_floor[column + 1]; i++, k++) {
                ceiling_ray ray = {x,
                                   z,
                                   .key = i * SIDES,
                                   .height = all->floors[k]->height,
                                   .least_room = frame->headroom,
                                   .ceiling = ceiling_over(all->floors[k], frame)};
                headrooms[i] = ray.level =
                    ray.ceiling < INFINITY ? level_of_ceiling(ray.ceiling - ray.height) : OPEN_SKY;
                if (!write_ceiling_hits(scan, all, ray, &all->sides[k], &wall, tile, scratch)) return false;
                tile->has_ceilings |= ray.level != OPEN_SKY || tile->ceiling_hit_count;
            }
    if (!tile->has_ceilings) return true;
    uint8_t *kept = thg_arena_allocate(scratch, (size_t)floor_count(tile), 1);
    if (!kept) return false;
    memcpy(kept, headrooms, (size_t)floor_count(tile));
    collect_ceiling_levels(tile);
    return true;
}

shared_block *thg_build_mesh_floors(int32_t item, arena *scratch, const void *context)
{
    const floor_source *source = context;
    const surface_frame *frame = &source->surface->frame;
    const tile *own_tile = &source->surface->tiles[item];
    tile_scan scan;
    window_floors all;
    if (!thg_scan_tile(source, own_tile, scratch, &scan) || !list_floors(&scan, frame, scratch, &all) ||
        !connect_floors(&scan, &all, frame, scratch))
        return NULL;
    uint8_t *headrooms = thg_arena_allocate(scratch, (size_t)all.first[WINDOW_CELLS], 1);
    floor_tile *tile = thg_arena_allocate(scratch, 1, sizeof *tile);
    if (!headrooms || !tile || !write_floors(&scan, &all, frame, own_tile, tile, scratch) ||
        !write_wall_hits(&scan, frame, tile, scratch) ||
        (frame->records_ceilings && !write_ceilings(&scan, &all, frame, headrooms, tile, scratch)))
        return NULL;
    return arena_finish_block(scratch, &tile->block);
}
