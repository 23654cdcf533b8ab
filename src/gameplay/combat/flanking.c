// Finding room to fight. The bodies round an agent are drawn into bitmaps, whose cells are as wide as its radius, and a
// flood fill from the agent finds the nearest cell that is free and in reach of a hostile.
#include "gameplay/combat/flanking.h"

#include "crowd/grid/proximity_query.h"

// A cell is taken within this share of the radius sum from a body's centre. Bodies that close ranks leave that much.
#define TAKEN_SHARE 0.95f
enum { SIDE = 64, MIDDLE = SIDE / 2 };

// One bit for each cell: a row is along X, and the agent stands at the middle cell's centre.
typedef struct bitmap {
    uint64_t rows[SIDE];
} bitmap;

// The cells at which the agent's centre would overlap a hostile, overlap any body, and have a hostile in reach.
typedef struct ground_query {
    proximity_query query;
    const crowd *crowd;
    int32_t slot;
    float reach;
    bitmap hostile, taken, in_reach;
} ground_query;

// The first cell whose centre lies beyond a coordinate, from 0 to SIDE. The coordinate is in cells from the agent.
FORCE_INLINE int32_t cell_after(float coordinate) { return (int32_t)clamp_float(coordinate + MIDDLE + 1, 0, SIDE); }

// Sets the cells whose centres are within a disc. Its centre and radius are in cells, from the agent.
static void draw_disc(bitmap *map, vec2 centre, float radius)
{
    for (int32_t row = cell_after(centre.z - radius), end_row = cell_after(centre.z + radius); row < end_row; row++) {
        float across = (float)(row - MIDDLE) - centre.z, half = sqrtf(max_float(radius * radius - across * across, 0));
        int32_t first = cell_after(centre.x - half), count = cell_after(centre.x + half) - first;
        if (count > 0) map->rows[row] |= UINT64_MAX >> (SIDE - count) << first;
    }
}

static bool shares_height(const crowd *crowd, int32_t slot, int32_t other)
{
    float below = crowd->agents.now.bodies[slot].y - crowd->agents.now.bodies[other].y;
    return below < crowd_shape_at(crowd, other)->height && -below < crowd_shape_at(crowd, slot)->height;
}

static void draw_body(proximity_query *query, int32_t other)
{
    ground_query *self = (ground_query *)query;
    const body_shape *own = crowd_shape_at(self->crowd, self->slot), *shape = crowd_shape_at(self->crowd, other);
    if (other == self->slot || !shares_height(self->crowd, self->slot, other)) return;
    vec2 centre =
        vec2_scale(world_pos_delta(query->from, body_place(&self->crowd->agents.now.bodies[other])), 1 / own->radius);
    float touching = 1 + shape->radius / own->radius;
    bool is_hostile = shape->layer_bit & own->hostile_mask;
    if (is_hostile) draw_disc(&self->in_reach, centre, touching + self->reach / own->radius);
    if ((shape->layer_bit & own->collision_mask) && (own->layer_bit & shape->collision_mask))
        draw_disc(is_hostile ? &self->hostile : &self->taken, centre, TAKEN_SHARE * touching);
    const body *body = &self->crowd->agents.now.bodies[other];
    if (is_hostile || !(body->status & STATUS_FIGHTING)) return;
    const agent_extras *extras = &self->crowd->agents.extras[body->index];
    if (extras->flanking_time == 0) return;
    vec2 claimed = world_pos_delta(query->from, (world_pos){extras->hostile_position.x, extras->hostile_position.z, 0});
    draw_disc(&self->taken, vec2_scale(claimed, 1 / own->radius), TAKEN_SHARE * touching);
}

// Floods the cells that no hostile covers, from the middle. Returns whether it met one that is free and in reach, and
// gives the nearest of those that it met first, in cells from the agent.
static bool find_free_cell(const ground_query *ground, vec2 *cell)
{
    bitmap reached = {0};
    reached.rows[MIDDLE] = (uint64_t)1 << MIDDLE;
    for (int32_t ring = 1; ring < MIDDLE; ring++) {
        uint64_t before = 0;
        float least = INFINITY;
        for (int32_t row = MIDDLE - ring; row <= MIDDLE + ring; row++) {
            uint64_t own = reached.rows[row], column = before | own | (row + 1 < SIDE ? reached.rows[row + 1] : 0);
            before = own;
            reached.rows[row] |= (column | column << 1 | column >> 1) & ~ground->hostile.rows[row];
            uint64_t found =
                reached.rows[row] & ground->in_reach.rows[row] & ~ground->taken.rows[row] & ~ground->hostile.rows[row];
            for (int32_t x = 0; found; x++, found >>= 1) {
                vec2 offset = {(float)(x - MIDDLE), (float)(row - MIDDLE)};
                if (!(found & 1) || vec2_dot(offset, offset) >= least) continue;
                least = vec2_dot(offset, offset);
                *cell = offset;
            }
        }
        if (least < INFINITY) return true;
    }
    return false;
}

// The search for the hostile that is nearest to a point.
typedef struct nearest_query {
    proximity_query query;
    const crowd *crowd;
    int32_t slot, found;
    uint64_t least_key; // The distance, and then the index.
} nearest_query;

static void keep_nearest(proximity_query *query, int32_t other)
{
    nearest_query *self = (nearest_query *)query;
    const body *body = &self->crowd->agents.now.bodies[other];
    float distance = max_float(
        vec2_length(world_pos_delta(query->from, body_place(body))) - crowd_shape_at(self->crowd, other)->radius, 0);
    uint64_t key = (uint64_t)float_bits(distance) << 32 | body->index;
    if (key >= self->least_key || other == self->slot || !shares_height(self->crowd, self->slot, other)) return;
    self->least_key = key;
    self->found = other;
}

room_to_fight thg_find_room_to_fight(const crowd *crowd, int32_t slot, float reach)
{
    const body_shape *shape = crowd_shape_at(crowd, slot);
    world_pos at = body_place(&crowd->agents.now.bodies[slot]);
    // The query takes in every body that could touch a cell within FLANKING_RADII.
    ground_query ground = {
        {at, {0, 0}, (FLANKING_RADII + 1) * shape->radius + reach, UINT32_MAX, draw_body}, crowd, slot, .reach = reach};
    thg_crowd_query_proximity(crowd, &ground.query);
    vec2 cell = {0, 0};
    if (!find_free_cell(&ground, &cell) || vec2_length(cell) > FLANKING_RADII) return (room_to_fight){-1, {0, 0}};
    nearest_query nearest = {{world_pos_moved(at, vec2_scale(cell, shape->radius)),
                              {0, 0},
                              shape->radius + reach,
                              shape->hostile_mask,
                              keep_nearest},
                             crowd,
                             slot,
                             -1,
                             UINT64_MAX};
    thg_crowd_query_proximity(crowd, &nearest.query);
    if (nearest.found < 0) return (room_to_fight){-1, {0, 0}};
    return (room_to_fight){
        nearest.found,
        vec2_normalize(world_pos_delta(body_place(&crowd->agents.now.bodies[nearest.found]), nearest.query.from))};
}
