#include "nav/crossings.h"

#include "base/sort.h"
#include "nav/walls.h"

// In cells: an end takes in at least the cell that it is in, and reaches no further than this.
#define LEAST_REACH 0.75f
#define MOST_REACH 12.0f

static bool add_pads(crossings *table, heap *heap, const surface *surface, place end, float radius, pad_range *added)
{
    float reach = clamp_float(radius * surface->cells_per_metre, LEAST_REACH, MOST_REACH);
    int32_t side = 2 * ((int32_t)reach + 1) + 1;
    if (!LIST_RESERVE(&table->pads, heap, side * side)) return false;
    spot centre = surface_spot(surface, end.x, end.z);
    added->begin = table->pads.count;
    for (int32_t i = 0; i < side * side; i++) {
        int32_t x = i % side - side / 2, z = i / side - side / 2;
        cell_id cell = surface_locate(surface, spot_moved(centre, (vec2){(float)x, (float)z}), end.y);
        if (cell == NO_CELL) continue;
        float offset = vec2_length(spot_offset(centre, cell_spot(surface, cell)));
        if (offset > reach ||
            (!surface->frame.flat && fabsf(cell_height(surface, cell) - end.y) > surface->frame.storey))
            continue;
        if (surface_line_is_clear(surface, (line_query){cell_centre(surface, cell), end, .forgiving = true}))
            table->pads.items[table->pads.count++] = (pad){cell, offset};
    }
    added->end = table->pads.count;
    return true;
}

static bool index_end(crossings *table, heap *heap, pad_range pads, bool ending)
{
    uint64_t **items = ending ? &table->exits.items : &table->entries.items;
    int32_t *count = ending ? &table->exits.count : &table->entries.count, first = *count;
    // With room for the sort.
    if (!heap_grow(heap, items, ending ? &table->exits.capacity : &table->entries.capacity,
                   2 * (first + pads.end - pads.begin), sizeof **items))
        return false;
    for (int32_t i = pads.begin; i < pads.end; i++) {
        uint64_t key = (uint64_t)cell_sheet(table->pads.items[i].cell) << 32 | (uint32_t)table->ways.count;
        int32_t same = first;
        while (same < *count && (*items)[same] != key) same++;
        if (same == *count) (*items)[(*count)++] = key;
    }
    return true;
}

static bool add_link(crossings *table, heap *heap, const surface *surface, const throng_link_def *def, uint32_t index)
{
    const place ends[] = {place_of(def->from), place_of(def->to)};
    pad_range pads[2];
    for (int end = 0; end < 2; end++)
        if (!add_pads(table, heap, surface, ends[end], def->radius, &pads[end])) return false;
    for (int back = 0; back < (def->both_ways ? 2 : 1); back++) {
        if (!LIST_RESERVE(&table->ways, heap, 1) || !index_end(table, heap, pads[back], false) ||
            !index_end(table, heap, pads[!back], true))
            return false;
        // Below one cell, a field would take it for the end of the route.
        table->ways.items[table->ways.count++] =
            (crossing){index,      back,       def->mask,  max_float(def->cost * surface->cells_per_metre, 1),
                       ends[back], pads[back], pads[!back]};
    }
    return true;
}

bool crossings_create(heap *heap, const surface *surface, const roster *links, crossings **created)
{
    *created = NULL;
    if (!links || !roster_count(links)) return true;
    crossings *table = heap_allocate(heap, 1, sizeof *table);
    if (!table) return false;
    table->references = 1;
    FOR_EACH_INDEX(index, links) {
        if (add_link(table, heap, surface, &((const level_link *)links->items)[index].def, index)) continue;
        crossings_release(heap, table);
        return false;
    }
    if (table->entries.count)
        sort_keys(table->entries.items, table->entries.count, table->entries.items + table->entries.count);
    if (table->exits.count) sort_keys(table->exits.items, table->exits.count, table->exits.items + table->exits.count);
    *created = table;
    return true;
}

void crossings_release(heap *heap, crossings *table)
{
    if (!table || --table->references) return;
    void *blocks[] = {table->ways.items, table->pads.items, table->entries.items, table->exits.items, table};
    for (int i = 0; i < COUNT_OF(blocks); i++) heap_free(heap, blocks[i]);
}

way_range crossings_in(const crossings *table, int32_t sheet, bool ending)
{
    const uint64_t *keys = !table ? NULL : ending ? table->exits.items : table->entries.items;
    if (!keys) return (way_range){0};
    int32_t count = ending ? table->exits.count : table->entries.count;
    return (way_range){keys + first_key_from(keys, count, (uint64_t)sheet << 32),
                       keys + first_key_from(keys, count, (uint64_t)(sheet + 1) << 32)};
}
