// Moves the player as a disc among the agents' discs. The move is split into short substeps. A substep that would take
// the player deeper into an agent is deflected along that agent, or else is not taken. The agents that the player
// touches give way to a share of the move, which resistance.c finds: that share may overlap them a little, and the
// player's target pushes them out in the next step.
#include "gameplay/player/player.h"

#include "crowd/grid/proximity_query.h"
#include "gameplay/player/resistance.h"

// The longest substep, as a fraction of the player's radius.
#define SUBSTEP_FRACTION 0.5f
// The reach of the search for the bodies that a substep could meet, in the player's radii.
#define SUBSTEP_REACH (1 + 2 * SUBSTEP_FRACTION)
// The overlap that counts as none, in metres.
#define SLOP 0.001f
// In the player's radii: the deepest that a shove overlaps a body, and how far off the bodies that resist it may be.
#define SHOVE_DEPTH 0.5f
#define RESISTANCE_REACH 20.0f
// The player stops this many metres short of a ceiling, which would otherwise block it as a wall does.
#define CEILING_GAP 0.01f
// The sphere that is cast for a ceiling is this fraction of the player's width, so that it misses the walls that the
// player touches.
#define HEAD_WIDTH_FRACTION 0.9f
enum { MAX_DEFLECTIONS = 4 };

#define OWNER throng_player_def
static const throng_param player_rows[] = {
    OPAQUE_ROW(size),
    POSITION_ROW(position, "The position of the player's feet."),
    VEC3_ROW(move, "m", 0, -100, 100, "The move that the player wants to make."),
    FLOAT_ROW(seconds, "s", 1.0 / 60, 0, 10, "That the move takes."),
    FLOAT_ROW(radius, "m", 0.5, 0.05, 25, "The radius of the player's body."),
    FLOAT_ROW(height, "m", 1.8, 0.01, 1000, "The height of the player's body."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that are solid to the player. The rest pass through."),
    FLOAT_ROW(crowd_radius, "m", 0.5, 0.01, 25, "The gap within which agents ahead slow the player."),
    FLOAT_ROW(crowd_strength, "", 0.05, 0, 1,
              "The fraction of the move that is lost to one agent of the player's mass, touching and straight ahead. "
              "With 0, agents neither slow the player nor give way."),
    FLOAT_ROW(push_speed, "m/s", 0, 0, 100,
              "The speed at which agents that press on one side push the player; 0 turns that off."),
    FLOAT_ROW(slide_off_speed, "m/s", 4, 0, 100,
              "The speed at which the player leaves agents that it overlaps, as after landing on them."),
    MASK_ROW(obstacle_mask, 0,
             "The layers of the colliders that the player slides along. Unless this is 0, it slides along props and "
             "blocking modifiers too."),
    MASK_ROW(ground_mask, 0, "The layers that the player stands on. With 0, the game controls its height."),
    FLOAT_ROW(mass, "kg", 1, 0.001, 1e9,
              "The player's mass. An agent's resistance to a push is its own mass divided by this."),
};
const throng_param_table thg_player_def_table = DEF_TABLE("player_def", player_rows, ground_mask, NULL);
#undef OWNER

// The agents nearest to the player, sorted by gap and then by index.
typedef struct neighbourhood {
    proximity_query query;
    const crowd *crowd;
    const throng_player_def *def;
    world_pos start; // Of the whole move.
    vec2 focus;      // From the player to the point that the kept bodies are the nearest to.
    int32_t count, touching_count;
    neighbour bodies[MAX_NEIGHBOURS];
} neighbourhood;

static void add_neighbour(proximity_query *query, int32_t slot)
{
    neighbourhood *self = (neighbourhood *)query;
    const body *body = &self->crowd->agents.now.bodies[slot];
    const body_shape *shape = crowd_shape_at(self->crowd, slot);
    if (body->y >= query->from.y + self->def->height || query->from.y >= body->y + shape->height) return;
    neighbour added = {.offset = world_pos_delta(query->from, body_place(body)),
                       .heading = vec2_normalize(unpack_vec2(body->heading)),
                       .radius = shape->radius,
                       .radius_sum = shape->radius + self->def->radius,
                       .inverse_mass = shape->inverse_mass,
                       .index = body->index};
    added.gap = vec2_length(added.offset) - added.radius_sum;
    added.focus_gap = vec2_length(vec2_sub(added.offset, self->focus)) - added.radius_sum;
    bool was_touched = vec2_length(world_pos_delta(self->start, body_place(body))) <= added.radius_sum + TOUCH_GAP;
    if (was_touched && shape->inverse_mass > 0) added.give = SHOVE_DEPTH * self->def->radius;
    self->touching_count += added.gap <= TOUCH_GAP;
    int32_t at = self->count;
    for (; at > 0; at--) {
        const neighbour *before = &self->bodies[at - 1];
        if (before->focus_gap < added.focus_gap ||
            (before->focus_gap == added.focus_gap && before->index < added.index))
            break;
        if (at < MAX_NEIGHBOURS) self->bodies[at] = *before;
    }
    if (at < MAX_NEIGHBOURS) self->bodies[at] = added;
    self->count = min_int(self->count + 1, MAX_NEIGHBOURS);
}

// Finds the agents round a position. Those that are nearest to the end of `substep` come first, so that the ones in its
// way are kept however many touch the player. `radii` is the reach, in the player's radii.
static void find_neighbours(neighbourhood *self, world_pos at, vec2 substep, float radii)
{
    self->query = (proximity_query){at,
                                    {0, 0},
                                    self->def->radius * radii + max_float(self->def->crowd_radius, TOUCH_GAP),
                                    self->def->mask,
                                    add_neighbour};
    self->focus = substep;
    self->count = self->touching_count = 0;
    thg_crowd_query_proximity(self->crowd, &self->query);
}

// The move that the agents who press on the player give it.
static vec2 crowd_push(const neighbourhood *self)
{
    vec2 push = {0, 0};
    for (const neighbour *other = self->bodies; other < self->bodies + self->count; other++) {
        vec2 toward = vec2_normalize(other->offset);
        if (other->gap <= TOUCH_GAP)
            push = vec2_add(push, vec2_scale(toward, min_float(vec2_dot(other->heading, toward), 0)));
    }
    return vec2_scale(push, self->def->push_speed * self->def->seconds / max_float(vec2_length(push), 1));
}

// A move out of the agents that the player overlaps, at no more than `slide_off_speed`. The overlap that a shove may
// make is left, since a game can move its player several times between two steps.
static vec2 depenetration_move(const neighbourhood *self, vec2 shove)
{
    vec2 move = {0, 0};
    for (const neighbour *other = self->bodies; other < self->bodies + self->count && other->gap < -SLOP; other++) {
        vec2 toward = vec2_normalize(other->offset);
        float gap = vec2_dot(shove, toward) > 0 ? min_float(other->gap + other->give, 0) : other->gap;
        move = vec2_add(move, vec2_scale(toward.x == 0 && toward.z == 0 ? (vec2){-1, 0} : toward, gap));
    }
    return vec2_clamp_length(move, self->def->slide_off_speed * self->def->seconds);
}

// Deflects a substep until it takes the player no deeper into any agent, or if it `shoves` no deeper than the agent's
// give. Zero when that fails, or would lengthen it.
static vec2 deflect_substep(const neighbourhood *self, vec2 substep, bool shoves)
{
    float length = vec2_length(substep);
    for (int push = 0; push <= MAX_DEFLECTIONS; push++) {
        const neighbour *deepest_neighbour = NULL;
        float deepest = SLOP;
        for (const neighbour *other = self->bodies; other < self->bodies + self->count; other++) {
            float allowed_gap = min_float(other->gap, shoves ? -other->give : 0);
            float depth = other->radius_sum + allowed_gap - vec2_length(vec2_sub(other->offset, substep));
            if (depth <= (other->gap < -SLOP ? 0.01f * deepest : deepest) || (deepest_neighbour && depth <= deepest))
                continue;
            deepest = depth;
            deepest_neighbour = other;
        }
        if (!deepest_neighbour) return vec2_length(substep) <= length + SLOP ? substep : (vec2){0, 0};
        substep = vec2_add(substep,
                           vec2_scale(vec2_normalize(vec2_sub(substep, deepest_neighbour->offset)), deepest * 1.01f));
    }
    return (vec2){0, 0};
}

// Returns as much of a rise as the player's head has room for.
static float clamp_rise_to_ceiling(const scenery *scenery, const character *body, world_pos at, float rise)
{
    float radius = min_float(body->radius * HEAD_WIDTH_FRACTION, body->height / 2);
    vec3 head = vec3_add(world_pos_to_vec3(at), (vec3){0, body->height - radius, 0});
    throng_hit hit;
    if (rise <= 0 ||
        !thg_scenery_cast(scenery, head, vec3_add(head, (vec3){0, rise + CEILING_GAP, 0}), radius, body->layers,
                          &hit) ||
        hit.normal.y >= 0)
        return rise;
    return max_float(hit.distance - CEILING_GAP, 0);
}

throng_player_move thg_resolve_player_move(const crowd *crowd, const scenery *scenery, const throng_player_def *def)
{
    const throng_grounding_settings *grounding = &scenery->step->settings->grounding;
    character body = {NULL,
                      def->radius,
                      def->height,
                      grounding->max_step_height,
                      scenery->step->level.min_ground_normal_y,
                      def->obstacle_mask,
                      COLLIDERS_ALL,
                      false,
                      0};
    world_pos start = world_pos_from_vec3(def->position), at = start;
    neighbourhood nearby = {.crowd = crowd, .def = def, .start = start};
    find_neighbours(&nearby, at, (vec2){0, 0}, RESISTANCE_REACH);
    move_shares shares = thg_shares_of_player_move(nearby.bodies, nearby.count, def);
    vec2 shove = vec2_scale(vec3_xz(def->move), shares.shove);
    vec2 slide = vec2_add(vec2_scale(vec3_xz(def->move), shares.slide), crowd_push(&nearby));
    at = thg_scenery_slide(scenery, body, SCENERY_PROPS, at, world_pos_moved(at, depenetration_move(&nearby, shove)));
    int32_t substep_count = (int32_t)((vec2_length(shove) + vec2_length(slide)) / (def->radius * SUBSTEP_FRACTION)) + 1;
    shove = vec2_scale(shove, 1 / (float)substep_count);
    slide = vec2_scale(slide, 1 / (float)substep_count);
    throng_player_move allowed = {.size = sizeof allowed};
    character feet = body;
    feet.layers = def->ground_mask;
    for (int32_t i = 0; i < substep_count; i++) {
        find_neighbours(&nearby, at, vec2_add(shove, slide), SUBSTEP_REACH);
        vec2 substep = deflect_substep(&nearby, slide, false);
        if (shares.shove > 0) substep = deflect_substep(&nearby, vec2_add(substep, shove), true);
        at = thg_scenery_slide(scenery, body, SCENERY_PROPS, at, world_pos_moved(at, substep));
        float wanted_rise = def->move.y / (float)substep_count,
              rise = clamp_rise_to_ceiling(scenery, &body, at, wanted_rise);
        allowed.hit_ceiling |= rise < wanted_rise;
        // The player follows the ground down a step only if it was on the ground, and never in a jump.
        float ground =
            def->ground_mask ? thg_scenery_ground_height(scenery, feet, at, feet.step_height + fabsf(rise)) : -INFINITY;
        bool was_grounded =
            def->ground_mask && wanted_rise <= 0 && ground >= at.y - feet.step_height &&
            (i ? allowed.grounded : thg_scenery_ground_height(scenery, feet, start, SLOP) >= start.y - SLOP);
        allowed.grounded = was_grounded || ground >= at.y + rise;
        at.y = allowed.grounded ? ground : at.y + rise;
    }
    find_neighbours(&nearby, at, (vec2){0, 0}, SUBSTEP_REACH);
    allowed.touching = nearby.touching_count;
    vec2 travelled = world_pos_delta(start, at);
    allowed.move =
        (vec3){travelled.x, def->ground_mask || allowed.hit_ceiling ? at.y - start.y : def->move.y, travelled.z};
    return allowed;
}
