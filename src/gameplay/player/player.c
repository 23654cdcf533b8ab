// The player is a disc among discs. It moves in short strides, and a stride that would take it deeper into any body is
// bent along that body, or not taken.
#include "gameplay/player/player.h"

#include "crowd/grid/proximity_query.h"
#include "gameplay/query/scenery.h"

// As a share of its radius: the longest stride.
#define STRIDE_SHARE 0.5f
// In metres: the overlap that counts as none, and the gap that counts as touching.
#define SLOP 0.001f
#define TOUCH_GAP 0.1f
// Metres that it stops short of a ceiling, which would otherwise be in its way as a wall is.
#define CEILING_GAP 0.01f
// Its head is this share as wide as its body, so that it misses the walls that the body touches.
#define HEAD_SHARE 0.9f
enum { MOST_BODIES = 48, MOST_PUSHES = 4 };

typedef struct neighbour {
    vec2 offset, heading;
    float touch, gap;
    uint32_t index;
} neighbour;

// The nearest bodies, by gap and then by index.
typedef struct company {
    proximity_query probe;
    const crowd *crowd;
    const throng_player_def *def;
    int32_t count;
    neighbour bodies[MOST_BODIES];
} company;

static void add_neighbour(proximity_query *probe, int32_t slot)
{
    company *self = (company *)probe;
    const body *body = &self->crowd->agents.now.bodies[slot];
    const body_shape *shape = crowd_shape_at(self->crowd, slot);
    if (body->y >= probe->from.y + self->def->height || probe->from.y >= body->y + shape->height) return;
    neighbour added = {world_pos_delta(probe->from, body_place(body)), vec2_normalize(unpack_vec2(body->heading)),
                       shape->radius + self->def->radius, 0, body->index};
    added.gap = vec2_length(added.offset) - added.touch;
    int32_t at = self->count;
    for (; at > 0; at--) {
        const neighbour *before = &self->bodies[at - 1];
        if (before->gap < added.gap || (before->gap == added.gap && before->index < added.index)) break;
        if (at < MOST_BODIES) self->bodies[at] = *before;
    }
    if (at < MOST_BODIES) self->bodies[at] = added;
    self->count = min_int(self->count + 1, MOST_BODIES);
}

static void look_round(company *self, world_pos at)
{
    self->probe =
        (proximity_query){at,
                          {0, 0},
                          self->def->radius * (1 + 2 * STRIDE_SHARE) + max_float(self->def->crowd_radius, TOUCH_GAP),
                          self->def->mask,
                          add_neighbour};
    self->count = 0;
    thg_crowd_query_proximity(self->crowd, &self->probe);
}

// The wanted move, slowed by those ahead and pushed by those who press.
static vec2 crowd_move_of(const company *self)
{
    const throng_player_def *def = self->def;
    vec2 wanted = vec3_xz(def->move), way = vec2_normalize(wanted), push = {0, 0};
    float kept = 1;
    for (const neighbour *other = self->bodies; other < self->bodies + self->count; other++) {
        vec2 toward = vec2_normalize(other->offset);
        kept *= 1 - def->crowd_strength * clamp_float(1 - other->gap / def->crowd_radius, 0, 1) *
                        max_float(vec2_dot(toward, way), 0);
        if (other->gap <= TOUCH_GAP)
            push = vec2_add(push, vec2_scale(toward, min_float(vec2_dot(other->heading, toward), 0)));
    }
    return vec2_add(vec2_scale(wanted, kept),
                    vec2_scale(push, def->push_speed * def->seconds / max_float(vec2_length(push), 1)));
}

// The way out of the bodies that it overlaps.
static vec2 slide_off(const company *self)
{
    vec2 out = {0, 0};
    for (const neighbour *other = self->bodies; other < self->bodies + self->count && other->gap < -SLOP; other++) {
        vec2 toward = vec2_normalize(other->offset);
        out = vec2_add(out, vec2_scale(toward.x == 0 && toward.z == 0 ? (vec2){-1, 0} : toward, other->gap));
    }
    return vec2_scale(
        out, min_float(self->def->slide_off_speed * self->def->seconds / max_float(vec2_length(out), 1e-9f), 1));
}

static vec2 bend_stride(const company *self, vec2 stride)
{
    float length = vec2_length(stride);
    for (int push = 0; push <= MOST_PUSHES; push++) {
        const neighbour *worst = NULL;
        float deepest = SLOP;
        for (const neighbour *other = self->bodies; other < self->bodies + self->count; other++) {
            float depth = other->touch + min_float(other->gap, 0) - vec2_length(vec2_sub(other->offset, stride));
            if (depth <= (other->gap < -SLOP ? 0.01f * deepest : deepest) || (worst && depth <= deepest)) continue;
            deepest = depth;
            worst = other;
        }
        if (!worst) return vec2_length(stride) <= length + SLOP ? stride : (vec2){0, 0};
        stride = vec2_add(stride, vec2_scale(vec2_normalize(vec2_sub(stride, worst->offset)), deepest * 1.01f));
    }
    return (vec2){0, 0};
}

// As much of a rise as its head has room for.
static float rise_allowed(const playing *game, const character *body, world_pos at, float rise)
{
    float radius = min_float(body->radius * HEAD_SHARE, body->height / 2);
    vec3 head = vec3_add(world_pos_to_vec3(at), (vec3){0, body->height - radius, 0});
    throng_hit hit;
    if (rise <= 0 ||
        !thg_scenery_cast(game, head, vec3_add(head, (vec3){0, rise + CEILING_GAP, 0}), radius, body->layers, &hit) ||
        hit.normal.y >= 0)
        return rise;
    return max_float(hit.distance - CEILING_GAP, 0);
}

throng_player_move thg_resolve_player_move(const playing *game, const throng_player_def *def)
{
    const throng_grounding_settings *grounding = &game->step->settings->grounding;
    character body = {NULL,
                      def->radius,
                      def->height,
                      grounding->max_step_height,
                      game->step->level.min_ground_normal_y,
                      def->obstacle_mask,
                      COLLIDERS_ALL,
                      false,
                      0};
    company near = {.crowd = game->crowd, .def = def};
    world_pos start = world_pos_from_vec3(def->position), at = start;
    look_round(&near, at);
    vec2 move = crowd_move_of(&near);
    at = thg_scenery_slide(game, body, SCENERY_SET_COUNT, at, world_pos_moved(at, slide_off(&near)));
    int32_t strides = (int32_t)(vec2_length(move) / (def->radius * STRIDE_SHARE)) + 1;
    throng_player_move allowed = {.size = sizeof allowed};
    character feet = body;
    feet.layers = def->ground_mask;
    for (int32_t i = 0; i < strides; i++) {
        look_round(&near, at);
        at = thg_scenery_slide(game, body, SCENERY_SET_COUNT, at,
                               world_pos_moved(at, bend_stride(&near, vec2_scale(move, 1 / (float)strides))));
        float wanted_rise = def->move.y / (float)strides, rise = rise_allowed(game, &body, at, wanted_rise);
        allowed.hit_ceiling |= rise < wanted_rise;
        // It follows the ground down a step only from the ground, and never in a jump.
        float ground =
            def->ground_mask ? thg_scenery_ground_height(game, feet, at, feet.step_height + fabsf(rise)) : -INFINITY;
        bool was_grounded =
            def->ground_mask && wanted_rise <= 0 && ground >= at.y - feet.step_height &&
            (i ? allowed.grounded : thg_scenery_ground_height(game, feet, start, SLOP) >= start.y - SLOP);
        allowed.grounded = was_grounded || ground >= at.y + rise;
        at.y = allowed.grounded ? ground : at.y + rise;
    }
    look_round(&near, at);
    for (int32_t i = 0; i < near.count; i++) allowed.touching += near.bodies[i].gap <= TOUCH_GAP;
    vec2 gone = world_pos_delta(start, at);
    allowed.move = (vec3){gone.x, def->ground_mask || allowed.hit_ceiling ? at.y - start.y : def->move.y, gone.z};
    return allowed;
}
