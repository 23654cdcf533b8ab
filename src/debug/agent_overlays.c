// The overlays of one agent.
#include "debug/heights.h"
#include "debug/overlays.h"
#include "debug/stances.h"

#define CONTROL_COLOUR 0xb5835affu
#define RESULT_COLOUR 0xffe119ffu
#define FACING_COLOUR 0xa855f7ffu
#define STANDOFF_COLOUR 0xffffffc0u
#define VELOCITY_COLOUR 0xffffffffu
#define GRID_COLOUR 0x909090c0u
#define SLEEPER_COLOUR 0x3b4cc0a0u
#define WINDOW_COLOUR 0x9fb0ffffu
// In metres: the length of the arrow for full steering, the length of the facing arrow, and its height above the rest.
#define STEERING_LENGTH 2.0f
#define FACING_LENGTH 1.0f
#define FACING_RAISE 0.15f

static void draw_steering(const debug_draw *draw, const agent_trace *trace, throng_vec3 at)
{
    float length = STEERING_LENGTH * draw->steering_scale;
    for (throng_behaviour i = 0; i < BEHAVIOUR_COUNT; i++)
        thg_debug_draw_arrow(draw, at, vec2_scale(trace->contributions[i], length), thg_behaviour_kinds[i].name,
                             thg_behaviour_kinds[i].colour);
    thg_debug_draw_arrow(draw, at, vec2_scale(trace->control, length), "control", CONTROL_COLOUR);
    thg_debug_draw_arrow(draw, at, vec2_scale(trace->steering, length), "final", RESULT_COLOUR);
    at.y += FACING_RAISE;
    thg_debug_draw_arrow(draw, at, vec2_scale(trace->desired_facing, FACING_LENGTH * draw->steering_scale), "facing",
                         FACING_COLOUR);
}

// Draws the cell under an agent, whether each of its eight links is open, and the flow direction there.
static void draw_flow_cell(const debug_draw *draw, const inspected_agent *agent, throng_vec3 at)
{
    static const vec2 neighbours[8] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const throng_surface *surface = thg_navigator_surface(agent->world->navigator);
    throng_surface_info info = thg_describe_surface(surface);
    throng_cell cell;
    if (!thg_describe_cell_under(surface, at, &cell)) return;
    float side = info.cell_size;
    thg_debug_draw_rectangle(draw, vec3_add_planar(cell.centre, (vec2){-side / 2, -side / 2}), (vec2){side, side},
                             OPEN_COLOUR);
    for (int side_index = 0; side_index < 8; side_index++)
        thg_debug_draw_line(draw, vec3_add_planar(cell.centre, vec2_scale(neighbours[side_index], side / 2)),
                            vec3_add_planar(cell.centre, vec2_scale(neighbours[side_index], side)),
                            cell.links >> side_index & 1 ? OPEN_COLOUR : CLOSED_COLOUR);
    const flow_field *flow = thg_inspected_flow_field(agent);
    if (flow)
        thg_debug_draw_arrow(draw, cell.centre, vec2_scale(thg_describe_flow(flow, at).direction, side), NULL,
                             FLOW_COLOUR);
}

// Draws the reach of personal space, and the part of the agent's grid row that the neighbour search covers.
static void draw_personal_space(const debug_draw *draw, const inspected_agent *agent, throng_vec3 at)
{
    const crowd *crowd = &agent->world->crowd;
    if (behaviour_runs(crowd, body_archetype(agent->body), THRONG_BEHAVIOUR_PERSONAL_SPACE))
        thg_debug_draw_ring(draw, at, agent->def->behaviour.personal_space.radius * 2 * agent->def->radius, 1,
                            thg_behaviour_kinds[THRONG_BEHAVIOUR_PERSONAL_SPACE].colour);
    if (!agent->traced) return;
    uint32_t own = crowd->archetypes.shapes[body_archetype(agent->body)].size_class;
    const size_class *size_class = &crowd->grid.classes[own];
    const body *sorted = &agent->trace.body_before;
    int32_t row_start = grid_row(size_class, grid_units(sorted->z)) * size_class->row_height - grid_units(0);
    float reach = (float)size_class->search_radius[own] / GRID_UNITS_PER_METRE;
    thg_debug_draw_rectangle(draw,
                             (throng_vec3){to_metres(sorted->x) - reach, at.y, (float)row_start / GRID_UNITS_PER_METRE},
                             (vec2){2 * reach, (float)size_class->row_height / GRID_UNITS_PER_METRE}, GRID_COLOUR);
}

// Draws a disc on a sleeper, and on any other agent an arc for how much of the dormancy window has passed.
static void draw_dormancy(const debug_draw *draw, const inspected_agent *agent, throng_vec3 at)
{
    const throng_dormancy_settings *dormancy = &agent->world->settings.dormancy;
    if (agent->body->status & STATUS_ASLEEP)
        thg_debug_draw_disc(draw, at, agent->def->radius, SLEEPER_COLOUR);
    else if (dormancy->enabled && agent->steering->rest_time > 0)
        thg_debug_draw_ring(draw, at, agent->def->radius, min_float(agent->steering->rest_time / dormancy->window, 1),
                            WINDOW_COLOUR);
}

void thg_draw_agent_overlays(const debug_draw *draw, const throng_world *world, int32_t slot)
{
    throng_vec3 at = world_pos_to_vec3(body_place(&world->crowd.agents.now.bodies[slot])), standoff;
    if (!thg_debug_draw_is_visible(draw, at, at)) return;
    const inspected_agent agent =
        thg_inspected_agent_at(world, slot, draw->steering || draw->standoff || draw->personal_space);
    if (draw->dormancy) draw_dormancy(draw, &agent, at);
    if (draw->heights) thg_draw_height(draw, &agent);
    if (draw->stance) thg_draw_stance(draw, &agent);
    if (draw->flow_cell && world->navigator) draw_flow_cell(draw, &agent, at);
    if (draw->personal_space) draw_personal_space(draw, &agent, at);
    if (draw->standoff && thg_inspected_standoff(&agent, &standoff))
        thg_debug_draw_dotted_line(draw, at, standoff, STANDOFF_COLOUR);
    if (draw->velocity)
        thg_debug_draw_arrow(draw, at, vec2_scale(vec2_normalize(agent.body->velocity), draw->velocity_length), NULL,
                             VELOCITY_COLOUR);
    if (draw->steering) draw_steering(draw, &agent.trace, at);
}
