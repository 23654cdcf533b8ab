// Finds the cells at the ends of each link, and indexes the links by layer.
#include "nav/flow/link_table.h"

#include "base/sort.h"
#include "nav/query/walls.h"

// The limits on the radius of a link's end, in cells. The first makes sure that an end takes in the cell that it is in.
#define MIN_END_RADIUS 0.75f
#define MAX_END_RADIUS 12.0f

// Appends the cells within `radius` metres of a link's end that have a clear line to it.
static bool add_end_cells(link_table *table, heap *heap, const surface *surface, world_pos end, float radius,
                          link_cell_range *added)
{
    float reach = clamp_float(radius * surface->cells_per_metre, MIN_END_RADIUS, MAX_END_RADIUS);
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

// Adds a key for the next directed link to `entries` or `exits`, once for each layer that these cells are in.
static bool index_end(link_table *table, heap *heap, link_cell_range cells, bool ending)
{
    uint64_t **items = ending ? &table->exits.items : &table->entries.items;
    int32_t *count = ending ? &table->exits.count : &table->entries.count, first = *count;
    // The array is twice as long as its keys, since the sort needs scratch space.
    if (!thg_heap_grow(heap, items, ending ? &table->exits.capacity : &table->entries.capacity,
                       2 * (first + cells.end - cells.begin), sizeof **items))
        return false;
    for (int32_t i = cells.begin; i < cells.end; i++) {
        uint64_t key =
            (uint64_t)cell_layer_index(table->cells.items[i].cell) << 32 | (uint32_t)table->directed_links.count;
        int32_t same = first;
        while (same < *count && (*items)[same] != key) same++;
        if (same == *count) (*items)[(*count)++] = key;
    }
    return true;
}

static bool add_link(link_table *table, heap *heap, const surface *surface, const throng_link_def *def, uint32_t index)
{
    const world_pos ends[] = {world_pos_from_vec3(def->from), world_pos_from_vec3(def->to)};
    link_cell_range cells[2];
    for (int end = 0; end < 2; end++)
        if (!add_end_cells(table, heap, surface, ends[end], def->radius, &cells[end])) return false;
    float length = vec3_length(vec3_sub(def->to, def->from)) * surface->cells_per_metre;
    for (int back = 0; back < (def->both_ways ? 2 : 1); back++) {
        if (!LIST_RESERVE(&table->directed_links, heap, 1) || !index_end(table, heap, cells[back], false) ||
            !index_end(table, heap, cells[!back], true))
            return false;
        // The cost is at least one cell, since a field would take less for the end of the route.
        table->directed_links.items[table->directed_links.count++] =
            (directed_link){index,  back,       def->mask,   max_float(def->cost * surface->cells_per_metre, 1),
                            length, ends[back], cells[back], cells[!back]};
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
    void *allocations[] = {table->directed_links.items, table->cells.items, table->entries.items, table->exits.items,
                           table};
    for (int i = 0; i < COUNT_OF(allocations); i++) thg_heap_free(heap, allocations[i]);
}

link_key_range thg_link_table_keys_in_layer(const link_table *table, int32_t layer, bool ending)
{
    const uint64_t *keys = !table ? NULL : ending ? table->exits.items : table->entries.items;
    if (!keys) return (link_key_range){0};
    int32_t count = ending ? table->exits.count : table->entries.count;
    return (link_key_range){keys + thg_lower_bound_key(keys, count, (uint64_t)layer << 32),
                            keys + thg_lower_bound_key(keys, count, (uint64_t)(layer + 1) << 32)};
}
