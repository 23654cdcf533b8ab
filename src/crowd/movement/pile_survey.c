// Works out the shape of the piles from their columns: the links, the connected sets, and the height of the ramp.
#include "crowd/movement/piles.h"

#include "base/sort.h"

// A column that reaches the top of its wall has a ramp of its own for this many seconds after a queue last fed it.
#define FEEDING_TIME 3.0f
// Linked columns differ in the height of their feet by no more than this many times their spacing.
#define MAX_FOOT_RISE 2.0f
// A key holds a cell's row and column, and then the index of a column.
enum { INDEX_BITS = 22, CELL_BITS = 21 };
_Static_assert(THRONG_MAX_AGENTS <= 1 << INDEX_BITS, "each column has an agent, so its index fits in a key");

static uint64_t cell_of(const piles *piles, fixed coordinate)
{
    return (uint64_t)((to_metres(coordinate) + THRONG_MAX_COORDINATE) / piles->cell_size) + 1;
}

static uint64_t cell_key(uint64_t row, uint64_t column) { return (row << CELL_BITS | column) << INDEX_BITS; }

static void sort_into_cells(piles *piles)
{
    int32_t count = piles->cells.count = piles->columns.count;
    piles->cell_size = 0.1f;
    for (int32_t i = 0; i < count; i++)
        piles->cell_size = max_float(piles->cell_size, LINK_REACH * piles->columns.items[i].spacing);
    piles->low_x = piles->low_z = INT32_MAX;
    piles->high_x = piles->high_z = INT32_MIN;
    fixed reach = to_fixed(min_float(piles->cell_size, 1000));
    for (int32_t i = 0; i < count; i++) {
        world_pos foot = piles->columns.items[i].foot;
        piles->cells.items[i] = cell_key(cell_of(piles, foot.z), cell_of(piles, foot.x)) | (uint64_t)i;
        piles->low_x = min_int(piles->low_x, foot.x - reach);
        piles->high_x = max_int(piles->high_x, foot.x + reach);
        piles->low_z = min_int(piles->low_z, foot.z - reach);
        piles->high_z = max_int(piles->high_z, foot.z + reach);
    }
    if (count) thg_sort_keys(piles->cells.items, count, piles->cells.items + count);
}

int32_t thg_find_columns_near(const piles *piles, world_pos foot, float spacing, int32_t found[MAX_COLUMN_LINKS])
{
    if (foot.x < piles->low_x || foot.x > piles->high_x || foot.z < piles->low_z || foot.z > piles->high_z) return 0;
    const uint64_t *keys = piles->cells.items, x = cell_of(piles, foot.x), z = cell_of(piles, foot.z);
    float distances[MAX_COLUMN_LINKS];
    int32_t count = 0;
    for (uint64_t row = z - 1; row <= z + 1; row++)
        for (int32_t k = thg_lower_bound_key(keys, piles->cells.count, cell_key(row, x - 1));
             k < piles->cells.count && keys[k] < cell_key(row, x + 2); k++) {
            int32_t index = (int32_t)(keys[k] & ((1u << INDEX_BITS) - 1));
            const pile_column *other = &piles->columns.items[index];
            vec2 offset = world_pos_delta(foot, other->foot);
            float larger = max_float(spacing, other->spacing), squared = vec2_dot(offset, offset);
            if (squared > LINK_REACH * LINK_REACH * larger * larger ||
                fabsf(other->foot.y - foot.y) > MAX_FOOT_RISE * larger ||
                (count == MAX_COLUMN_LINKS && squared >= distances[count - 1]))
                continue;
            int32_t at = count < MAX_COLUMN_LINKS ? count++ : count - 1;
            for (; at && distances[at - 1] > squared; at--) {
                distances[at] = distances[at - 1];
                found[at] = found[at - 1];
            }
            distances[at] = squared;
            found[at] = index;
        }
    return count;
}

static void link_column(piles *piles, int32_t index)
{
    const pile_column *column = &piles->columns.items[index];
    column_survey *survey = &piles->surveys.items[index];
    int32_t near[MAX_COLUMN_LINKS], count = thg_find_columns_near(piles, column->foot, column->spacing, near);
    survey->link_count = 0;
    for (int32_t i = 0; i < count; i++)
        if (near[i] != index) survey->links[survey->link_count++] = near[i];
    survey->pile = NOBODY;
    survey->ramp_y = -INFINITY;
    survey->is_queued = false;
}

// Whether one column by a wall makes a better crest than another: it reaches the top, or is higher, or is older.
static bool is_better_crest(const piles *piles, int32_t one, int32_t other)
{
    if (other == NOBODY) return true;
    bool reaches = column_reaches_top(piles, one);
    if (reaches != column_reaches_top(piles, other)) return reaches;
    float rise = piles->surveys.items[one].top_y - piles->surveys.items[other].top_y;
    return reaches || rise == 0 ? one < other : rise > 0;
}

// Adds the pile of all the columns that can be reached from one.
static void gather_pile(piles *piles, int32_t first)
{
    column_survey *surveys = piles->surveys.items;
    int32_t *stack = piles->work.items, depth = 0, index = piles->groups.count++;
    pile_survey pile = {.crest = NOBODY, .fringe = INFINITY};
    surveys[stack[depth++] = first].pile = index;
    while (depth) {
        int32_t column = stack[--depth];
        if (column_has_wall(&piles->columns.items[column]) && is_better_crest(piles, column, pile.crest))
            pile.crest = column;
        for (int32_t i = 0; i < surveys[column].link_count; i++)
            if (surveys[surveys[column].links[i]].pile == NOBODY)
                surveys[stack[depth++] = surveys[column].links[i]].pile = index;
    }
    piles->groups.items[index] = pile;
}

// Spreads the ramp down the links from the crests, by Bellman and Ford's method with a queue.
static void spread_ramps(piles *piles)
{
    column_survey *surveys = piles->surveys.items;
    int32_t *ring = piles->work.items, count = piles->columns.count, head = 0, queued = 0;
    for (int32_t i = 0; i < count; i++) {
        if (piles->groups.items[surveys[i].pile].crest != i &&
            !(column_reaches_top(piles, i) && piles->columns.items[i].unfed_time < FEEDING_TIME))
            continue;
        surveys[i].ramp_y = surveys[i].top_y;
        surveys[ring[queued++] = i].is_queued = true;
    }
    for (; queued; queued--, head = (head + 1) % count) {
        column_survey *from = &surveys[ring[head]];
        world_pos foot = piles->columns.items[ring[head]].foot;
        from->is_queued = false;
        for (int32_t i = 0; i < from->link_count; i++) {
            column_survey *to = &surveys[from->links[i]];
            if (to->ramp_y >= from->ramp_y || to->pile != from->pile) continue;
            float height = from->ramp_y - RAMP_SLOPE * distance_to_column(piles, from->links[i], foot);
            if (height <= to->ramp_y) continue;
            to->ramp_y = height;
            if (!to->is_queued) ring[(head + queued++) % count] = from->links[i];
            to->is_queued = true;
        }
    }
}

bool thg_survey_piles(piles *piles, heap *heap)
{
    int32_t count = piles->columns.count;
    piles->cells.count = piles->groups.count = 0;
    if (!LIST_RESERVE(&piles->cells, heap, 2 * count) || !LIST_RESERVE(&piles->groups, heap, count) ||
        !LIST_RESERVE(&piles->work, heap, count))
        return false;
    sort_into_cells(piles);
    for (int32_t i = 0; i < count; i++) link_column(piles, i);
    for (int32_t i = 0; i < count; i++)
        if (piles->surveys.items[i].pile == NOBODY) gather_pile(piles, i);
    spread_ramps(piles);
    for (int32_t i = 0; i < count; i++) {
        const column_survey *survey = &piles->surveys.items[i];
        float *fringe = &piles->groups.items[survey->pile].fringe;
        *fringe = min_float(*fringe, survey->ramp_y - piles->columns.items[i].foot.y);
    }
    return true;
}
