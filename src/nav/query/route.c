// Reads a route out of a field by descending its distances from cell to cell. An any-angle route is then straightened
// by string pulling.
#include "nav/query/route.h"

#include "nav/query/walls.h"

#define DIAGONAL 1.41421356f
// A short cut may cross ground that costs this many times the most that it replaces, which allows for rounding.
#define COST_SLACK 1.01f

typedef struct polyline {
    throng_vec3 *points;
    int32_t capacity, count;
    world_pos last;
    double length;
} polyline;

static void append_corner(polyline *line, world_pos corner)
{
    if (line->count) line->length += vec2_length(world_pos_delta(line->last, corner));
    if (line->points && line->count < line->capacity) line->points[line->count] = world_pos_to_vec3(corner);
    line->count++;
    line->last = corner;
}

// Appends a corner, unless it repeats the last in X and Z.
static void add_corner(polyline *line, world_pos corner)
{
    if (!line->count || corner.x != line->last.x || corner.z != line->last.z) append_corner(line, corner);
}

// The direction of the best step from a cell; -1 at the end of the route.
static int32_t downhill_direction(const flow_field *field, cell_id cell)
{
    const surface *surface = field->surface;
    const tile_layer *layer = layer_of_cell(surface, cell);
    flow_cell own = field_cell(field, cell);
    if (own.route & (FLOW_END | FLOW_LINK)) return -1;
    int32_t best = -1;
    double best_distance = INFINITY, cost = layer->cost[cell_window_index(cell)];
    for (int32_t direction = 0; direction < DIRECTIONS; direction++) {
        if (thg_connection_clearance(layer, cell_window_index(cell), direction) < field->state.clearance) continue;
        flow_cell next = field_cell(field, surface_adjacent_cell(surface, cell, direction));
        double total = next.distance + (direction % 2 ? cost * DIAGONAL : cost);
        // Distances fall only within one revision of a world's field.
        bool falls = next.distance < own.distance && next.revision == own.revision;
        if (!next.route || !(falls || next.revision > own.revision) || total >= best_distance) continue;
        best_distance = total;
        best = direction;
    }
    return best;
}

// The point that a route leads to from its last cell: the goal, or the cell's centre if a link begins there.
static world_pos leg_end_point(const flow_field *field, cell_id last)
{
    world_pos centre = cell_centre(field->surface, last);
    return field_cell(field, last).route & FLOW_LINK ? centre : field_nearest_goal_point(field, centre);
}

// Adds a corner at each cell centre where the route turns.
static void follow_centres(const flow_field *field, cell_id cell, polyline *line)
{
    for (int32_t heading = -1, direction;; heading = direction) {
        direction = downhill_direction(field, cell);
        if (direction != heading || direction < 0) add_corner(line, cell_centre(field->surface, cell));
        if (direction < 0) return;
        cell = surface_adjacent_cell(field->surface, cell, direction);
    }
}

// A cell on a route, and the highest ground cost since the last corner.
typedef struct waypoint {
    cell_id cell;
    bool past_end; // the waypoint is the goal itself, beyond the last cell
    float max_cost;
} waypoint;

static waypoint advance_waypoint(const flow_field *field, waypoint from, int32_t steps)
{
    for (; steps && !from.past_end; steps--) {
        int32_t direction = downhill_direction(field, from.cell);
        from.past_end = direction < 0;
        if (direction >= 0) from.cell = surface_adjacent_cell(field->surface, from.cell, direction);
        from.max_cost = max_float(from.max_cost, cell_ground_cost(field->surface, from.cell));
    }
    return from;
}

static bool can_reach(const flow_field *field, world_pos from, world_pos to, float max_cost)
{
    return thg_surface_line_is_clear(field->surface,
                                     (line_query){from, to, field->state.radius, true, max_cost * COST_SLACK});
}

static world_pos standing_point(const flow_field *field, cell_id cell)
{
    return thg_cell_standing_point(field->surface, cell, field->state.radius);
}

// Adds the corners of a straightened route. From each corner, an exponential and then a binary search finds a far cell
// of the route that is in a clear line.
static void pull_string(const flow_field *field, cell_id cell, polyline *line)
{
    const surface *surface = field->surface;
    for (waypoint visible = {cell, false, 0}; !visible.past_end;) {
        visible.max_cost = cell_ground_cost(surface, visible.cell);
        bool galloping = true, advanced = false;
        for (int32_t steps = 1; steps && !visible.past_end; steps = galloping ? steps * 2 : steps / 2) {
            waypoint next = advance_waypoint(field, visible, steps);
            if (can_reach(field, line->last,
                          next.past_end ? leg_end_point(field, next.cell) : standing_point(field, next.cell),
                          next.max_cost)) {
                visible = next;
                advanced = true;
            } else {
                galloping = false;
            }
        }
        if (visible.past_end) return;
        if (!advanced) {
            add_corner(line, standing_point(field, visible.cell));
            visible = advance_waypoint(field, visible, 1);
        }
        add_corner(line, standing_point(field, visible.cell));
    }
}

// Follows a route as far as it leads on foot, and returns its last cell.
static cell_id add_leg(const flow_field *field, cell_id first, polyline *line)
{
    const surface *surface = field->surface;
    if (field->state.quality == THRONG_FLOW_EIKONAL)
        pull_string(field, first, line);
    else
        follow_centres(field, first, line);
    // A goal in a wall, or off the surface, stands for its nearest cell.
    cell_id last = advance_waypoint(field, (waypoint){first, false, 0}, INT32_MAX).cell;
    world_pos goal = leg_end_point(field, last);
    surface_point ground = thg_find_surface_point(surface, surface_grid_point(surface, goal.x, goal.z), goal.y);
    goal.y = ground.y;
    if (ground.cell != NO_CELL && thg_surface_line_is_clear(surface, (line_query){line->last, .to = goal}))
        add_corner(line, goal);
    else
        add_corner(line, cell_centre(surface, last));
    return last;
}

// Of the cells at the far end of a link, the one with the shortest route to the goal.
static cell_id link_exit_cell(const flow_field *field, const directed_link *link)
{
    const link_cell *cells = field->rules->links->cells.items;
    cell_id best = cells[link->exit.begin].cell;
    float best_distance = INFINITY;
    for (int32_t i = link->exit.begin; i < link->exit.end; i++) {
        flow_cell beyond = field_cell(field, cells[i].cell);
        if (!route_reaches_goal(beyond.route) || beyond.distance >= best_distance) continue;
        best_distance = beyond.distance;
        best = cells[i].cell;
    }
    return best;
}

throng_route thg_field_route(const flow_field *field, world_pos from, throng_vec3 *points, int32_t capacity)
{
    const surface *surface = field->surface;
    flow_sample start = thg_field_sample(field, from);
    throng_route route = {sizeof route, .status = start.status};
    if (start.status != THRONG_FLOW_STATUS_FLOW && start.status != THRONG_FLOW_STATUS_GOAL) return route;

    polyline line = {points, .capacity = capacity};
    from.y = thg_find_surface_point(surface, surface_grid_point(surface, from.x, from.z), from.y).y;
    add_corner(&line, from);
    cell_id last = add_leg(field, start.cell, &line);
    // While a field is being rebuilt, links may lead round in a circle.
    for (const directed_link *link; field->rules && (link = thg_field_link_from_cell(field, last)) != NULL &&
                                    route.link_count < field->rules->links->directed_links.count;
         route.link_count++) {
        cell_id landing = link_exit_cell(field, link);
        append_corner(&line, cell_centre(surface, landing));
        last = add_leg(field, landing, &line);
    }
    route.point_count = line.count;
    route.length = (float)line.length;
    return route;
}

world_pos thg_field_follow(const flow_field *field, const throng_follower_def *def, world_pos at, float metres)
{
    const surface *surface = field->surface;
    float scale = surface->cells_per_metre, longest = surface->frame.cell_size / 2;
    for (int32_t strides = (int32_t)(metres / longest) + 1; strides > 0 && metres > 0; strides--) {
        flow_sample sample = thg_field_sample(field, at);
        if (sample.cell == NO_CELL) break;
        float stride = min_float(min_float(metres, longest), sample.length);
        surface_point from = thg_find_surface_point(surface, surface_grid_point(surface, at.x, at.z), at.y);
        surface_point to = thg_slide_along_walls(surface, from, vec2_scale(sample.direction, stride * scale),
                                                 def->radius * scale, def->wall_margin * scale);
        at = thg_grid_point_to_world(surface, to.where, to.y);
        metres -= stride;
        if (stride < 1e-4f) break;
    }
    return at;
}
