// The checks behind throng_world_check, one function for each part of a world.
#include "debug/setup_check.h"

#include "base/platform/float_mode.h"
#include "crowd/movement/movement.h"
#include "gameplay/carrier.h"
#include "gameplay/props/props.h"
#include "gameplay/spawning/recycler.h"
#include "gameplay/triggers/triggers.h"
#include "nav/surface/surface.h"
#include "world/gameplay_contexts.h"
#include "world/modifier_would_cut.h"
#include "world/world.h"

#include <stdarg.h>
#include <stdio.h>

// How many random points of a spawner, or of the recycler's arc, are tried.
enum { SAMPLE_POINTS = 512 };

// The state of one run of the checks.
typedef struct checker {
    const throng_world *world;
    void (*warn)(const char *warning, void *context);
    void *context;
    int32_t warning_count;
    uint32_t agent_layers, prey_layers, target_layers; // Masks of the layers that are in use.
    bool has_attackers;
} checker;

// Counts and reports a warning, if `condition` holds.
PRINTF_LIKE(3) static void warn_if(checker *self, bool condition, const char *format, ...)
{
    if (!condition) return;
    char line[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    self->warning_count++;
    if (self->warn) self->warn(line, self->context);
}

// Notes which layers the archetypes and targets are on, and whether any archetype can damage a prop.
static void collect_layers(checker *self)
{
    const crowd *crowd = &self->world->crowd;
    for (int32_t i = 0; i < crowd->archetypes.declared_count; i++) {
        const throng_archetype_def *def = &crowd->archetypes.items[i].def;
        if (crowd->archetypes.items[i].is_destroyed) continue;
        self->agent_layers |= 1u << def->layer;
        self->has_attackers |= def->attack.swing.enabled || def->attack.contact.enabled ||
                               (def->attack.ranged.enabled && def->attack.ranged.weapon.hurts_props);
    }
    FOR_EACH_INDEX(index, &crowd->targets) {
        const throng_target_def *def = &crowd->targets.items[index].def;
        self->target_layers |= 1u << def->layer;
        self->prey_layers |= (uint32_t)!def->destination << def->layer;
    }
}

// Whether any agent of an archetype has been given a target or an order.
static bool any_has_override_or_goal(const crowd *crowd, int32_t archetype)
{
    const agents *agents = &crowd->agents;
    for (const body *body = agents->now.bodies; body < agents->now.bodies + agents->count; body++)
        if (variant_of(&crowd->archetypes, body).base == archetype &&
            (agents->target_overrides[body->index].generation || (body->status & STATUS_GOAL)))
            return true;
    return false;
}

// Warns of the agents of an archetype that follow routes, and have none to their target.
static void check_routes(checker *self, int32_t index, const char *name)
{
    const throng_world *world = self->world;
    const throng_archetype_def *def = &world->crowd.archetypes.items[index].def;
    if (!world->navigator || !world->settings.navigation.enabled || world->settings.stacking.enabled ||
        def->climbing.enabled || def->passive || def->immovable || def->flying || def->behaviour.ignore_routes)
        return;
    cut_off_agents found;
    warn_if(self, !thg_world_find_cut_off_agents(world, index, &found),
            "the routes of %s were not checked, for lack of memory", name);
    if (!found.count) return;
    char target_name[THRONG_NAME_SIZE + 16];
    if (found.target->def.name[0])
        (void)snprintf(target_name, sizeof target_name, "\"%s\"", found.target->def.name);
    else
        (void)snprintf(target_name, sizeof target_name, "target %d", (int)(found.target - world->crowd.targets.items));
    warn_if(
        self, true,
        "%s has %d agent%s with no route to a target: no way that a body of radius %g m fits leads from agent %u to %s",
        name, found.count, found.count == 1 ? "" : "s", (double)def->radius, found.first.index, target_name);
}

static void check_archetype(checker *self, int32_t index)
{
    const throng_world *world = self->world;
    const throng_archetype_def *def = &world->crowd.archetypes.items[index].def;
    const throng_attack_profile *attack = &def->attack;
    const throng_approach_behaviour *approach = &def->behaviour.approach;
    char name[THRONG_NAME_SIZE + 16];
    if (def->name[0])
        (void)snprintf(name, sizeof name, "archetype \"%s\"", def->name);
    else
        (void)snprintf(name, sizeof name, "archetype %d", index + 1);
    bool attacks = attack->swing.enabled || attack->contact.enabled || attack->ranged.enabled;
    warn_if(self, attack->hostile_mask && !(attack->hostile_mask & self->agent_layers),
            "%s has a hostile_mask that no archetype is in", name);
    warn_if(self, def->passive && (attacks || attack->hostile_mask), "%s is passive, so it never attacks", name);
    warn_if(self, def->target_mask && self->target_layers && !(def->target_mask & self->target_layers),
            "%s has a target_mask that allows none of the targets", name);
    warn_if(self,
            !def->target_mask && self->target_layers && !def->passive && !def->immovable && !attack->hostile_mask &&
                !any_has_override_or_goal(&world->crowd, index),
            "%s has an empty target_mask, so it chooses no target", name);
    warn_if(self,
            attack->swing.enabled && approach->enabled &&
                approach->standoff > attack->swing.reach + approach->arrival_distance,
            "%s stands off at %g m, beyond the %g m reach of its swing", name, (double)approach->standoff,
            (double)attack->swing.reach);
    warn_if(self, attacks && !world->settings.events.damage && self->prey_layers,
            "%s attacks, but events.damage is off, so no target hears of it", name);
    warn_if(self,
            attacks && !attack->hostile_mask && !(def->target_mask & self->prey_layers) &&
                !slot_map_count(&world->gameplay.props),
            "%s attacks, but there is no prey in its target_mask, no hostile and no prop", name);
    warn_if(self, def->behaviour.awareness.walls_block_sight && !world->navigator,
            "%s has walls_block_sight, which needs a baked surface", name);
    check_routes(self, index, name);
}

// Whether a flow modifier is attached to a collider, and so tells routes what the game wants them to know of it.
static bool has_modifier(const throng_world *world, uint32_t collider_index)
{
    FOR_EACH_INDEX(index, &world->modifiers) {
        throng_collider_id attached = world->modifiers.items[index].def.collider;
        if (attached.generation && attached.index == collider_index) return true;
    }
    return false;
}

// Whether a collider blocks agents, and the baked surface neither has it nor is about to.
static bool is_missing_from_bake(const throng_world *world, uint32_t index)
{
    const collider *member = &world->colliders.colliders[index];
    if (member->baked || member->rebake_queued ||
        !collider_is_solid_on(member, world->settings.obstacle_blocking.mask) || has_modifier(world, index))
        return false;
    const surface_frame *frame = &thg_navigator_surface(world->navigator)->frame;
    if (!frame->is_tile_grid) return true;
    // A surface of tile grids marks no other shape as baked. It lacks one that stands where it has a walkable tile.
    world_pos foot = world_pos_from_vec3(clamp_to_world(bounds_centre(member->box)));
    foot.y = member->box.min.y;
    if (!world->crowd.archetypes.count ||
        !thg_navigator_snap_to_walkable(world->navigator, &foot, 0, frame->cell_size / 4))
        return false;
    const crowd_step step = thg_world_make_crowd_step(world);
    character body = thg_character_of_body(&step, world->crowd.archetypes.shapes, &world->colliders, COLLIDERS_ALL);
    return thg_character_penetration(&body, member, foot) > 0;
}

static void check_unbaked_colliders(checker *self)
{
    const throng_world *world = self->world;
    if (!world->navigator || !world->settings.navigation.enabled) return;
    int32_t count = 0;
    uint32_t first = 0;
    FOR_EACH_INDEX(index, &world->colliders)
        if (is_missing_from_bake(world, index) && !count++) first = index;
    const char *advice = "bake again, turn on auto_rebake, or attach a modifier";
    warn_if(self, count == 1, "collider %u is missing from the bake, so routes do not know it; %s", first, advice);
    warn_if(self, count > 1, "collider %u and %d more are missing from the bake, so routes do not know them; %s", first,
            count - 1, advice);
}

// Warns when every goal slot is taken, and an agent was sent to a target that has none.
static void check_goal_slots(checker *self)
{
    const crowd *crowd = &self->world->crowd;
    int32_t taken = 0, left_out = 0;
    for (int32_t slot = 0; slot < crowd->targets.goal_count; slot++) taken += goal_is_live(&crowd->targets.goals[slot]);
    for (int32_t slot = 0; taken == FIRST_ORDER_SLOT && slot < crowd->agents.count; slot++) {
        const target *sent_to =
            targets_find(&crowd->targets, crowd->agents.target_overrides[crowd->agents.now.bodies[slot].index]);
        left_out += sent_to && sent_to->def.enabled && sent_to->slot < 0;
    }
    warn_if(self, left_out > 0,
            "agents are sent to more than the %d targets that can be chased at once, so %d of them go nowhere", taken,
            left_out);
}

// Checks the colliders, the surface, the flow modifiers and the links.
static void check_level(checker *self)
{
    const throng_world *world = self->world;
    const throng_settings *settings = &world->settings;
    uint32_t layers = 0;
    FOR_EACH_INDEX(index, &world->colliders)
        layers |= (uint32_t)!world->colliders.colliders[index].def.trigger
                  << world->colliders.colliders[index].def.layer;
    uint32_t used_layers =
        settings->obstacle_blocking.mask | settings->grounding.mask |
        (world->navigator ? baked_collider_mask(&thg_navigator_surface(world->navigator)->frame) : 0);
    warn_if(self, layers & ~used_layers, "the colliders on layer %d are in no mask, so agents ignore them",
            layers & ~used_layers ? lowest_set_bit(layers & ~used_layers) : 0);
    warn_if(self, layers && settings->obstacle_blocking.enabled && !settings->obstacle_blocking.mask,
            "obstacle_blocking is on, and its mask is empty");
    warn_if(self, layers && settings->grounding.enabled && !settings->grounding.mask,
            "grounding is on, and its mask is empty");
    warn_if(self, layers && !world->navigator && settings->navigation.enabled && self->target_layers,
            "the level has no baked surface, so agents steer straight at its walls");
    warn_if(self, world->navigator && !thg_navigator_surface(world->navigator)->index.walkable_cells,
            "the baked surface has no walkable cell");
    warn_if(self,
            !world->navigator && (settings->navigation.congestion_reroute || settings->navigation.congestion_bias > 0),
            "congestion is on, which needs a baked surface");
    FOR_EACH_INDEX(index, &world->modifiers) {
        const throng_modifier_def *def = &world->modifiers.items[index].def;
        if (world->modifiers.items[index].owner) continue;
        warn_if(self, !def->blocks_agents && def->route == THRONG_ROUTE_FREE,
                "modifier %u neither blocks agents nor changes a route", index);
        warn_if(self, def->route != THRONG_ROUTE_FREE && !world->navigator,
                "modifier %u changes no route, since there is no baked surface", index);
        warn_if(self, self->agent_layers && !(def->mask & self->agent_layers),
                "modifier %u has a mask that no archetype is in", index);
    }
    FOR_EACH_INDEX(index, &world->gameplay.links) {
        const throng_link_def *def = &ITEM_AT(nav_link, &world->gameplay.links, index)->def;
        world_pos from = world_pos_from_vec3(def->from), to = world_pos_from_vec3(def->to);
        warn_if(self, self->agent_layers && !(def->mask & self->agent_layers),
                "link %u has a mask that no archetype is in", index);
        warn_if(self,
                !def->baked && (!world->navigator ||
                                !thg_navigator_snap_to_walkable(world->navigator, &from, 0, def->radius + 0.5f) ||
                                !thg_navigator_snap_to_walkable(world->navigator, &to, 0, def->radius + 0.5f)),
                "link %u has an end that is not on a baked surface", index);
    }
    warn_if(self, settings->navigation.auto_rebake && !world->navigator, "auto_rebake is on, which needs a first bake");
    warn_if(self, settings->navigation.auto_rebake && world->navigator && world->gameplay.surface_is_bare,
            "auto_rebake is on, and the surface was loaded without the colliders that it needs");
}

// Checks the triggers, turrets and props.
static void check_entities(checker *self)
{
    const gameplay *gameplay = &self->world->gameplay;
    FOR_EACH_INDEX(index, &gameplay->triggers) {
        const throng_trigger_def *def = &ITEM_AT(trigger, &gameplay->triggers, index)->def;
        warn_if(self, !(def->mask & self->agent_layers), "trigger %u has a mask that no archetype is in", index);
        warn_if(self, is_harmless(&def->damage) && !self->world->settings.events.triggers,
                "trigger %u does no damage, and events.triggers is off", index);
        warn_if(self, def->orbit_speed != 0 && !def->carrier.kind,
                "trigger %u has an orbit_speed, and no carrier to circle", index);
    }
    FOR_EACH_INDEX(index, &gameplay->turrets)
        warn_if(self, !(ITEM_AT(turret, &gameplay->turrets, index)->def.weapon.hurt_mask & self->agent_layers),
                "turret %u has a hurt_mask that no archetype is in", index);
    FOR_EACH_INDEX(index, &gameplay->props) {
        const throng_prop_def *def = &ITEM_AT(prop, &gameplay->props, index)->def;
        warn_if(self, def->kind == THRONG_PROP_BREAKABLE && !self->has_attackers,
                "prop %u is breakable, but no archetype attacks", index);
        warn_if(self, def->blocks_routes && (def->kind == THRONG_PROP_BREAKABLE || !self->world->navigator),
                "prop %u has blocks_routes, which needs a baked surface and a prop that is not breakable", index);
    }
}

// Whether a route may lead from a point to a target that a director's agents would chase. True if there is none.
static bool has_route_to_target(const throng_world *world, const throng_director_def *def, uint32_t target_mask,
                                world_pos from)
{
    const targets *targets = &world->crowd.targets;
    bool has_own_target = id_pool_is_live(&targets->ids, def->target.index, def->target.generation);
    bool has_target = false;
    FOR_EACH_INDEX(index, targets) {
        const target *candidate = &targets->items[index];
        if (has_own_target ? index != def->target.index : !(target_mask >> candidate->def.layer & 1)) continue;
        if (thg_navigator_may_connect(world->navigator, from, world_pos_from_vec3(candidate->def.position)))
            return true;
        has_target = true;
    }
    return !has_target;
}

// Warns unless some point of the spawner at `index` is walkable, off screen if it must be, and has a route.
static void check_spawn_points(checker *self, uint32_t index, const throng_director_def *def, int32_t archetype)
{
    const throng_world *world = self->world;
    const throng_spawner_def *spawner = ITEM_AT(throng_spawner_def, &world->gameplay.spawners, index);
    const throng_archetype_def *archetype_def = &world->crowd.archetypes.items[archetype].def;
    vec3 followed;
    thg_find_carrier(&world->crowd, throng_target_ref(spawner->follow), &followed);
    const crowd_step step = thg_world_make_crowd_step(world);
    const spawn_scene scene = world_spawn_scene(world, &step);
    view_frustums views = {0};
    if (spawner->off_screen)
        thg_view_frustums_init(&views, &world->gameplay.views, world->settings.recycler.viewport_padding);
    vec3 centre = vec3_add(followed, spawner->position);
    int32_t walkable = 0, off_screen = 0, reachable = 0;
    rng_state state = 0;
    for (int32_t i = 0; i < SAMPLE_POINTS && !reachable; i++) {
        world_pos at =
            world_pos_from_vec3(clamp_to_world(vec3_add(centre, thg_random_spawner_offset(spawner, &state))));
        spawn_point_status status = thg_check_spawn_point(&scene, &views, archetype, -1, &at);
        walkable += status != SPAWN_POINT_UNWALKABLE;
        if (status == SPAWN_POINT_UNWALKABLE || status == SPAWN_POINT_ON_SCREEN) continue;
        off_screen++;
        reachable += !world->navigator || archetype_def->flying ||
                     has_route_to_target(world, def, archetype_def->target_mask, at);
    }
    warn_if(self, !reachable, "spawner %u %s", index,
            !walkable     ? "has no ground with room for its agents"
            : !off_screen ? "keeps off screen, and is all on screen"
                          : "is unreachable: no route leads from it to a target");
}

static void check_director(checker *self, uint32_t director_index)
{
    const gameplay *gameplay = &self->world->gameplay;
    const throng_director_def *def = &ITEM_AT(director, &gameplay->directors, director_index)->def;
    bool has_spawner = false;
    int32_t archetype = -1;
    for (int i = 0; i < THRONG_MAX_MIX; i++)
        if (def->mix[i].archetype.index && def->mix[i].weight > 0) archetype = (int32_t)def->mix[i].archetype.index - 1;
    FOR_EACH_INDEX(index, &gameplay->spawners) {
        const throng_spawner_def *spawner = ITEM_AT(throng_spawner_def, &gameplay->spawners, index);
        if (spawner->director.index != director_index) continue;
        has_spawner |= spawner->weight > 0;
        warn_if(self, spawner->off_screen && !gameplay->views.count,
                "spawner %u keeps off screen, but the world has no view", index);
        if (archetype >= 0) check_spawn_points(self, index, def, archetype);
    }
    warn_if(self, !has_spawner, "director %u has no spawner", director_index);
    warn_if(self, archetype < 0, "director %u has no archetype with any weight", director_index);
    warn_if(self, def->mode == THRONG_DIRECT_MAINTAIN && !def->max_alive, "director %u maintains a max_alive of 0",
            director_index);
    warn_if(self, def->rate == 0 && (def->mode == THRONG_DIRECT_CONTINUOUS || def->mode == THRONG_DIRECT_ENCOUNTER),
            "director %u has a rate of 0", director_index);
    warn_if(self, def->max_alive > self->world->crowd.agents.capacity,
            "director %u has a max_alive of %d, and the world has room for %d", director_index, def->max_alive,
            self->world->crowd.agents.capacity);
}

// Whether every sampled point of the recycler's arc ahead of a player is on screen.
static bool arc_is_on_screen(const throng_world *world, const throng_target_def *player)
{
    const throng_recycler_settings *settings = &world->settings.recycler;
    view_frustums views;
    thg_view_frustums_init(&views, &world->gameplay.views, settings->viewport_padding);
    rng_state state = 0;
    for (int32_t i = 0; i < SAMPLE_POINTS; i++) {
        world_pos at = world_pos_moved(world_pos_from_vec3(player->position),
                                       thg_random_front_offset(settings, thg_direction_of_yaw(player->yaw), &state));
        if (!is_on_screen(&views, at, world->crowd.archetypes.shapes)) return false;
    }
    return true;
}

static void check_recycler(checker *self)
{
    const throng_recycler_settings *settings = &self->world->settings.recycler;
    const throng_recycler_counts *counts = &self->world->gameplay.recycler_counts;
    if (!settings->enabled) return;
    warn_if(self, !(settings->player_mask & self->prey_layers), "the recycler has no prey in its player_mask");
    warn_if(self, !(settings->mask & self->agent_layers), "the recycler has a mask that no archetype is in");
    warn_if(self, settings->require_offscreen && !self->world->gameplay.views.count,
            "the recycler has require_offscreen, but the world has no view, so agents will jump in plain sight");
    FOR_EACH_INDEX(index, &self->world->crowd.targets) {
        const throng_target_def *def = &self->world->crowd.targets.items[index].def;
        if (self->agent_layers && settings->require_offscreen && is_player(def, settings))
            warn_if(self, arc_is_on_screen(self->world, def),
                    "the recycler's arc ahead of \"%s\" is all on screen; widen front_arc_deg or raise front_distance",
                    def->name);
    }
    warn_if(self, counts->unplaced && !counts->recycled,
            "the recycler has found no spot for any of %llu agents; its counters give the causes",
            (unsigned long long)counts->unplaced);
}

int32_t thg_check_setup(const throng_world *world, void (*warn)(const char *warning, void *context), void *context)
{
    checker self = {world, warn, .context = context};
    float_mode caller = thg_float_mode_enter();
    collect_layers(&self);
    for (int32_t i = 0; i < world->crowd.archetypes.declared_count; i++)
        if (!world->crowd.archetypes.items[i].is_destroyed) check_archetype(&self, i);
    check_goal_slots(&self);
    check_level(&self);
    check_unbaked_colliders(&self);
    check_entities(&self);
    FOR_EACH_INDEX(index, &world->gameplay.directors) check_director(&self, index);
    check_recycler(&self);
    thg_float_mode_leave(caller);
    return self.warning_count;
}
