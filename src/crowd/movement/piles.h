// The piles that climbers build against walls. A pile is a set of columns of bodies, each begun by an agent where it
// stood. Columns that are near each other are linked, and climbers hop along the links, one to a column at a time.
//
//              crest                  Each column has a ramp height: that of a slope which falls away from the crest.
//            . o |#                   A climber braces itself on a column that is below the ramp, and so becomes part
//         .  o o |#                   of it. One that gets to the crest and cannot reach the top of the wall braces
//      .  o  o o |#  wall             there, which raises the whole ramp. Bodies that the ramp no longer needs get up,
//   .  o  o  o o |#                   and climb on. So a pile grows as a cone, widens while a queue feeds it, and
//  --------------+-                   shrinks to a cone again.
//
// The agents in a pile have STATUS_CLIMBING. They neither steer nor list neighbours nor probe the level, which is what
// makes a pile cheap. Only the columns are state: the links and the ramp are surveyed afresh for each update.
#ifndef THRONG_CROWD_MOVEMENT_PILES_H
#define THRONG_CROWD_MOVEMENT_PILES_H

#include "base/origin_shift.h"
#include "base/serialize/archive.h"
#include "base/slot_map.h"

// The metres that a ramp falls for each metre from its crest.
#define RAMP_SLOPE 0.7f
// Two columns are linked within this many times their spacing.
#define LINK_REACH 1.9f

// A wall that can be climbed from some spot. All zero for none.
typedef struct climbable_wall {
    vec2 way;       // A unit vector into the wall.
    float distance; // Metres from the spot to its face.
    float top_y;
    uint32_t layer_bit;
    throng_bool is_baked; // Whether routes know of it.
} climbable_wall;

// One column of a pile. It has no padding, and is hashed as bytes.
typedef struct pile_column {
    world_pos foot;
    float spacing;      // The least metres to another column.
    float roof_y;       // The height of what is over it.
    float unfed_time;   // Seconds since a climber came to it while a queue fed its pile.
    float stalled_time; // Seconds since anybody moved on its pile.
    climbable_wall wall;
} pile_column;

enum { MAX_COLUMN_LINKS = 12, NOBODY = -1 };

// What a survey finds out about a column.
typedef struct column_survey {
    float top_y;      // Where a climber stands on it.
    float ramp_y;     // How high the ramp is there; -INFINITY in a pile that has no wall.
    float reach;      // Metres above the top from which the body that is there can pull itself onto a wall.
    int32_t bodies;   // How many are braced in it.
    int32_t top_slot; // The slot of the highest of those, or NOBODY.
    int32_t climber;  // The slot of the agent that is on its top or on the way there, or NOBODY.
    int32_t member;   // The slot of any one of the agents that belong to it.
    int32_t pile;
    bool is_queued; // It is in the survey's work list.
    int32_t link_count, links[MAX_COLUMN_LINKS];
} column_survey;

// What a survey finds out about a set of linked columns.
typedef struct pile_survey {
    int32_t crest;        // The column by the wall that the ramp is built for, or NOBODY.
    float fringe;         // The least height of the ramp over the foot of any column.
    int32_t queue;        // How many agents on the ground beside it want to get on.
    bool is_moving;       // Whether anybody is moving on it.
    bool is_at_route_end; // Whether the field leads agents that are cut off to it.
} pile_survey;

typedef struct piles {
    LIST_OF(pile_column) columns;
    // The rest is scratch for one update.
    LIST_OF(column_survey) surveys; // By column.
    LIST_OF(pile_survey) groups;
    LIST_OF(uint64_t) cells;   // A key for each surveyed column, sorted by the cell that it is in.
    LIST_OF(uint64_t) members; // A key for each agent in a pile, sorted by column and then by height.
    LIST_OF(int32_t) work;
    float cell_size;
    fixed low_x, high_x, low_z, high_z; // The bounds of all that is within reach of a column.
} piles;

void thg_piles_destroy(piles *piles, heap *heap);
uint64_t thg_piles_hash(uint64_t hash, const piles *piles);
void thg_piles_archive(archive *self, piles *piles);
// Checks the columns that were read from a file.
bool thg_piles_validate(const piles *piles);
void thg_piles_shift_origin(piles *piles, origin_shift *shift);

// Links the columns, groups them into piles, and finds each pile's crest and ramp. The surveys must hold the columns'
// contents already. False when out of memory.
bool thg_survey_piles(piles *piles, heap *heap);

// Lists the surveyed columns that a column with this foot and spacing would be linked to, nearest first, and returns
// how many there are.
int32_t thg_find_columns_near(const piles *piles, world_pos foot, float spacing, int32_t found[MAX_COLUMN_LINKS]);

static inline bool column_has_wall(const pile_column *column) { return column->wall.layer_bit != 0; }

// Whether a column is high enough for the body on it to get onto its wall.
static inline bool column_reaches_top(const piles *piles, int32_t column)
{
    const column_survey *survey = &piles->surveys.items[column];
    return column_has_wall(&piles->columns.items[column]) &&
           piles->columns.items[column].wall.top_y <= survey->top_y + survey->reach;
}

static inline float distance_to_column(const piles *piles, int32_t column, world_pos from)
{
    return vec2_length(world_pos_delta(from, piles->columns.items[column].foot));
}

#endif
