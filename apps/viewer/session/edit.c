#include "session/edit.h"

#define WALL_THICKNESS 0.6f

static throng_status set_parameter(const edit *self, throng_world *world, extras *state, throng_error *error)
{
    any_def def;
    if (!subject_get(world, &state->bake, self->subject, &def)) return FAIL(error, THRONG_ERROR_STALE_ID, "it is gone");
    memcpy((char *)&def + self->offset, self->value, self->size);
    return world_status(world, subject_set(world, &state->bake, self->subject, &def), error);
}

// A prop, since that stops agents with or without a baked surface.
static throng_status add_wall(const edit *self, throng_world *world)
{
    vec3 span = levelled(sub(self->to, self->from));
    throng_prop_def def = throng_default_prop_def(THRONG_PROP_KINEMATIC);
    def.position = raised(between(self->from, self->to, 0.5f), WALL_HEIGHT / 2);
    def.yaw = yaw_of_way(span);
    def.half_extents = scaled(v3(WALL_THICKNESS, WALL_HEIGHT, length_of(span) + WALL_THICKNESS), 0.5f);
    def.blocks_routes = true;
    return throng_prop_create(world, &def, NULL);
}

static throng_status blast(const edit *self, throng_world *world)
{
    throng_blast_def def = throng_default_blast_def(raised(self->to, 0.5f), BLAST_RADIUS);
    def.damage.amount = 150;
    def.damage.knockback = 20;
    def.falloff = 0.85f;
    def.target_mask = 0;
    def.hurts_props = true;
    return throng_world_blast(world, &def);
}

throng_status edit_apply(const edit *self, throng_stage *stage, extras *state, throng_error *error)
{
    throng_world *world = throng_stage_world(stage);
    throng_target_id target = ID_OF(target, self->subject);
    switch (self->kind) {
    case EDIT_PARAMETER: return set_parameter(self, world, state, error);
    case EDIT_ISOLATE: return world_status(world, throng_world_isolate(world, self->number), error);
    case EDIT_DRAG:
        TRY(world_status(world, throng_target_set_position(world, target, self->to), error));
        return throng_stage_hold_target(stage, target, true, error);
    case EDIT_DROP: return throng_stage_hold_target(stage, target, false, error);
    case EDIT_ADD_WALL: return world_status(world, add_wall(self, world), error);
    case EDIT_REMOVE_WALL: return world_status(world, throng_prop_destroy(world, ID_OF(prop, self->subject)), error);
    case EDIT_BLAST: return world_status(world, blast(self, world), error);
    case EDIT_PLAY:
        if (self->number) return game_start(&state->game, stage, error);
        game_stop(&state->game, stage);
        break;
    case EDIT_CONTROLS: state->game.controls = self->controls; break;
    }
    return THRONG_OK;
}

bool is_dropped_wall(const throng_stage *stage, throng_ref thing)
{
    throng_scene_place place = {.size = sizeof place};
    return stage && thing.kind == THRONG_KIND_PROP && throng_stage_locate(stage, thing, &place, NULL) != THRONG_OK;
}
