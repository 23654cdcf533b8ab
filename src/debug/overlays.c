// The overlays' parameters, and the call that draws each group of them in the game's units.
#include "debug/overlays.h"

#include "base/error.h"
#include "base/platform/float_mode.h"
#include "world/command_array.h"

#define OWNER throng_overlay_def
static const throng_param overlay_rows[] = {
    OPAQUE_ROW(size),
    BOOL_ROW(all_agents, 0, "Whether the agents' overlays cover them all, instead of the selected."),
    OPAQUE_ROW(hooks),
    POSITION_ROW(view_centre, "The middle of the square to draw in."),
    FLOAT_ROW(view_reach, "m", THRONG_UNLIMITED_SIGHT, 0, THRONG_UNLIMITED_SIGHT,
              "Half the square's side. Agents, cells and walls outside it are left out."),
    BOOL_ROW(steering, 1, "An arrow for each behaviour, the final steering and the desired facing."),
    FLOAT_ROW(steering_scale, "", 1, 0.25, 3, "Scales the steering arrows. At 1, full steering is 2 m long."),
    BOOL_ROW(flow_cell, 1, "The agent's cell, its open and closed links, and the flow there."),
    BOOL_ROW(standoff, 1, "A dotted line to the standoff point."),
    BOOL_ROW(velocity, 0, "An arrow along the velocity."),
    FLOAT_ROW(velocity_length, "m", 1, 0.25, 5, "The length of that arrow."),
    BOOL_ROW(personal_space, 0,
             "The reach of personal space, and the part of the neighbour grid that the agent searches."),
    BOOL_ROW(dormancy, 0, "A tint on sleepers, and a ring for the progress of the window."),
    BOOL_ROW(colliders, 0, "The level's colliders."),
    BOOL_ROW(modifiers, 0, "The outlines of flow modifiers, coloured by their route."),
    BOOL_ROW(surface, 0, "The walkable cells, coloured by island, and the walls."),
    BOOL_ROW(field_distances, 0, "A field's distances, as bands of colour."),
    BOOL_ROW(field_directions, 0, "A field's directions, as arrows."),
    OPAQUE_ROW(field_target),
    FLOAT_ROW(field_radius, "m", 0.4, 0, 100, "The size of body that the field of the chosen target is for."),
    BOOL_ROW(play, 0, "Props, trigger volumes, turrets, projectiles, spawners, links and orders."),
    BOOL_ROW(
        recycler, 0,
        "The recycler's three zones round each player, the arc that it places agents in, and its forward direction."),
    BOOL_ROW(labels, 1, "Whether arrows and zones are labelled."),
    BOOL_ROW(stance, 0, "An agent's sight, its leash and trail, its attacker, and its calls for help."),
    BOOL_ROW(heights, 0, "The planned height and the course of a flyer or a climber, and the columns of the piles."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_overlay_def_table = DEF_TABLE("overlay_def", overlay_rows, labels, NULL);
#undef OWNER

// The flow field of the def's `field_target`, or else of the first selected agent. Null when there is none.
static const flow_field *flow_to_draw(const debug_draw *draw, const throng_world *world, command_array selected)
{
    if (draw->field_target.generation) {
        const target *target = targets_find(&world->crowd.targets, draw->field_target);
        const navigator *navigator = world->navigator;
        return target && navigator ? thg_navigator_field(navigator, target->slot,
                                                         thg_navigator_default_class(navigator, draw->field_radius))
                                   : NULL;
    }
    int32_t slot = selected.count ? agents_slot_of(&world->crowd.agents, agent_at(selected, 0)) : -1;
    if (slot < 0) return NULL;
    const inspected_agent agent = thg_inspected_agent_at(world, slot, false);
    return thg_inspected_flow_field(&agent);
}

// The context of the hooks below, which convert each shape to the game's units and pass it on to the game's hooks.
typedef struct unit_converter {
    throng_overlay_hooks hooks;
    game_units units;
} unit_converter;

static void convert_line(throng_vec3 from, throng_vec3 to, uint32_t colour, void *context)
{
    const unit_converter *self = context;
    self->hooks.line(point_to_game(self->units, from), point_to_game(self->units, to), colour, self->hooks.context);
}

static void convert_arc(throng_vec3 centre, float radius, float from_yaw, float to_yaw, uint32_t colour, void *context)
{
    const unit_converter *self = context;
    self->hooks.arc(point_to_game(self->units, centre), length_to_game(self->units, radius), from_yaw, to_yaw, colour,
                    self->hooks.context);
}

static void convert_fill(const throng_vec3 *corners, int32_t count, uint32_t colour, void *context)
{
    const unit_converter *self = context;
    throng_vec3 converted[MAX_FILL_CORNERS];
    count = min_int(count, MAX_FILL_CORNERS);
    // Swapping two axes mirrors a polygon, so its corners are reversed to keep its winding.
    for (int32_t i = 0; i < count; i++)
        converted[i] = point_to_game(self->units, corners[self->units.swaps_yz ? count - 1 - i : i]);
    self->hooks.fill(converted, count, colour, self->hooks.context);
}

static void convert_label(throng_vec3 at, const char *text, uint32_t colour, void *context)
{
    const unit_converter *self = context;
    self->hooks.label(point_to_game(self->units, at), text, colour, self->hooks.context);
}

throng_status thg_draw_overlays(const throng_world *world, const throng_overlay_def *def,
                                const throng_agent_id *selected, size_t stride, int32_t count, throng_error *error)
{
    debug_draw draw;
    TRY(thg_import_def(world->units, &thg_overlay_def_table, def, &draw, error));
    unit_converter converter = {draw.hooks, world->units};
    if (units_need_conversion(world->units))
        draw.hooks = (throng_overlay_hooks){
            converter.hooks.line ? convert_line : NULL, converter.hooks.arc ? convert_arc : NULL,
            converter.hooks.fill ? convert_fill : NULL, converter.hooks.label ? convert_label : NULL, &converter};
    command_array ids = {"selected", {selected, stride}, sizeof *selected, count, MEASURE_NONE};
    TRY(thg_check_array(ids, true, error));

    float_mode caller = thg_float_mode_enter();
    const agents *agents = &world->crowd.agents;
    thg_draw_level_overlays(&draw, world, flow_to_draw(&draw, world, ids));
    thg_draw_gameplay_overlays(&draw, world);
    for (int32_t i = 0; i < (draw.all_agents ? agents->count : count); i++) {
        int32_t slot = draw.all_agents ? i : agents_slot_of(agents, agent_at(ids, i));
        if (slot >= 0) thg_draw_agent_overlays(&draw, world, slot);
    }
    thg_float_mode_leave(caller);
    return THRONG_OK;
}
