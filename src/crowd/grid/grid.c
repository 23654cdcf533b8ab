// Planning the grid's size classes and rows, indexing the rows, and iterating over a square.
#include "crowd/grid/grid.h"

// A size class spans this ratio of radii.
#define CLASS_SPAN 2.0f
// The ground that a body of radius 1 takes in a hexagonal packing, and how many times denser a pile is.
#define PACKED_AREA 3.46f
#define PILE_DENSITY 8.0f
// Rows that hold fewer agents than this on average are not worth an index.
enum { AGENTS_PER_ROW = 16, MIN_ROW_CAPACITY = 256 };
enum { MIN_ROW_HEIGHT = 8, MIN_RUN_LIMIT = 32 };

bool thg_grid_reserve(grid *grid, heap *heap, int32_t capacity)
{
    size_t padded = (size_t)capacity + GRID_PADDING;
    int32_t row_capacity = capacity / AGENTS_PER_ROW + MIN_ROW_CAPACITY;
    float *block =
        thg_heap_allocate(heap, 3 * padded + (size_t)row_capacity + padded / X_SAMPLE_STRIDE + 1, sizeof(float));
    if (!block) return false;
    thg_grid_destroy(grid, heap);
    *grid = (struct grid){.x = block,
                          .z = block + padded,
                          .order = (int32_t *)(block + 2 * padded),
                          .row_starts = (int32_t *)(block + 3 * padded),
                          .x_samples = block + 3 * padded + row_capacity,
                          .row_capacity = row_capacity};
    return true;
}

void thg_grid_destroy(grid *grid, heap *heap) { thg_heap_free(heap, grid->x); }

// The archetypes of one size class, summed up. `gap` is the largest sight gap, and all lengths are metres.
typedef struct class_summary {
    float min_radius, max_radius, gap;
    int32_t population;
} class_summary;

// The smallest radius larger than `above` among archetypes that have agents; zero when there is none.
static float smallest_live_radius(const archetypes *archetypes, float above)
{
    float smallest = 0;
    for (int32_t i = 0; i < archetypes->count; i++) {
        const archetype *archetype = &archetypes->items[i];
        if (archetype->population && archetype->def.radius > above &&
            (smallest == 0 || archetype->def.radius < smallest))
            smallest = archetype->def.radius;
    }
    return smallest;
}

// Adds the class whose radii begin at `min_radius`. The last class that fits takes all the larger archetypes too.
static class_summary add_size_class(grid *grid, archetypes *archetypes, float min_radius)
{
    int32_t index = grid->class_count++;
    size_class *size_class = &grid->classes[index];
    class_summary summary = {.min_radius = min_radius};
    size_class->max_bounding_radius = 0;
    for (int32_t i = 0; i < archetypes->count; i++) {
        const archetype *archetype = &archetypes->items[i];
        float radius = archetype->def.radius;
        bool too_large = radius > min_radius * CLASS_SPAN && index < MAX_SIZE_CLASSES - 1;
        if (!archetype->population || radius < min_radius || too_large) continue;
        archetypes->shapes[i].size_class = (uint32_t)index;
        size_class->only_archetype = summary.population ? -1 : i;
        size_class->max_bounding_radius =
            max_float(size_class->max_bounding_radius, archetypes->shapes[i].bounding_radius);
        summary.population += archetype->population;
        summary.max_radius = max_float(summary.max_radius, radius);
        summary.gap = max_float(summary.gap, archetypes->shapes[i].sight_gap);
    }
    size_class->begin = index ? grid->classes[index - 1].end : 0;
    size_class->end = size_class->begin + summary.population;
    return summary;
}

void thg_grid_plan(grid *grid, archetypes *archetypes, const throng_settings *settings)
{
    const throng_dormancy_settings *dormancy = &settings->dormancy;
    class_summary summaries[MAX_SIZE_CLASSES];
    grid->class_count = 0;
    for (float smallest = smallest_live_radius(archetypes, 0); smallest > 0;) {
        class_summary summary = add_size_class(grid, archetypes, smallest);
        summaries[grid->class_count - 1] = summary;
        grid->largest_radius = summary.max_radius;
        smallest = smallest_live_radius(archetypes, summary.max_radius);
    }

    float wake_gap = dormancy->enabled ? max_float(dormancy->wake_look_ahead, dormancy->wake_motion_radius) : 0;
    int32_t longest_reach = 0;
    for (int32_t own = 0; own < grid->class_count; own++) {
        for (int32_t other = 0; other < grid->class_count; other++) {
            // The gap shrinks with the smaller body, or a giant would see hundreds.
            float gap = summaries[own].gap * min_float(1, summaries[other].max_radius / summaries[own].min_radius);
            float radius_sum = summaries[own].max_radius + summaries[other].max_radius;
            float reach = max_float(radius_sum + max_float(gap, wake_gap),
                                    settings->surrender.enabled ? radius_sum * settings->surrender.counting_radius : 0);
            grid->classes[own].search_radius[other] = (int32_t)(reach * GRID_UNITS_PER_METRE) + 2;
            longest_reach = max_int(longest_reach, grid->classes[own].search_radius[other]);
        }
    }
    for (int32_t own = 0; own < grid->class_count; own++) {
        size_class *size_class = &grid->classes[own];
        size_class->row_height =
            max_int(size_class->search_radius[own], max_int(longest_reach / MAX_ROW_RATIO + 1, MIN_ROW_HEIGHT));
        size_class->row_multiplier = ((uint64_t)1 << 42) / (uint64_t)size_class->row_height + 1;
        float radius = summaries[own].min_radius * GRID_UNITS_PER_METRE;
        for (int32_t other = 0; other < grid->class_count; other++) {
            float area = 2 * (float)grid->classes[other].search_radius[own] * (float)size_class->row_height;
            float packed = area / (PACKED_AREA * radius * radius);
            grid->classes[other].run_limit[own] =
                (int32_t)clamp_float(PILE_DENSITY * packed, MIN_RUN_LIMIT, MAX_RUN_LIMIT);
        }
    }
}

void thg_grid_index_rows(grid *grid)
{
    for (int32_t slot = 0; slot < grid->count; slot += X_SAMPLE_STRIDE)
        grid->x_samples[slot / X_SAMPLE_STRIDE] = grid->x[slot];
    int32_t used = 0;
    for (size_class *own = grid->classes; own < grid->classes + grid->class_count; own++) {
        own->first_row = grid_row(own, (int32_t)grid->z[own->begin]);
        own->row_count = grid_row(own, (int32_t)grid->z[own->end - 1]) + 1 - own->first_row;
        own->row_starts_offset = used;
        if (used + own->row_count >= grid->row_capacity) own->row_count = 0;
        for (int32_t row = 0, slot = own->begin; own->row_count && row <= own->row_count; row++)
            grid->row_starts[used++] = slot =
                lower_bound_slot(grid->z, slot, own->end, (float)((own->first_row + row) * own->row_height));
    }
}

grid_iterator thg_grid_iterator_start(const grid *grid, world_pos centre, float reach)
{
    return (grid_iterator){.grid = grid,
                           .x = grid_units(centre.x),
                           .z = grid_units(centre.z),
                           .reach = (int32_t)(reach * GRID_UNITS_PER_METRE) + 1,
                           .class_index = -1};
}

// Whether the iterator's next row belongs to its present class, and overlaps its square.
static bool row_is_in_reach(const grid_iterator *iterator)
{
    if (iterator->class_index < 0) return false;
    const size_class *size_class = &iterator->grid->classes[iterator->class_index];
    return iterator->row_begin < size_class->end &&
           grid_row(size_class, (int32_t)iterator->grid->z[iterator->row_begin]) <=
               grid_row(size_class, iterator->z + iterator->reach);
}

bool thg_grid_iterator_next(grid_iterator *iterator)
{
    const grid *grid = iterator->grid;
    while (!row_is_in_reach(iterator)) {
        if (iterator->class_index + 1 == grid->class_count) return false;
        const size_class *next = &grid->classes[++iterator->class_index];
        int32_t first_row = grid_row(next, max_int(iterator->z - iterator->reach, 0));
        iterator->row_begin = lower_bound_slot(grid->z, next->begin, next->end, (float)(first_row * next->row_height));
    }
    int32_t row_end = grid_row_end(grid, &grid->classes[iterator->class_index], iterator->row_begin);
    iterator->begin = lower_bound_slot(grid->x, iterator->row_begin, row_end, (float)(iterator->x - iterator->reach));
    iterator->end = lower_bound_slot(grid->x, iterator->begin, row_end, (float)(iterator->x + iterator->reach + 1));
    iterator->row_begin = row_end;
    return true;
}
