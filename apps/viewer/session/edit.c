#include "session/edit.h"

#define WALL_THICKNESS 0.6f

static throng_status set_parameter(const edit *self, throng_world *world, live_state *state, throng_error *error)
{
    any_def def;
    if (!editable_get(world, &state->bake, self->object, &def)) return FAIL(error, THRONG_ERROR_STALE_ID, "it is gone");
    memcpy((char *)&def + self->offset, self->value, self->size);
    return world_status(world, editable_set(world, &state->bake, self->object, &def), error);
}

// Adds a wall as a prop, since a prop stops agents with or without a baked surface.
static throng_status add_wall(const edit *self, throng_world *world)
{
    vec3 span = horizontal(sub(self->to, self->from));
    throng_prop_def def = throng_default_prop_def(THRONG_PROP_KINEMATIC);
    def.position = offset_y(lerp3(self->from, self->to, 0.5f), WALL_HEIGHT / 2);
    def.yaw = direction_to_yaw(span);
    def.half_extents = scaled(v3(WALL_THICKNESS, WALL_HEIGHT, vec3_length(span) + WALL_THICKNESS), 0.5f);
    def.blocks_routes = true;
    return throng_prop_create(world, &def, NULL);
}

static throng_status set_off_blast(const edit *self, throng_world *world)
{
    throng_blast_def def = throng_default_blast_def(offset_y(self->to, 0.5f), BLAST_RADIUS);
    def.damage.amount = 150;
    def.damage.knockback = 20;
    def.falloff = 0.85f;
    def.target_mask = 0;
    def.hurts_props = true;
    return throng_world_blast(world, &def);
}

throng_status edit_apply(const edit *self, throng_stage *stage, live_state *state, throng_error *error)
{
    throng_world *world = throng_stage_world(stage);
    throng_target_id target = ID_OF(target, self->object);
    switch (self->kind) {
    case EDIT_PARAMETER: return set_parameter(self, world, state, error);
    case EDIT_ISOLATE: return world_status(world, throng_world_isolate(world, self->number), error);
    case EDIT_DRAG_TARGET:
        TRY(world_status(world, throng_target_set_position(world, target, self->to), error));
        return throng_stage_hold_target(stage, target, true, error);
    case EDIT_RELEASE_TARGET: return throng_stage_hold_target(stage, target, false, error);
    case EDIT_ADD_WALL: return world_status(world, add_wall(self, world), error);
    case EDIT_REMOVE_WALL: return world_status(world, throng_prop_destroy(world, ID_OF(prop, self->object)), error);
    case EDIT_BLAST: return world_status(world, set_off_blast(self, world), error);
    case EDIT_PLAY:
        if (self->number) return play_mode_start(&state->play_mode, stage, error);
        play_mode_stop(&state->play_mode, stage);
        break;
    case EDIT_CONTROLS: state->play_mode.controls = self->controls; break;
    }
    return THRONG_OK;
}

bool is_user_wall(const throng_stage *stage, throng_ref entity)
{
    throng_scene_place place = {.size = sizeof place};
    return stage && entity.kind == THRONG_KIND_PROP && throng_stage_locate(stage, entity, &place, NULL) != THRONG_OK;
}
