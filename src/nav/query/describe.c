#include "nav/describe.h"

throng_surface_info describe_surface(const surface *surface)
{
    const surface_frame *frame = &surface->frame;
    const surface_census *census = &surface->census;
    return (throng_surface_info){
        .size = sizeof(throng_surface_info),
        .version = frame->version,
        .columns = frame->columns,
        .rows = frame->rows,
        .cells = census->cells,
        .walkable_cells = census->walkable_cells,
        .floors = census->floors,
        .islands = census->island_count,
        .walls = census->wall_count,
        .cell_size = frame->cell_size,
        .clearance_radius = frame->clearance_radius,
        .min = {(float)frame->origin_x, census->low, (float)frame->origin_z},
        .max = {(float)(frame->origin_x + (double)frame->columns * frame->cell_size), census->high,
                (float)(frame->origin_z + (double)frame->rows * frame->cell_size)},
        .memory_bytes = surface_memory(surface),
    };
}

throng_cell describe_cell(const surface *surface, cell_id cell, int32_t index)
{
    const sheet *sheet = sheet_of(surface, cell);
    const tile *tile = &surface->tiles[surface->tile_of_sheet[cell_sheet(cell)]];
    int32_t at = cell_place(cell);
    throng_cell described = {
        .size = sizeof described,
        .index = index,
        .column = tile->x * TILE_SIDE + window_x(at),
        .row = tile->z * TILE_SIDE + window_z(at),
        .island = island_of(surface, cell),
        .centre = place_to_vec3(cell_centre(surface, cell)),
        .clearance = (float)sheet->clearance[at] / CLEARANCE_STEPS * surface->frame.cell_size,
        .cost = sheet->cost[at],
    };
    for (int32_t i = tile->first_sheet; i < tile->first_sheet + tile->sheet_count; i++)
        described.floor += is_walkable(surface->sheets[i], at) && surface->sheets[i]->height[at] < sheet->height[at];
    for (int32_t direction = 0; direction < DIRECTIONS; direction++)
        described.links |= (uint32_t)(sheet_link(sheet, at, direction) >= surface->least_clearance) << direction;
    return described;
}

// The last of some rising starts that is not beyond an index.
static int32_t holder_of(const int32_t *starts, int32_t count, int32_t index)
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

cell_id next_walkable(const surface *surface, cell_id cell)
{
    while (!is_walkable(sheet_of(surface, cell), cell_place(cell))) cell++;
    return cell;
}

cell_id cell_of_index(const surface *surface, int32_t index)
{
    int32_t sheet = holder_of(surface->census.first_cell, surface->sheet_count, index);
    cell_id cell = next_walkable(surface, cell_in(sheet, 0));
    for (int32_t i = surface->census.first_cell[sheet]; i < index; i++) cell = next_walkable(surface, cell + 1);
    return cell;
}

throng_wall describe_wall(const surface *surface, int32_t index)
{
    int32_t tile = holder_of(surface->census.first_wall, surface->tile_count, index);
    const wall *wall = layout_walls(surface->layouts[tile]) + (index - surface->census.first_wall[tile]);
    spot from = {surface->tiles[tile].x, surface->tiles[tile].z, .point = wall->from}, to = from;
    to.point = wall->to;
    return (throng_wall){sizeof(throng_wall), place_to_vec3(spot_place(surface, from, wall->from_y)),
                         place_to_vec3(spot_place(surface, to, wall->to_y))};
}

bool describe_cell_under(const surface *surface, vec3 point, throng_cell *cell)
{
    cell_id found = cell_under(surface, point);
    int32_t index = surface_cell_index(surface, found);
    if (index >= 0) *cell = describe_cell(surface, found, index);
    return index >= 0;
}

throng_flow_sample describe_flow(const field *field, vec3 point)
{
    flow_reading reading = field_read(field, place_of(point));
    if (reading.cell != NO_CELL && field->state.quality == THRONG_FLOW_GRID)
        reading.distance = field_cell(field, reading.cell).distance;
    return (throng_flow_sample){sizeof(throng_flow_sample), reading.status, reading.distance, reading.direction};
}
