// Selects agents by clicks and boxes, and draws the rings that show them.
#include "selection.h"

#include "world_helpers.h"

#include <ctype.h>

#define SELECTION_COLOUR 0xffffffffu
#define HOSTILE_COLOUR 0xff6a6affu
#define NAMED_COLOUR 0x58b8ffffu
// In a larger selection than this, the agents that show no overlays are only tinted.
enum { MAX_RINGS = 1000 };
// How far above an agent's feet lies the point that a box must hold, in metres.
#define BODY_MIDDLE 0.8f

void selection_clear(selection *self) { self->agents.count = self->detailed = self->named_count = 0; }

throng_agent_id selection_first(const selection *self)
{
    return self->agents.count ? self->agents.items[0] : (throng_agent_id){0};
}

void selection_set(selection *self, throng_agent_id agent, bool adding)
{
    if (!adding) selection_clear(self);
    if (!agent.generation) return;
    size_t place = 0;
    while (place < self->agents.count &&
           !refs_equal(throng_agent_ref(self->agents.items[place]), throng_agent_ref(agent)))
        place++;
    if (place == self->agents.count) LIST_ADD(self->agents, agent);
    if (place >= self->detailed && self->detailed < MAX_DETAILED) self->detailed++;
    memmove(self->agents.items + 1, self->agents.items, place * sizeof agent);
    self->agents.items[0] = agent;
}

void selection_set_all(selection *self, const throng_world *world)
{
    selection_clear(self);
    int32_t count = throng_agent_count(world);
    LIST_RESIZE(self->agents, (size_t)count);
    throng_agents_read(world, NULL, 0, count, THRONG_AGENT_ID, self->agents.items, sizeof(throng_agent_id), NULL);
}

void selection_set_box(selection *self, const throng_world *world, const viewport *viewport, throng_pixel from,
                       throng_pixel to)
{
    selection_set_all(self, world);
    size_t count = self->agents.count;
    vec3 *feet = check_alloc(calloc(count + 1, sizeof *feet));
    throng_agents_read(world, NULL, 0, (int32_t)count, THRONG_AGENT_POSITION, feet, sizeof *feet, NULL);
    self->agents.count = 0;
    for (size_t i = 0; i < count; i++) {
        throng_pixel at;
        if (feet[i].y >= viewport->cut_height || !viewport_project(viewport, offset_y(feet[i], BODY_MIDDLE), &at))
            continue;
        at.y += viewport->top;
        if ((at.x - from.x) * (at.x - to.x) <= 0 && (at.y - from.y) * (at.y - to.y) <= 0)
            self->agents.items[self->agents.count++] = self->agents.items[i];
    }
    free(feet);
}

// Text in quotes is a name from the scene, and is passed over.
void selection_find_named(selection *self, const throng_world *world, const char *sentence)
{
    static const char word[] = "agent ";
    self->named_count = 0;
    bool is_quoted = false;
    for (const char *at = sentence; *at && self->named_count < MAX_NAMED; at++) {
        is_quoted ^= *at == '"';
        if (is_quoted || strncmp(at, word, strlen(word)) != 0 || !isdigit((unsigned char)at[strlen(word)])) continue;
        throng_agent_id named = agent_with_index(world, (uint32_t)strtoul(at + strlen(word), NULL, 10));
        if (named.generation) self->named[self->named_count++] = named;
    }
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

static void draw_named(const throng_world *world, throng_agent_id agent, const viewport *viewport, float lag,
                       shapes *into)
{
    vec3 at;
    float radius = 0;
    if (!get_drawn_agent_position(world, agent, lag, &at)) return;
    throng_agent_read(world, agent, THRONG_AGENT_RADIUS, &radius, NULL);
    shapes_mark(into, agent, MARK_NAMED);
    shapes_circle(into, at, fmaxf(radius, 6 * viewport_pixel_size_at(viewport, at)), 3, NAMED_COLOUR);
    char text[THRONG_NAME_SIZE];
    (void)snprintf(text, sizeof text, "agent %u", agent.index);
    vec3 head = offset_y(at, 4.5f * radius);
    shapes_label(into, head, head, text, NAMED_COLOUR);
}

bool selection_draw(const selection *self, const throng_world *world, const viewport *viewport, float lag, bool markers,
                    shapes *into)
{
    for (size_t i = 0; self->detailed && i < self->named_count; i++)
        draw_named(world, self->named[i], viewport, lag, into);
    bool any_alive = false;
    for (size_t i = 0; i < self->agents.count; i++) {
        throng_agent_id agent = self->agents.items[i];
        if (!throng_agent_alive(world, agent)) continue;
        any_alive = true;
        shapes_mark(into, agent, MARK_SELECTED);
        vec3 at;
        float radius = 0;
        if ((i >= self->detailed && self->agents.count > MAX_RINGS) ||
            !get_drawn_agent_position(world, agent, lag, &at))
            continue;
        throng_agent_read(world, agent, THRONG_AGENT_RADIUS, &radius, NULL);
        float pixel = viewport_pixel_size_at(viewport, at);
        shapes_circle(into, at, i < self->detailed ? fmaxf(radius, 6 * pixel) : radius, i || !self->detailed ? 1 : 2,
                      SELECTION_COLOUR);
        if (i >= self->detailed) continue;
        draw_hostile(world, agent, at, lag, into);
        vec3 tip = offset_y(at, 5 * radius), base = add_scaled(tip, viewport->up, 14 * pixel);
        if (markers)
            mesh_polygon(&into->translucent,
                         (vec3[]){tip, add_scaled(base, viewport->right, 7 * pixel),
                                  add_scaled(base, viewport->right, -7 * pixel)},
                         3, SELECTION_COLOUR);
    }
    return any_alive;
}
