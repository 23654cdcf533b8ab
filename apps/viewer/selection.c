#include "selection.h"

#include "world_helpers.h"

#define SELECTION_COLOUR 0xffffffffu
#define HOSTILE_COLOUR 0xff6a6affu

void selection_set(selection *self, throng_agent_id agent, bool adding)
{
    if (!adding) self->count = 0;
    if (!agent.generation) return;
    int32_t place = 0;
    while (place < self->count && !refs_equal(throng_agent_ref(self->agents[place]), throng_agent_ref(agent))) place++;
    if (place == MAX_SELECTED) place--;
    if (place == self->count) self->count++;
    memmove(self->agents + 1, self->agents, (size_t)place * sizeof agent);
    self->agents[0] = agent;
}

// Rings the agent that `agent` is fighting, and draws a line to it.
static void draw_hostile(const throng_world *world, throng_agent_id agent, vec3 from, float lag, shapes *into)
{
    throng_agent_id hostile = {0};
    vec3 at;
    float radius = 0;
    throng_agent_read(world, agent, THRONG_AGENT_HOSTILE, &hostile, NULL);
    if (!get_drawn_agent_position(world, hostile, lag, &at)) return;
    throng_agent_read(world, hostile, THRONG_AGENT_RADIUS, &radius, NULL);
    shapes_circle(into, at, radius, 2, HOSTILE_COLOUR);
    shapes_line(into, from, add_scaled(at, normalized(sub(from, at)), radius), 1, HOSTILE_COLOUR);
}

bool selection_draw(const selection *self, const throng_world *world, const viewport *viewport, float lag, bool markers,
                    shapes *into)
{
    bool any_alive = false;
    for (int32_t i = 0; i < self->count; i++) {
        vec3 at;
        float radius = 0;
        if (!get_drawn_agent_position(world, self->agents[i], lag, &at)) continue;
        any_alive = true;
        throng_agent_read(world, self->agents[i], THRONG_AGENT_RADIUS, &radius, NULL);
        shapes_mark(into, self->agents[i], MARK_SELECTED);
        draw_hostile(world, self->agents[i], at, lag, into);
        float pixel = viewport_pixel_size_at(viewport, at);
        shapes_circle(into, at, fmaxf(radius, 6 * pixel), i ? 1 : 2, SELECTION_COLOUR);
        vec3 tip = offset_y(at, 5 * radius), base = add_scaled(tip, viewport->up, 14 * pixel);
        if (markers)
            mesh_polygon(&into->translucent,
                         (vec3[]){tip, add_scaled(base, viewport->right, 7 * pixel),
                                  add_scaled(base, viewport->right, -7 * pixel)},
                         3, SELECTION_COLOUR);
    }
    return any_alive;
}
