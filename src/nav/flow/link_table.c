#include "nav/flow/link_table.h"

#include "base/sort.h"
#include "nav/query/walls.h"

// In cells: an end takes in at least the cell that it is in, and reaches no further than this.
#define LEAST_REACH 0.75f
#define MOST_REACH 12.0f

static bool add_pads(link_table *table, heap *heap, const surface *surface, world_pos end, float radius,
                     link_cell_range *added)
{
    float reach = clamp_float(radius * surface->cells_per_metre, LEAST_REACH, MOST_REACH);
    int32_t side = 2 * ((int32_t)reach + 1) + 1;
    if (!LIST_RESERVE(&table->cells, heap, side * side)) return false;
    grid_point centre = surface_grid_point(surface, end.x, end.z);
    added->begin = table->cells.count;
    for (int32_t i = 0; i < side * side; i++) {
        int32_t x = i % side - side / 2, z = i / side - side / 2;
        cell_id cell = surface_locate(surface, grid_point_moved(centre, (vec2){(float)x, (float)z}), end.y);
        if (cell == NO_CELL) continue;
        float offset = vec2_length(grid_point_offset(centre, thg_cell_grid_point(surface, cell)));
        if (offset > reach ||
            (!surface->frame.is_tile_grid && fabsf(cell_height(surface, cell) - end.y) > surface->frame.storey_height))
            continue;
        if (thg_surface_line_is_clear(surface,
                                      (line_query){cell_centre(surface, cell), end, .ignore_walls_at_ends = true}))
            table->cells.items[table->cells.count++] = (link_cell){cell, offset};
    }
    added->end = table->cells.count;
    return true;
}

static bool index_end(link_table *table, heap *heap, link_cell_range pads, bool ending)
{
    uint64_t **items = ending ? &table->exits.items : &table->entries.items;
    int32_t *count = ending ? &table->exits.count : &table->entries.count, first = *count;
    // With room for the sort.
    if (!thg_heap_grow(heap, items, ending ? &table->exits.capacity : &table->entries.capacity,
                       2 * (first + pads.end - pads.begin), sizeof **items))
        return false;
    for (int32_t i = pads.begin; i < pads.end; i++) {
        uint64_t key = (uint64_t)cell_layer_index(table->cells.items[i].cell) << 32 | (uint32_t)table->traversals.count;
        int32_t same = first;
        while (same < *count && (*items)[same] != key) same++;
        if (same == *count) (*items)[(*count)++] = key;
    }
    return true;
}

static bool add_link(link_table *table, heap *heap, const surface *surface, const throng_link_def *def, uint32_t index)
{
    const world_pos ends[] = {world_pos_from_vec3(def->from), world_pos_from_vec3(def->to)};
    link_cell_range pads[2];
    for (int end = 0; end < 2; end++)
        if (!add_pads(table, heap, surface, ends[end], def->radius, &pads[end])) return false;
    for (int back = 0; back < (def->both_ways ? 2 : 1); back++) {
        if (!LIST_RESERVE(&table->traversals, heap, 1) || !index_end(table, heap, pads[back], false) ||
            !index_end(table, heap, pads[!back], true))
            return false;
        // Below one cell, a field would take it for the end of the route.
        table->traversals.items[table->traversals.count++] =
            (crossing){index,      back,       def->mask,  max_float(def->cost * surface->cells_per_metre, 1),
                       ends[back], pads[back], pads[!back]};
    }
    return true;
}

bool thg_link_table_create(heap *heap, const surface *surface, const slot_map *links, link_table **created)
{
    *created = NULL;
    if (!links || !slot_map_count(links)) return true;
    link_table *table = thg_heap_allocate(heap, 1, sizeof *table);
    if (!table) return false;
    table->references = 1;
    FOR_EACH_INDEX(index, links) {
        if (add_link(table, heap, surface, &((const nav_link *)links->items)[index].def, index)) continue;
        thg_link_table_release(heap, table);
        return false;
    }
    if (table->entries.count)
        thg_sort_keys(table->entries.items, table->entries.count, table->entries.items + table->entries.count);
    if (table->exits.count)
        thg_sort_keys(table->exits.items, table->exits.count, table->exits.items + table->exits.count);
    *created = table;
    return true;
}

void thg_link_table_release(heap *heap, link_table *table)
{
    if (!table || --table->references) return;
    void *blocks[] = {table->traversals.items, table->cells.items, table->entries.items, table->exits.items, table};
    for (int i = 0; i < COUNT_OF(blocks); i++) thg_heap_free(heap, blocks[i]);
}

traversal_range thg_link_traversals_in_layer(const link_table *table, int32_t sheet, bool ending)
{
    const uint64_t *keys = !table ? NULL : ending ? table->exits.items : table->entries.items;
    if (!keys) return (traversal_range){0};
    int32_t count = ending ? table->exits.count : table->entries.count;
    return (traversal_range){keys + thg_lower_bound_key(keys, count, (uint64_t)sheet << 32),
                             keys + thg_lower_bound_key(keys, count, (uint64_t)(sheet + 1) << 32)};
}
