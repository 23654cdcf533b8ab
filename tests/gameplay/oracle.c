#include "gameplay/oracle.h"

#include "support/exact.h"

// In metres: a body this near to the edge of a query may count either way, and a distance may be this far out.
#define EDGE 2e-3
#define DISTANCE_ERROR 5e-3
enum { MOST_AGENTS = 512, ROUNDS = 30 };

// An upright capsule, from the query's origin, and the query.
typedef struct part {
    point low;
    double rise, radius;
    const throng_query_def *def;
    point way; // to the query's other end
} part;

static double to_part(const part *self, point from)
{
    point core = self->low;
    core.y = fmin(fmax(from.y, core.y), core.y + self->rise);
    return length(plus(core, from, -1)) - self->radius;
}

static double to_box(const throng_query_def *def, point from)
{
    throng_quat q = def->rotation;
    point axis = {-q.x, -q.y, -q.z}, turn = cross(axis, plus(cross(axis, from), from, q.w));
    point own = plus(from, turn, 2 / (dot(axis, axis) + (double)q.w * q.w)), half = of(def->half_extents);
    return length((point){fmax(fabs(own.x) - half.x, 0), fmax(fabs(own.y) - half.y, 0), fmax(fabs(own.z) - half.z, 0)});
}

static double to_cone(const part *self, point from)
{
    double reach = length(self->way), range = length(from);
    double beyond = atan2(length(cross(from, self->way)), dot(from, self->way)) -
                    (double)self->def->half_angle_deg * RADIANS_PER_DEGREE;
    if (beyond <= 0) return fmax(range - reach, 0);
    double foot = fmin(fmax(range * cos(beyond), 0), reach);
    return hypot(range * cos(beyond) - foot, range * sin(beyond));
}

// The gap at a share of the way up the part for a box or a cone, and otherwise along the query. It is convex.
static double gap_at(const part *self, double share)
{
    point core = {self->low.x, self->low.y + self->rise * share, self->low.z};
    if (self->def->kind == THRONG_QUERY_BOX) return to_box(self->def, core) - self->radius;
    if (self->def->kind == THRONG_QUERY_CONE) return to_cone(self, core) - self->radius;
    return to_part(self, plus((point){0, 0, 0}, self->way, share)) - self->def->radius;
}

static double nearest_share(const part *self)
{
    double low = 0, high = 1;
    for (int round = 0; round < ROUNDS; round++) {
        double middle = (low + high) / 2;
        *(gap_at(self, middle) < gap_at(self, middle + 1e-9) ? &high : &low) = middle;
    }
    return low;
}

// How far along a cast the gap first closes to `slack`; infinity for never.
static double first_touch(const part *self, double nearest, double slack)
{
    double low = 0, high = nearest;
    if (gap_at(self, nearest) > slack) return INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double middle = (low + high) / 2;
        *(gap_at(self, middle) <= slack ? &high : &low) = middle;
    }
    return low * length(self->way);
}

// The least and the greatest distance that is right for an agent. The first is infinite when it must not be found, and
// the second unless it must.
typedef struct verdict {
    double least, most;
} verdict;

static void judge_part(const part *self, verdict *so_far)
{
    // Most agents are nowhere near the query.
    const throng_query_def *def = self->def;
    double distance = fmax(to_part(self, (point){0, 0, 0}), 0);
    if (distance > length(self->way) + def->radius + length(of(def->half_extents))) return;
    double nearest = nearest_share(self), gap = gap_at(self, nearest);
    bool is_cast = def->kind == THRONG_QUERY_FIRST_HIT || def->kind == THRONG_QUERY_ALL_HITS;
    so_far->least = fmin(so_far->least, is_cast ? first_touch(self, nearest, EDGE) : gap <= EDGE ? distance : INFINITY);
    so_far->most = fmin(so_far->most, is_cast ? first_touch(self, nearest, -EDGE) : gap <= -EDGE ? distance : INFINITY);
}

static verdict judge_agent(const throng_world *world, const throng_query_def *def, const throng_archetype_def *kinds,
                           throng_agent_id agent)
{
    const throng_archetype_def *kind = &kinds[int_field(world, agent, THRONG_AGENT_ARCHETYPE) - 1];
    verdict found = {INFINITY, INFINITY};
    if (!(def->mask >> kind->layer & 1)) return found;
    throng_agent_field field =
        def->positions == THRONG_POSITIONS_DRAWN ? THRONG_AGENT_DRAWN_POSITION : THRONG_AGENT_POSITION;
    point feet = plus(of(vec3_field(world, agent, field)), of(def->from), -1);
    point way = plus(of(def->to), of(def->from), -1);
    judge_part(
        &(part){
            {feet.x, feet.y + kind->radius, feet.z}, fmax(kind->height - 2 * kind->radius, 0), kind->radius, def, way},
        &found);
    for (const throng_hitbox *box = kind->hitboxes; box < kind->hitboxes + THRONG_MAX_HITBOXES && box->tag; box++) {
        double yaw = float_field(world, agent, THRONG_AGENT_YAW);
        point own = of(box->position),
              turned = {own.x * cos(yaw) + own.z * sin(yaw), own.y, own.z * cos(yaw) - own.x * sin(yaw)};
        judge_part(&(part){plus(feet, turned, 1), 0, box->radius, def, way}, &found);
    }
    return found;
}

static const throng_hit *find_hit(const throng_hit *hits, int32_t count, throng_ref what)
{
    for (const throng_hit *hit = hits; hit < hits + count; hit++)
        if (SAME_ID(hit->what, what)) return hit;
    return NULL;
}

int32_t check_query(const throng_world *world, const throng_query_def *def, int32_t capacity)
{
    static throng_hit hits[MOST_AGENTS];
    static throng_ref agents[MOST_AGENTS];
    static throng_archetype_def kinds[8];
    for (uint32_t i = 0; i < (uint32_t)throng_archetype_count(world); i++) {
        kinds[i].size = sizeof *kinds;
        assert_ok(throng_archetype_get(world, (throng_archetype_id){i + 1}, &kinds[i], NULL));
    }
    hits->size = sizeof *hits;
    int32_t count, living = throng_world_list(world, THRONG_KIND_AGENT, agents, MOST_AGENTS);
    throng_status status = throng_world_query(world, def, hits, capacity, &count, NULL);
    assert_int_equal(status, count > capacity ? THRONG_PARTIAL : THRONG_OK);
    int32_t room = def->kind == THRONG_QUERY_FIRST_HIT ? 1 : capacity, written = min_int(count, room);
    for (int32_t i = 1; i < written; i++)
        assert_true(hits[i - 1].distance < hits[i].distance ||
                    (hits[i - 1].distance == hits[i].distance && hits[i - 1].what.index < hits[i].what.index));

    int32_t may = 0, must = 0, named = 0;
    double horizon = written == room ? hits[room - 1].distance : INFINITY;
    for (int32_t i = 0; i < living; i++) {
        verdict right = judge_agent(world, def, kinds, throng_ref_agent(agents[i]));
        const throng_hit *hit = find_hit(hits, written, agents[i]);
        may += right.least < INFINITY;
        must += right.most < INFINITY;
        named += hit != NULL;
        assert_that(hit ? hit->distance >= right.least - DISTANCE_ERROR && hit->distance <= right.most + DISTANCE_ERROR
                        : right.most >= horizon - DISTANCE_ERROR,
                    "a query of kind %d has agent %u at %g m, and not from %g to %g", def->kind, agents[i].index,
                    hit ? hit->distance : INFINITY, right.least, right.most);
    }
    assert_int_equal(named, written);
    int32_t limit = def->kind == THRONG_QUERY_FIRST_HIT || def->kind == THRONG_QUERY_NEAREST ? room : MOST_AGENTS;
    assert_in_range(count, min_int(must, limit), min_int(may, limit));
    return count;
}
