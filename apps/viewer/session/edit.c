// Applies each kind of edit to a live scene.
#include "session/edit.h"

static throng_status set_parameter(const edit *self, throng_world *world, live_state *state, throng_error *error)
{
    any_def def;
    if (!editable_get(world, &state->bake, self->object, &def)) return FAIL(error, THRONG_ERROR_STALE_ID, "it is gone");
    memcpy((char *)&def + self->offset, self->value, self->size);
    return world_status(world, editable_set(world, &state->bake, self->object, &def), error);
}

static throng_status add_entity(edit *self, throng_world *world)
{
    const any_def *def = &self->entity->def;
    throng_prop_id prop = {0};
    throng_turret_id turret = {0};
    throng_link_id link = {0};
    switch (self->object.kind) {
    case THRONG_KIND_PROP:
        TRY(throng_prop_create(world, &def->prop, &prop));
        self->object = (throng_ref){THRONG_KIND_PROP, prop.index, prop.generation};
        break;
    case THRONG_KIND_TURRET:
        TRY(throng_turret_create(world, &def->turret, &turret));
        self->object = (throng_ref){THRONG_KIND_TURRET, turret.index, turret.generation};
        break;
    default:
        TRY(throng_link_create(world, &def->link, &link));
        self->object = (throng_ref){THRONG_KIND_LINK, link.index, link.generation};
    }
    return THRONG_OK;
}

static throng_status remove_entity(throng_ref entity, throng_world *world)
{
    return entity.kind == THRONG_KIND_PROP     ? throng_prop_destroy(world, ID_OF(prop, entity))
           : entity.kind == THRONG_KIND_TURRET ? throng_turret_destroy(world, ID_OF(turret, entity))
                                               : throng_link_destroy(world, ID_OF(link, entity));
}

static throng_status give_order(const agent_order *order, throng_world *world)
{
    return throng_agents_order(world, order->agents, sizeof *order->agents, order->count, &order->def, NULL);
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

throng_status edit_apply(edit *self, throng_stage *stage, live_state *state, throng_error *error)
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
    case EDIT_ADD_ENTITY: return world_status(world, add_entity(self, world), error);
    case EDIT_REMOVE_ENTITY: return world_status(world, remove_entity(self->object, world), error);
    case EDIT_ORDER: return world_status(world, give_order(self->order, world), error);
    case EDIT_BLAST: return world_status(world, set_off_blast(self, world), error);
    case EDIT_PLAY:
        if (self->number) return play_mode_start(&state->play_mode, stage, error);
        play_mode_stop(&state->play_mode, stage);
        break;
    case EDIT_CONTROLS: state->play_mode.controls = self->controls; break;
    }
    return THRONG_OK;
}

void edit_free(edit *self)
{
    if (self->order) free(self->order->agents);
    free(self->order);
    free(self->entity);
    free(self->scene_override);
}
