// Lays out a formation's slots, and gives them to its members.
//
// Straight paths to the slots do not cross when the sum of their squared lengths is least. Slots are matched to members
// by halving both sets along the same axis again and again, which comes close to that in n log^2 n time. Swaps between
// pairs then remove what crossings are left.
#include "crowd/orders/formations.h"

#include "base/sort.h"
#include "crowd/storage/lifecycle.h"

// Two members swap only if that gains this many squared spacings, so that they do not swap back and forth.
#define LEAST_SWAP_GAIN 0.2f
// A final slot may be this many metres from where it would be, to be clear of a wall.
#define FITTING_DISTANCE 0.3f
// A final slot that cannot be seen from the centre may have a route this many times the straight line, plus the slack
// in metres.
#define MAX_ROUTE_STRETCH 1.25f
#define ROUTE_SLACK 1.0f
enum {
    COLUMN_WIDTH = 4,  // The most agents abreast in a column that chooses its own width.
    SWAP_WINDOW = 256, // A member is compared with this many on each side of it, in the order of their ranks.
    LAYOUT_SWAP_PASSES = 6,
    SPARE_SLOTS_TRIED = 24, // The places that are tried for each slot that does not fit.
};

static vec2 *stored_offsets(const formation_roster *roster)
{
    return roster->crowd->orders.offsets.items + roster->formation->first_offset;
}

// A key that sorts by a coordinate, and then by a member's number.
static uint64_t sort_key(float coordinate, uint32_t member)
{
    uint32_t bits = float_bits(coordinate);
    return (uint64_t)(bits >> 31 ? ~bits : bits | 0x80000000u) << 32 | member;
}

static formation_member *member_of_key(const formation_roster *roster, uint64_t key)
{
    return &roster->members[(uint32_t)key];
}

static uint64_t *sort_scratch(const formation_roster *roster) { return roster->keys + 2 * (size_t)roster->count; }

static int32_t count_melee(const formation_roster *roster)
{
    int32_t count = 0;
    for (int32_t i = 0; i < roster->count; i++) count += !roster->members[i].is_ranged;
    return count;
}

static int32_t ceiling_root(int32_t count)
{
    int32_t root = (int32_t)sqrtf((float)count);
    return root + (root * root < count);
}

// How many stand in a rank, unless too few are left.
static int32_t rank_width(const formation_roster *roster, int32_t rank, int32_t melee_count)
{
    const formation *formation = roster->formation;
    if (formation->shape == THRONG_FORMATION_WEDGE)
        return formation->columns ? min_int(rank + 1, formation->columns) : rank + 1;
    if (formation->columns) return formation->columns;
    if (formation->shape == THRONG_FORMATION_LINE) return rank == 0 && melee_count ? melee_count : roster->count;
    if (formation->shape == THRONG_FORMATION_COLUMN) return clamp_int(ceiling_root(roster->count) / 2, 1, COLUMN_WIDTH);
    return ceiling_root(roster->count);
}

// Lays out the offsets from `first` on in ranks, of which the first is at `z`. Each rank fills from its middle.
static void lay_out_ranks(const formation_roster *roster, int32_t first, float z)
{
    float spacing = roster->formation->spacing;
    int32_t melee_count = count_melee(roster);
    for (int32_t rank = 0; first < roster->count; rank++) {
        int32_t width = min_int(rank_width(roster, rank, melee_count), roster->count - first);
        for (int32_t i = 0; i < width; i++) {
            // The files are 0, -1, 1, -2 and so on, or 0.5, -0.5, 1.5 and so on in a rank of even width.
            int32_t half_files = width % 2 ? (i + 1) / 2 * 2 : i / 2 * 2 + 1;
            roster->members[first++].free_offset =
                (vec2){(float)(i % 2 ? -half_files : half_files) * spacing / 2, z - (float)rank * spacing};
        }
    }
}

// Fills the members' `free_offset`, and the formation's extents.
static void lay_out_offsets(const formation_roster *roster)
{
    formation *formation = roster->formation;
    int32_t stored = formation->has_offsets ? min_int(formation->offset_count, roster->count) : 0;
    float rear = stored ? INFINITY : formation->spacing;
    for (int32_t i = 0; i < stored; i++) {
        roster->members[i].free_offset = stored_offsets(roster)[i];
        rear = min_float(rear, stored_offsets(roster)[i].z);
    }
    // Agents that have joined a formation of stored offsets stand in ranks behind it.
    lay_out_ranks(roster, stored, rear - formation->spacing);
    double z_sum = 0;
    for (int32_t i = 0; i < roster->count; i++) z_sum += roster->members[i].free_offset.z;
    float middle = stored || formation->shape == THRONG_FORMATION_COLUMN ? 0 : (float)(z_sum / roster->count);
    formation->half_width = formation->front = formation->back = 0;
    for (int32_t i = 0; i < roster->count; i++) {
        vec2 *offset = &roster->members[i].free_offset;
        *offset = (vec2){clamp_float(offset->x, -MAX_FORMATION_OFFSET, MAX_FORMATION_OFFSET),
                         clamp_float(offset->z - middle, -MAX_FORMATION_OFFSET, MAX_FORMATION_OFFSET)};
        formation->half_width = max_float(formation->half_width, fabsf(offset->x));
        formation->front = max_float(formation->front, offset->z);
        formation->back = max_float(formation->back, -offset->z);
    }
}

void thg_measure_slots(const formation_roster *roster) { lay_out_offsets(roster); }

// Where a member stands, in the formation's axes.
static vec2 standing_offset(const formation_roster *roster, int32_t member)
{
    const formation_motion *motion = &roster->formation->motion;
    return to_heading_axes(motion->heading, world_pos_delta(motion->centre, body_place(member_body(roster, member))));
}

void thg_keep_shape(const formation_roster *roster, bool from_slots)
{
    formation *formation = roster->formation;
    for (int32_t i = 0; i < roster->count; i++) {
        vec2 offset = from_slots ? member_follower(roster, i)->offset : standing_offset(roster, i);
        roster->members[i].position = vec2_clamp_length(offset, MAX_FORMATION_OFFSET);
        roster->keys[i] = sort_key(-offset.z, (uint32_t)i);
    }
    // The rearmost come last, since the last offsets are left empty as members die.
    thg_sort_keys(roster->keys, roster->count, sort_scratch(roster));
    for (int32_t i = 0; i < formation->offset_count; i++) {
        vec2 behind = {0, -formation->spacing * (float)max_int(i + 1 - roster->count, 0)};
        vec2 offset = member_of_key(roster, roster->keys[min_int(i, roster->count - 1)])->position;
        stored_offsets(roster)[i] = vec2_clamp_length(vec2_add(offset, behind), MAX_FORMATION_OFFSET);
    }
    formation->has_offsets = true;
}

static float coordinate(vec2 v, bool is_x) { return is_x ? v.x : v.z; }

// Reorders two lists of keys, of members and of free offsets, so that those at the same place go together.
static void match_by_halves(const formation_roster *roster, uint64_t *members, uint64_t *offsets, int32_t count)
{
    if (count < 2) return;
    vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int32_t i = 0; i < count; i++) {
        vec2 offset = member_of_key(roster, offsets[i])->free_offset;
        low = (vec2){min_float(low.x, offset.x), min_float(low.z, offset.z)};
        high = (vec2){max_float(high.x, offset.x), max_float(high.z, offset.z)};
    }
    bool is_x = high.x - low.x > high.z - low.z;
    for (int32_t i = 0; i < count; i++) {
        members[i] = sort_key(coordinate(member_of_key(roster, members[i])->position, is_x), (uint32_t)members[i]);
        offsets[i] = sort_key(coordinate(member_of_key(roster, offsets[i])->free_offset, is_x), (uint32_t)offsets[i]);
    }
    thg_sort_keys(members, count, sort_scratch(roster));
    thg_sort_keys(offsets, count, sort_scratch(roster));
    // The cut goes between two ranks or files if it can, since within one the members' order means nothing.
    int32_t cut = count / 2;
    for (int32_t tried = 0; tried <= count / 2; tried++) {
        int32_t at = count / 2 + (tried % 2 ? tried / 2 + 1 : -tried / 2);
        if (at < 1 || at >= count || offsets[at] >> 32 == offsets[at - 1] >> 32) continue;
        cut = at;
        break;
    }
    match_by_halves(roster, members, offsets, cut);
    match_by_halves(roster, members + cut, offsets + cut, count - cut);
}

// Gives a member a slot, given where the member stands in the formation's axes.
static void take_slot(order_follower *follower, vec2 position, vec2 offset)
{
    follower->offset = offset;
    follower->to_slot = vec2_sub(offset, position);
    follower->flags &= ~(uint32_t)FOLLOWER_HAS_LOOKED;
}

// Where a member is in the formation's axes. One that is following the route counts as far back as it is along that.
static vec2 marching_offset(const formation_roster *roster, int32_t member)
{
    const order_follower *follower = member_follower(roster, member);
    if (!(follower->flags & FOLLOWER_HAS_SLOT) || roster->formation->phase != FORMATION_MARCHING)
        return standing_offset(roster, member);
    bool is_routed = (follower->flags & FOLLOWER_HAS_LOOKED) && !(follower->flags & FOLLOWER_GOES_STRAIGHT);
    return vec2_sub(follower->offset,
                    (vec2){follower->to_slot.x, is_routed ? follower->route_lag : follower->to_slot.z});
}

// Whether a member can walk straight to another's final slot. Straight distances mislead where a wall is between.
static bool can_walk_to_slot_of(const formation_roster *roster, int32_t member, int32_t owner)
{
    const throng_archetype_def *def = crowd_def_at(roster->crowd, roster->members[member].slot);
    world_pos slot = thg_slot_pose(roster->formation, member_follower(roster, owner)->offset).position;
    return thg_can_walk_straight(roster->step, roster->order, def, body_place(member_body(roster, member)), &slot);
}

// One pass of swaps between members whose `position` is set. Returns whether any have swapped.
static bool swap_pairs(const formation_roster *roster)
{
    // The offsets are copied beside the positions, so that the search reads nothing else.
    for (int32_t i = 0; i < roster->count; i++) {
        roster->members[i].free_offset = member_follower(roster, i)->offset;
        roster->keys[i] = sort_key(roster->members[i].free_offset.z, (uint32_t)i);
    }
    thg_sort_keys(roster->keys, roster->count, sort_scratch(roster));
    float spacing = roster->formation->spacing;
    bool any = false;
    for (int32_t i = 0; i < roster->count; i++) {
        int32_t own = (int32_t)(uint32_t)roster->keys[i], partner = -1;
        formation_member *first = &roster->members[own];
        if (vec2_length(vec2_sub(first->free_offset, first->position)) < spacing / 3) continue;
        float most_gain = LEAST_SWAP_GAIN * spacing * spacing;
        for (int32_t k = max_int(i - SWAP_WINDOW, 0); k < min_int(i + SWAP_WINDOW, roster->count); k++) {
            const formation_member *second = member_of_key(roster, roster->keys[k]);
            // |p - s|^2 + |q - t|^2 - |p - t|^2 - |q - s|^2 = 2 (p - q) . (t - s)
            float gain = 2 * vec2_dot(vec2_sub(first->position, second->position),
                                      vec2_sub(second->free_offset, first->free_offset));
            if (gain <= most_gain || second->is_ranged != first->is_ranged) continue;
            most_gain = gain;
            partner = (int32_t)(uint32_t)roster->keys[k];
        }
        if (partner < 0) continue;
        if (roster->formation->phase == FORMATION_DEPLOYING &&
            !(can_walk_to_slot_of(roster, own, partner) && can_walk_to_slot_of(roster, partner, own)))
            continue;
        formation_member *second = &roster->members[partner];
        order_follower *one = member_follower(roster, own), *other = member_follower(roster, partner), was = *one;
        take_slot(one, first->position, other->offset);
        take_slot(other, second->position, was.offset);
        one->slot_y = other->slot_y;
        other->slot_y = was.slot_y;
        put_follower_flag(one, FOLLOWER_HAS_NO_ROOM, other->flags & FOLLOWER_HAS_NO_ROOM);
        put_follower_flag(other, FOLLOWER_HAS_NO_ROOM, was.flags & FOLLOWER_HAS_NO_ROOM);
        first->free_offset = one->offset;
        second->free_offset = other->offset;
        any = true;
    }
    return any;
}

void thg_swap_slots(const formation_roster *roster)
{
    for (int32_t i = 0; i < roster->count; i++) roster->members[i].position = marching_offset(roster, i);
    swap_pairs(roster);
}

void thg_give_slots(const formation_roster *roster)
{
    formation *formation = roster->formation;
    uint64_t *members = roster->keys, *offsets = roster->keys + roster->count;
    lay_out_offsets(roster);
    // Melee members take the foremost offsets, except in a kept shape.
    bool has_classes = formation->shape != THRONG_FORMATION_KEEP;
    int32_t melee_count = has_classes ? count_melee(roster) : roster->count, next_melee = 0, next_ranged = melee_count;
    for (int32_t i = 0; i < roster->count; i++) {
        roster->members[i].position = marching_offset(roster, i);
        members[has_classes && roster->members[i].is_ranged ? next_ranged++ : next_melee++] = (uint32_t)i;
        offsets[i] = sort_key(-roster->members[i].free_offset.z, (uint32_t)i);
    }
    thg_sort_keys(offsets, roster->count, sort_scratch(roster));
    match_by_halves(roster, members, offsets, melee_count);
    match_by_halves(roster, members + melee_count, offsets + melee_count, roster->count - melee_count);
    for (int32_t i = 0; i < roster->count; i++) {
        order_follower *follower = member_follower(roster, (int32_t)(uint32_t)members[i]);
        take_slot(follower, member_of_key(roster, members[i])->position,
                  member_of_key(roster, offsets[i])->free_offset);
        follower->flags = (follower->flags | FOLLOWER_HAS_SLOT) & ~(uint32_t)FOLLOWER_HAS_NO_ROOM;
    }
    for (int pass = 0; pass < LAYOUT_SWAP_PASSES && swap_pairs(roster);) pass++;
    formation->member_count = roster->count;
}

// Gives a member a final slot at an offset, or close by it, if it can stand there and get there from the centre.
static bool fit_slot(const formation_roster *roster, int32_t member, vec2 offset)
{
    const formation_motion *motion = &roster->formation->motion;
    const crowd *crowd = roster->crowd;
    int32_t slot = roster->members[member].slot;
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    world_pos at = world_pos_moved(motion->centre, from_heading_axes(motion->heading, offset));
    if (!def->flying) {
        bool is_in_sight = thg_can_walk_straight(roster->step, roster->order, def, motion->centre, &at);
        if (!thg_find_standing_place(roster->step, crowd_shape_at(crowd, slot), &at, FITTING_DISTANCE)) return false;
        route_sample route = thg_sample_order_route(roster->step, roster->order, def, at);
        float longest = roster->formation->remaining + MAX_ROUTE_STRETCH * vec2_length(offset) + ROUTE_SLACK;
        // A column stands back along the way that it came, however that winds.
        if (roster->formation->shape == THRONG_FORMATION_COLUMN)
            longest = max_float(longest, MAX_ROUTE_STRETCH * roster->formation->back);
        if (!is_in_sight && (route.zone == ZONE_NO_FIELD || route.zone == ZONE_NO_ROUTE || route.distance > longest))
            return false;
    }
    order_follower *follower = member_follower(roster, member);
    follower->offset = to_heading_axes(motion->heading, world_pos_delta(motion->centre, at));
    follower->slot_y = at.y;
    return true;
}

// The places round a formation, on the lattice of its spacing, in rings from the nearest outward.
typedef struct spare_places {
    vec2 low, high; // The corners of the slots' bounding box.
    float spacing;
    int32_t ring, next; // The ring, from 1, and the place within it.
} spare_places;

static vec2 next_spare_place(spare_places *self)
{
    for (;; self->ring++, self->next = 0) {
        int32_t across = (int32_t)((self->high.x - self->low.x) / self->spacing + 0.99f) + 2 * self->ring,
                along = (int32_t)((self->high.z - self->low.z) / self->spacing + 0.99f) + 2 * self->ring;
        if (self->next >= 2 * (across + along)) continue;
        // The rear side comes first, then the two flanks in turn from the rear, and the front last.
        int32_t place = self->next++, flank = place - (across + 1), front = flank - 2 * (along - 1);
        int32_t file = flank < 0 ? place : front < 0 ? flank % 2 * across : front;
        int32_t rank = flank < 0 ? 0 : front < 0 ? 1 + flank / 2 : along;
        return vec2_add(self->low,
                        vec2_scale((vec2){(float)(file - self->ring), (float)(rank - self->ring)}, self->spacing));
    }
}

void thg_fit_slots(const formation_roster *roster)
{
    spare_places spare = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, roster->formation->spacing, 1, 0};
    int64_t tries = 0;
    for (int32_t i = 0; i < roster->count; i++) {
        order_follower *follower = member_follower(roster, i);
        bool fits = fit_slot(roster, i, follower->offset);
        put_follower_flag(follower, FOLLOWER_HAS_NO_ROOM, !fits);
        follower->flags &= ~(uint32_t)FOLLOWER_HAS_LOOKED;
        tries += fits ? 0 : SPARE_SLOTS_TRIED;
        if (!fits) continue;
        spare.low = (vec2){min_float(spare.low.x, follower->offset.x), min_float(spare.low.z, follower->offset.z)};
        spare.high = (vec2){max_float(spare.high.x, follower->offset.x), max_float(spare.high.z, follower->offset.z)};
    }
    if (spare.low.x > spare.high.x) spare.low = spare.high = (vec2){0, 0};
    for (int32_t i = 0; i < roster->count; i++) {
        order_follower *follower = member_follower(roster, i);
        for (; (follower->flags & FOLLOWER_HAS_NO_ROOM) && tries > 0; tries--) {
            vec2 offset = vec2_clamp_length(next_spare_place(&spare), MAX_FORMATION_OFFSET);
            put_follower_flag(follower, FOLLOWER_HAS_NO_ROOM, !fit_slot(roster, i, offset));
        }
    }
}
