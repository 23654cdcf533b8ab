// The overlays of the game's rules.
#include "debug/overlays.h"
#include "gameplay/props/props.h"
#include "gameplay/spawning/recycler.h"
#include "gameplay/triggers/triggers.h"

#define PROP_COLOUR 0xd9a066ffu
#define TRIGGER_COLOUR 0xc86bffffu
#define SPAWNER_COLOUR 0x4dd2ffffu
#define SUPPORT_COLOUR 0x4d8dffffu
#define RECYCLE_COLOUR 0xff9933ffu
// The length of a projectile's trail, in seconds of flight.
#define TRAIL_TIME 0.03f

static void draw_spawner(const debug_draw *pen, const crowd *crowd, const throng_spawner_def *def)
{
    const target *followed = targets_find(&crowd->targets, def->follow);
    vec3 centre = followed ? vec3_add(followed->def.position, def->position) : def->position;
    if (def->shape == THRONG_SPAWNER_RECTANGLE) thg_debug_draw_box(pen, centre, 0, def->half_extents, SPAWNER_COLOUR);
    for (int end = 0; def->shape == THRONG_SPAWNER_RING && end < 2; end++)
        thg_debug_draw_ring(pen, centre, end ? def->radius.max : def->radius.min, 1, SPAWNER_COLOUR);
    for (int i = 0; def->shape == THRONG_SPAWNER_POINTS && i < def->point_count; i++)
        thg_debug_draw_ring(pen, vec3_add(centre, def->points[i]), MARKER_RADIUS, 1, SPAWNER_COLOUR);
}

static void draw_ways(const debug_draw *pen, const crowd *crowd, const gameplay *play)
{
    FOR_EACH_INDEX(index, &play->links) {
        const throng_link_def *def = &ITEM_AT(nav_link, &play->links, index)->def;
        thg_debug_draw_line(pen, def->from, def->to, LINK_COLOUR);
        thg_debug_draw_ring(pen, def->from, def->radius, 1, LINK_COLOUR);
        if (def->both_ways) thg_debug_draw_ring(pen, def->to, def->radius, 1, LINK_COLOUR);
    }
    FOR_EACH_INDEX(index, &crowd->targets.orders) {
        const order *own = order_in_slot(&crowd->targets, FIRST_ORDER_SLOT + (int32_t)index);
        thg_debug_draw_ring(pen, world_pos_to_vec3(own->goal.position), max_float(own->goal.radius, MARKER_RADIUS), 1,
                            own->is_noise ? WEAPON_COLOUR : LINK_COLOUR);
    }
}

static void draw_devices(const debug_draw *pen, const crowd *crowd, const gameplay *play)
{
    draw_ways(pen, crowd, play);
    vec3 at;
    FOR_EACH_INDEX(index, &play->props) {
        const prop *own = ITEM_AT(prop, &play->props, index);
        thg_debug_draw_box(pen, own->def.position, own->def.yaw, own->def.half_extents,
                           prop_is_solid(own) ? PROP_COLOUR : INACTIVE_COLOUR);
        if (own->damage_taken > 0 && prop_is_solid(own))
            thg_debug_draw_ring(pen, own->def.position, MARKER_RADIUS, 1 - own->damage_taken / own->def.health,
                                CLOSED_COLOUR);
    }
    FOR_EACH_INDEX(index, &play->triggers) {
        const trigger *volume = ITEM_AT(trigger, &play->triggers, index);
        uint32_t colour = volume->def.enabled ? TRIGGER_COLOUR : INACTIVE_COLOUR;
        if (!thg_find_trigger_centre(crowd, volume, &at)) continue;
        if (volume->def.shape == THRONG_TRIGGER_BOX)
            thg_debug_draw_box(pen, at, volume->def.yaw + volume->orbit_angle, volume->def.half_extents, colour);
        else
            thg_debug_draw_ring(pen, at, volume->def.radius, 1, colour);
    }
    FOR_EACH_INDEX(index, &play->turrets) {
        const throng_turret_def *def = &ITEM_AT(turret, &play->turrets, index)->def;
        if (thg_find_carrier(crowd, def->carrier, &at))
            thg_debug_draw_disc(pen, vec3_add(at, def->position), MARKER_RADIUS,
                                def->enabled ? WEAPON_COLOUR : INACTIVE_COLOUR);
    }
    FOR_EACH_INDEX(index, &play->projectiles) {
        const projectile *shot = ITEM_AT(projectile, &play->projectiles, index);
        thg_debug_draw_line(pen, vec3_sub(shot->position, vec3_scale(shot->velocity, TRAIL_TIME)), shot->position,
                            WEAPON_COLOUR);
    }
    FOR_EACH_INDEX(index, &play->spawners)
        draw_spawner(pen, crowd, ITEM_AT(throng_spawner_def, &play->spawners, index));
}

static void draw_recycler(const debug_draw *pen, const throng_recycler_settings *settings, vec3 at, vec2 forward)
{
    thg_debug_draw_ring(pen, at, settings->combat_radius, 1, OPEN_COLOUR);
    thg_debug_draw_ring(pen, at, settings->support_radius, 1, SUPPORT_COLOUR);
    thg_debug_draw_ring(pen, at, settings->recycle_radius, 1, RECYCLE_COLOUR);
    float yaw = thg_yaw_of_direction(forward), half = settings->front_arc_deg * RADIANS_PER_DEGREE / 2;
    for (int end = 0; end < 2; end++) {
        vec2 edge = thg_direction_of_yaw(end ? yaw + half : yaw - half);
        thg_debug_draw_line(pen, vec3_add_planar(at, vec2_scale(edge, settings->front_distance.min)),
                            vec3_add_planar(at, vec2_scale(edge, settings->front_distance.max)), WEAPON_COLOUR);
        if (pen->hooks.arc)
            pen->hooks.arc(at, end ? settings->front_distance.max : settings->front_distance.min, yaw - half,
                           yaw + half, WEAPON_COLOUR, pen->hooks.context);
    }
    thg_debug_draw_arrow(pen, at, vec2_scale(forward, settings->front_distance.min), "forward", FLOW_COLOUR);
}

void thg_draw_gameplay_overlays(const debug_draw *pen, const throng_world *world)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    const targets *targets = &world->crowd.targets;
    if (pen->play) draw_devices(pen, &world->crowd, &world->gameplay);
    if (!pen->recycler) return;
    FOR_EACH_INDEX(index, targets) {
        const target *each = &targets->items[index];
        if (is_player(&each->def, &world->settings.recycler))
            draw_recycler(pen, &world->settings.recycler, each->def.position, thg_player_forward(&game, index));
    }
}
