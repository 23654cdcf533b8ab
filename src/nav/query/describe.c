// Fills in the public descriptions of a surface, its cells and its walls, and of a field at a point.
#include "nav/query/describe.h"

throng_surface_info thg_describe_surface(const surface *surface)
{
    const surface_frame *frame = &surface->frame;
    const surface_numbering *totals = thg_surface_numbering(surface);
    ground_rect rect = frame_bounds(frame);
    return (throng_surface_info){
        .size = sizeof(throng_surface_info),
        .version = frame->version,
        .columns = frame->columns,
        .rows = frame->rows,
        .cells = totals->cells,
        .walkable_cells = surface->index.walkable_cells,
        .floors = totals->max_floors,
        .islands = totals->island_count,
        .walls = surface->index.wall_count,
        .cell_size = frame->cell_size,
        .clearance_radius = frame->clearance_radius,
        .min = {(float)rect.min_x, totals->min_y, (float)rect.min_z},
        .max = {(float)rect.max_x, totals->max_y, (float)rect.max_z},
        .has_modifiers = surface->modified_layer_count > 0,
        .memory_bytes = thg_surface_memory(surface),
    };
}

throng_cell thg_describe_cell(const surface *surface, cell_id cell, int32_t index)
{
    const tile_layer *layer = layer_of_cell(surface, cell);
    const tile *tile = &surface->tiles[surface->tile_of_layer[cell_layer_index(cell)]];
    int32_t at = cell_window_index(cell);
    throng_cell described = {
        .size = sizeof described,
        .index = index,
        .column = tile->x * TILE_SIDE + window_x(at),
        .row = tile->z * TILE_SIDE + window_z(at),
        .island = cell_island(surface, cell),
        .centre = world_pos_to_vec3(cell_centre(surface, cell)),
        .clearance = (float)layer->clearance[at] / CLEARANCE_STEPS * surface->frame.cell_size,
        .cost = layer->cost[at],
    };
    for (int32_t i = tile->first_layer; i < tile->first_layer + tile->layer_count; i++)
        described.floor +=
            layer_is_walkable(surface->layers[i], at) && surface->layers[i]->height[at] < layer->height[at];
    for (int32_t direction = 0; direction < DIRECTIONS; direction++)
        described.links |= (uint32_t)(thg_connection_clearance(layer, at, direction) >= surface->walkable_clearance)
                           << direction;
    return described;
}

// Finds, by binary search, the last of some rising `starts` that is not beyond `index`.
static int32_t find_range_containing(const int32_t *starts, int32_t count, int32_t index)
{
    int32_t low = 0;
    for (int32_t high = count; high - low > 1;) {
        int32_t middle = low + (high - low) / 2;
        if (starts[middle] <= index)
            low = middle;
        else
            high = middle;
    }
    return low;
}

cell_id thg_next_walkable_cell(const surface *surface, cell_id cell)
{
    while (!layer_is_walkable(layer_of_cell(surface, cell), cell_window_index(cell))) cell++;
    return cell;
}

cell_id thg_cell_of_index(const surface *surface, int32_t index)
{
    int32_t layer = find_range_containing(thg_surface_numbering(surface)->first_cell, surface->layer_count, index);
    cell_id cell = thg_next_walkable_cell(surface, make_cell_id(layer, 0));
    for (int32_t i = thg_surface_numbering(surface)->first_cell[layer]; i < index; i++)
        cell = thg_next_walkable_cell(surface, cell + 1);
    return cell;
}

throng_wall thg_describe_wall(const surface *surface, int32_t index)
{
    int32_t tile = find_range_containing(thg_surface_numbering(surface)->first_wall, surface->tile_count, index);
    const wall *wall =
        layout_walls(surface->layouts[tile]) + (index - thg_surface_numbering(surface)->first_wall[tile]);
    grid_point from = {surface->tiles[tile].x, surface->tiles[tile].z, .point = wall->from}, to = from;
    to.point = wall->to;
    return (throng_wall){sizeof(throng_wall), world_pos_to_vec3(thg_grid_point_to_world(surface, from, wall->from_y)),
                         world_pos_to_vec3(thg_grid_point_to_world(surface, to, wall->to_y))};
}

bool thg_describe_cell_under(const surface *surface, vec3 point, throng_cell *cell)
{
    cell_id found = surface_cell_under(surface, point);
    int32_t index = thg_surface_cell_index(surface, found);
    if (index >= 0) *cell = thg_describe_cell(surface, found, index);
    return index >= 0;
}

throng_flow_sample thg_describe_flow(const flow_field *field, vec3 point)
{
    flow_sample sample = thg_field_sample(field, world_pos_from_vec3(point));
    if (sample.cell != NO_CELL && field->state.quality == THRONG_FLOW_GRID)
        sample.distance = field_cell(field, sample.cell).distance * field->surface->frame.cell_size;
    return (throng_flow_sample){sizeof(throng_flow_sample), sample.status, sample.distance, sample.direction,
                                sample.length};
}
