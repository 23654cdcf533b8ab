// The overlays of one agent.
#include "debug/overlays.h"

#define CONTROL_COLOUR 0xb5835affu
#define RESULT_COLOUR 0xffe119ffu
#define FACING_COLOUR 0xa855f7ffu
#define STANDOFF_COLOUR 0xffffffc0u
#define VELOCITY_COLOUR 0xffffffffu
#define GRID_COLOUR 0x909090c0u
#define SLEEPER_COLOUR 0x3b4cc0a0u
#define WINDOW_COLOUR 0x9fb0ffffu
// Metres: the arrow of full steering, that of the facing, and how far the latter is raised.
#define STEERING_LENGTH 2.0f
#define FACING_LENGTH 1.0f
#define FACING_RAISE 0.15f

// Blue, orange, light grey, pink, light blue, green and cyan.
static const uint32_t behaviour_colours[BEHAVIOUR_COUNT] = {0x2f6bffff, 0xff8c1aff, 0xd0d0d0ff, 0xff7eb6ff,
                                                            0x8fd0ffff, 0x35d04aff, 0x00f0f0ff};

uint32_t throng_behaviour_colour(throng_behaviour behaviour)
{
    return behaviour >= 0 && behaviour < BEHAVIOUR_COUNT ? behaviour_colours[behaviour] : 0;
}

static void draw_steering(const debug_draw *pen, const agent_trace *trace, throng_vec3 at)
{
    float length = STEERING_LENGTH * pen->steering_scale;
    for (throng_behaviour i = 0; i < BEHAVIOUR_COUNT; i++)
        thg_debug_draw_arrow(pen, at, vec2_scale(trace->contributions[i], length), throng_behaviour_name(i),
                             behaviour_colours[i]);
    thg_debug_draw_arrow(pen, at, vec2_scale(trace->control, length), "control", CONTROL_COLOUR);
    thg_debug_draw_arrow(pen, at, vec2_scale(trace->steering, length), "final", RESULT_COLOUR);
    at.y += FACING_RAISE;
    thg_debug_draw_arrow(pen, at, vec2_scale(trace->desired_facing, FACING_LENGTH * pen->steering_scale), "facing",
                         FACING_COLOUR);
}

static void draw_flow_cell(const debug_draw *pen, const inspected_agent *agent, throng_vec3 at)
{
    static const vec2 ways[8] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const throng_surface *surface = thg_navigator_surface(agent->world->navigator);
    throng_surface_info info = thg_describe_surface(surface);
    throng_cell cell;
    if (!thg_describe_cell_under(surface, at, &cell)) return;
    float side = info.cell_size;
    thg_debug_draw_rectangle(pen, vec3_add_planar(cell.centre, (vec2){-side / 2, -side / 2}), (vec2){side, side},
                             OPEN_COLOUR);
    for (int way = 0; way < 8; way++)
        thg_debug_draw_line(pen, vec3_add_planar(cell.centre, vec2_scale(ways[way], side / 2)),
                            vec3_add_planar(cell.centre, vec2_scale(ways[way], side)),
                            cell.links >> way & 1 ? OPEN_COLOUR : CLOSED_COLOUR);
    const flow_field *flow = thg_specimen_flow(agent);
    if (flow)
        thg_debug_draw_arrow(pen, cell.centre, vec2_scale(thg_describe_flow(flow, at).direction, side), NULL,
                             FLOW_COLOUR);
}

static void draw_personal_space(const debug_draw *pen, const inspected_agent *agent, throng_vec3 at)
{
    const crowd *crowd = &agent->world->crowd;
    if (behaviour_runs(crowd, &agent->def->behaviour, BEHAVIOUR_PERSONAL_SPACE))
        thg_debug_draw_ring(pen, at, agent->def->behaviour.personal_space.radius * 2 * agent->def->radius, 1,
                            behaviour_colours[BEHAVIOUR_PERSONAL_SPACE]);
    if (!agent->traced) return;
    uint32_t own = crowd->archetypes.shapes[body_archetype(agent->body)].size_class;
    const size_class *size_class = &crowd->grid.classes[own];
    const body *sorted = &agent->trace.body_before;
    int32_t row_start = grid_row(size_class, grid_units(sorted->z)) * size_class->row_height - grid_units(0);
    float reach = (float)size_class->search_radius[own] / GRID_UNITS_PER_METRE;
    thg_debug_draw_rectangle(pen,
                             (throng_vec3){to_metres(sorted->x) - reach, at.y, (float)row_start / GRID_UNITS_PER_METRE},
                             (vec2){2 * reach, (float)size_class->row_height / GRID_UNITS_PER_METRE}, GRID_COLOUR);
}

static void draw_dormancy(const debug_draw *pen, const inspected_agent *agent, throng_vec3 at)
{
    const throng_dormancy_settings *dormancy = &agent->world->settings.dormancy;
    if (agent->body->status & STATUS_ASLEEP)
        thg_debug_draw_disc(pen, at, agent->def->radius, SLEEPER_COLOUR);
    else if (dormancy->enabled && agent->mind->rest_time > 0)
        thg_debug_draw_ring(pen, at, agent->def->radius, min_float(agent->mind->rest_time / dormancy->window, 1),
                            WINDOW_COLOUR);
}

void thg_draw_agent_overlays(const debug_draw *pen, const throng_world *world, int32_t slot)
{
    throng_vec3 at = world_pos_to_vec3(body_place(&world->crowd.agents.now.bodies[slot])), standoff;
    if (!thg_debug_draw_is_visible(pen, at, at)) return;
    const inspected_agent agent = thg_specimen_at(world, slot, pen->steering || pen->standoff || pen->personal_space);
    if (pen->dormancy) draw_dormancy(pen, &agent, at);
    if (pen->flow_cell && world->navigator) draw_flow_cell(pen, &agent, at);
    if (pen->personal_space) draw_personal_space(pen, &agent, at);
    if (pen->standoff && thg_specimen_standoff(&agent, &standoff))
        thg_debug_draw_dotted_line(pen, at, standoff, STANDOFF_COLOUR);
    if (pen->velocity)
        thg_debug_draw_arrow(pen, at, vec2_scale(vec2_normalize(agent.body->velocity), pen->velocity_length), NULL,
                             VELOCITY_COLOUR);
    if (pen->steering) draw_steering(pen, &agent.trace, at);
}
