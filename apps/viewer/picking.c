// What is under the pointer.
#include "entity_shapes.h"
#include "viewer.h"

// How far off a click may be, in the window's units.
#define SLACK 12.0f

ray pick_ray(const viewer *self, throng_pixel at)
{
    return lens_ray(&self->lens, (throng_pixel){at.x, at.y - self->top});
}

// As far as the camera sees, and within the world's limits.
static throng_query_def ray_query(const viewer *self, throng_pixel at)
{
    ray line = pick_ray(self, at);
    vec3 limit = v3(THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    throng_query_def def =
        throng_default_query_def(THRONG_QUERY_FIRST_HIT, least_of(most_of(line.from, scaled(limit, -1)), limit));
    def.to = least_of(most_of(along(line.from, line.way, 4 * self->camera.distance + 400), scaled(limit, -1)), limit);
    return def;
}

static throng_hit first_hit(const viewer *self, const throng_query_def *def)
{
    throng_hit hit = {.size = sizeof hit};
    int32_t count = 0;
    throng_world_query(self->session.world, def, &hit, 1, &count, NULL);
    return count ? hit : (throng_hit){0};
}

vec3 pick_ground(const viewer *self, throng_pixel at)
{
    throng_query_def line = ray_query(self, at);
    throng_cast_def def = throng_default_cast_def(line.from, line.to);
    throng_collider_hit hit = {.size = sizeof hit};
    throng_world_cast_colliders(self->session.world, &def, &hit, NULL);
    return hit.collider.generation ? hit.point : ray_at_height(pick_ray(self, at), 0);
}

// What the player saw is what counts. A click beside a small body takes the nearest.
throng_agent_id pick_agent(const viewer *self, throng_pixel at)
{
    throng_query_def def = ray_query(self, at);
    def.positions = THRONG_POSITIONS_DRAWN;
    def.collider_mask = UINT32_MAX;
    throng_hit hit = first_hit(self, &def);
    if (hit.what.kind == THRONG_KIND_AGENT) return throng_ref_agent(hit.what);
    def = throng_default_query_def(THRONG_QUERY_NEAREST, pick_ground(self, at));
    def.positions = THRONG_POSITIONS_DRAWN;
    def.radius = SLACK * lens_pixel_at(&self->lens, def.from);
    return throng_ref_agent(first_hit(self, &def).what);
}

throng_ref pick_wall(const viewer *self, throng_pixel at)
{
    throng_query_def def = ray_query(self, at);
    def.mask = 0;
    def.collider_mask = UINT32_MAX;
    throng_ref found = first_hit(self, &def).what;
    return is_dropped_wall(self->session.live.history.stage, found) ? found : (throng_ref){0};
}

throng_ref pick_target(const viewer *self, throng_pixel at)
{
    ref_list targets = {0};
    list_things(self->session.world, THRONG_KIND_TARGET, &targets);
    throng_ref found = {0};
    float nearest = 1;
    for (size_t i = 0; i < targets.count; i++) {
        throng_target_def def;
        if (!scenery_target_at(self->session.world, ID_OF(target, targets.items[i]), viewer_lag(self), &def)) continue;
        vec3 on_top =
            sub(ray_at_height(pick_ray(self, at), def.position.y + (def.destination ? 0 : def.height)), def.position);
        vec3 local = placed(upright(v3(0, 0, 0), -def.yaw), on_top);
        if (!found.kind && fabsf(local.x) < def.half_width && fabsf(local.z) < def.half_depth) found = targets.items[i];
        float reach = fmaxf(SLACK, fminf(def.radius, 0.5f) / lens_pixel_at(&self->lens, def.position));
        for (int part = 0; part <= 4; part++) {
            throng_pixel seen;
            if (!lens_project(&self->lens, raised(def.position, (def.destination ? 3 : def.height) * (float)part / 4),
                              &seen))
                continue;
            float gap = hypotf(seen.x - at.x, seen.y + self->top - at.y) / reach;
            if (gap < nearest) nearest = gap, found = targets.items[i];
        }
    }
    free(targets.items);
    return found;
}

// By its slot, or with a slot of -1 by its index.
static throng_agent_id find_listed(const throng_world *world, int32_t slot, uint32_t index)
{
    ref_list agents = {0};
    list_things(world, THRONG_KIND_AGENT, &agents);
    throng_ref found = {0};
    for (size_t i = 0; i < agents.count; i++)
        if (slot < 0 ? agents.items[i].index == index : i == (size_t)slot) found = agents.items[i];
    free(agents.items);
    return throng_ref_agent(found);
}

throng_agent_id agent_with_index(const throng_world *world, uint32_t index) { return find_listed(world, -1, index); }
throng_agent_id agent_in_slot(const throng_world *world, int32_t slot) { return find_listed(world, slot, UINT32_MAX); }
