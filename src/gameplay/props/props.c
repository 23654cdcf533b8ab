// A prop as an entity: its parameters, and the flow modifier and the collider that stand for it in the level.
#include "gameplay/props/props.h"

#include "base/error.h"
#include "collision/collider_params.h"
#include "crowd/storage/lifecycle.h"
#include "gameplay/gameplay.h"
#include "nav/surface/surface.h"
#include "nav/tables.h"

// A prop's routing cost follows its health in only this many stages, because each change rebuilds the flow fields.
#define HEALTH_STAGES 4.0f
#define MAX_ROUTE_COST 255.0f
#define PROP_COLOUR 0xd9a066ffu

static const char *const prop_kind_names[] = {"breakable", "pushable", "sliding", "kinematic", NULL};

#define OWNER throng_prop_def
static const throng_param prop_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(kind, THRONG_PROP_BREAKABLE, prop_kind_names,
             "What the crowd does to the prop. It cannot be changed later."),
    VEC3_ROW(position, "m", 0, 200 - THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE - 200, "The prop's centre."),
    FLOAT_ROW(yaw, "rad", 0, -1000, 1000, "The prop's rotation about its centre."),
    VEC3_ROW(half_extents, "m", 0.5, 0.01, 100, "Half the prop's size."),
    BOOL_ROW(open, 0, "Whether agents can pass, as through an open door."),
    FLOAT_ROW(health, "", 500, MIN_HEALTH, MAX_HEALTH, "The full health of a breakable prop."),
    FLOAT_ROW(detour, "m", 20, 0, 200,
              "The longest detour that routes prefer to breaking the prop. It shrinks with the prop's health."),
    BOOL_ROW(blocks_routes, 0, "Whether routes go round one that is not breakable, instead of through it."),
    FLOAT_ROW(force_per_agent, "N", 100, 0, 1e9, "What each pressing agent adds."),
    FLOAT_ROW(max_crowd_force, "N", 1000, 0, 1e9, "The most newtons that the crowd adds in all."),
    FLOAT_ROW(mass, "kg", 50, 0.001, 1e9, "The mass of a sliding prop."),
    FLOAT_ROW(drag, "1/s", 4, 0, 1000, "How fast that loses speed."),
    OPAQUE_ROW(reserved),
    UINT64_ROW(user_data, 0, "The game's own."),
};
const throng_param_table thg_prop_def_table = DEF_TABLE("prop_def", prop_rows, user_data, NULL);
#undef OWNER

#define OWNER throng_prop_def
static const record_type prop_def_record = TABLE_RECORD_TYPE(thg_prop_def_table);
#undef OWNER

#define OWNER prop
static const record_field prop_fields[] = {
    NESTED_FIELD("def", def, prop_def_record),           NESTED_FIELD("modifier", modifier, thg_id_record),
    NESTED_FIELD("collider", collider, thg_id_record),   NUMBER_FIELD("damage_taken", damage_taken),
    NESTED_FIELD("velocity", velocity, thg_vec2_record), NUMBER_FIELD("pressing_count", pressing_count),
};
static const record_type prop_record = RECORD_TYPE(prop_fields);
#undef OWNER

// The cost per metre of a breakable prop's ground, which makes crossing it cost as much as walking its `detour`.
static float breakable_route_cost(const navigator *navigator, const prop *breakable)
{
    const throng_prop_def *def = &breakable->def;
    float cell_size = navigator ? thg_navigator_surface(navigator)->frame.cell_size : 0.5f;
    float thickness = 2 * min_float(def->half_extents.x, def->half_extents.z);
    // A modifier's footprint takes the cells whose centres are within half a cell of it.
    thickness = ceilf(thickness / cell_size - 0.01f) * cell_size;
    float health_left = ceilf((1 - breakable->damage_taken / def->health) * HEALTH_STAGES) / HEALTH_STAGES;
    return clamp_float(1 + def->detour * health_left / max_float(thickness, cell_size), 1, MAX_ROUTE_COST);
}

static throng_modifier_def make_modifier_def(const navigator *navigator, const prop *prop)
{
    throng_modifier_def def;
    thg_params_init(&thg_modifier_def_table, &def, sizeof def);
    bool is_solid = prop_is_solid(prop);
    def.position = prop->def.position;
    def.yaw = prop->def.yaw;
    def.half_extents = prop->def.half_extents;
    def.blocks_agents = prop->def.kind == THRONG_PROP_BREAKABLE && is_solid;
    def.route = def.blocks_agents                     ? THRONG_ROUTE_COSTLY
                : is_solid && prop->def.blocks_routes ? THRONG_ROUTE_BLOCKED
                                                      : THRONG_ROUTE_FREE;
    def.cost = def.blocks_agents ? breakable_route_cost(navigator, prop) : 1;
    return def;
}

static bool needs_collider(const prop *prop) { return prop->def.kind != THRONG_PROP_BREAKABLE && !prop->def.open; }

// Adds a prop's collider, for which there must be room.
static void add_collider(collider_set *colliders, heap *heap, uint32_t index, prop *next)
{
    throng_collider_def def;
    thg_params_init(&thg_collider_def_table, &def, sizeof def);
    def.shape = THRONG_SHAPE_BOX;
    def.position = next->def.position;
    def.rotation = quat_from_yaw(next->def.yaw);
    def.half_extents = next->def.half_extents;
    def.user_data = index;
    thg_colliders_add(colliders, heap, &def, &next->collider, NULL);
}

// Creates or changes a prop's modifier. If the prop starts to block, the agents inside it are moved out.
static throng_status update_modifier(const entity_host *host, uint32_t index, prop *next, throng_error *error)
{
    throng_modifier_def def = make_modifier_def(host->step->navigator, next);
    modifier_set *modifiers = host->modifiers;
    bool was_blocking = next->modifier.generation && modifiers->items[next->modifier.index].def.blocks_agents;
    if (next->modifier.generation)
        TRY(thg_modifiers_change(modifiers, host->modifier_context, next->modifier.index, &def, error));
    else
        TRY(thg_modifiers_add(modifiers, host->modifier_context, &def, &next->modifier.index, error));
    next->modifier.generation = modifiers->ids.generations[next->modifier.index];
    modifiers->items[next->modifier.index].owner = index + 1;
    if (def.blocks_agents && !was_blocking)
        thg_crowd_evict_from_footprint(host->crowd, host->step, &modifiers->items[next->modifier.index].footprint);
    return THRONG_OK;
}

throng_status thg_store_prop_state(const prop_context *context, uint32_t index, prop next, throng_error *error)
{
    collider_set *colliders = context->colliders;
    heap *heap = context->host.modifier_context.heap;
    prop *stored = ITEM_AT(prop, context->props, index);
    vec3 old_size = stored->def.half_extents, size = next.def.half_extents;
    bool keeps_collider = needs_collider(&next) && next.collider.generation && old_size.x == size.x &&
                          old_size.y == size.y && old_size.z == size.z;
    // Room for the collider is made first, so that nothing can fail once the modifier has changed.
    if (needs_collider(&next) && !keeps_collider && !thg_colliders_reserve_one(colliders, heap))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a prop");
    TRY(update_modifier(&context->host, index, &next, error));
    if (!keeps_collider && next.collider.generation) {
        thg_colliders_remove(colliders, heap, next.collider, NULL);
        next.collider = (throng_collider_id){0};
    }
    if (keeps_collider)
        thg_colliders_move(colliders, next.collider,
                           (collider_placement){next.def.position, quat_from_yaw(next.def.yaw)}, NULL);
    else if (needs_collider(&next))
        add_collider(colliders, heap, index, &next);
    // Ending the step makes the move a teleport, so the collider sweeps nobody along.
    thg_colliders_end_step(colliders);
    *stored = next;
    return THRONG_OK;
}

throng_status thg_repair_prop(const prop_context *context, uint32_t index, float health, throng_error *error)
{
    prop next = *ITEM_AT(prop, context->props, index);
    next.damage_taken = max_float(min_float(next.damage_taken, next.def.health) - health, 0);
    return thg_store_prop_state(context, index, next, error);
}

bool thg_validate_prop_parts(const slot_map *props, const collider_set *colliders, const modifier_set *modifiers)
{
    int32_t collider_count = 0, owned_modifier_count = 0;
    FOR_EACH_INDEX(index, props) {
        const prop *each = ITEM_AT(const prop, props, index);
        const collider *box = thg_colliders_find(colliders, each->collider, NULL);
        if (!id_pool_is_live(&modifiers->ids, each->modifier.index, each->modifier.generation) ||
            modifiers->items[each->modifier.index].owner != index + 1 ||
            (box ? box->def.user_data != index : each->collider.generation != 0))
            return false;
        collider_count += box != NULL;
    }
    FOR_EACH_INDEX(index, modifiers) owned_modifier_count += modifiers->items[index].owner != 0;
    return collider_count == colliders->count && owned_modifier_count == slot_map_count(props);
}

static throng_status set_prop_def(gameplay *gameplay, const entity_host *host, uint32_t index, const void *value,
                                  throng_error *error)
{
    const throng_prop_def *def = value;
    prop next = *ITEM_AT(prop, &gameplay->props, index);
    bool is_new = !next.def.size;
    if (!is_new && next.def.kind != def->kind)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "kind cannot be changed; create another prop");
    if (is_new && (int32_t)index < gameplay->prop_loads.capacity)
        gameplay->prop_loads.items[index] = (prop_load){{0, 0}, 0};
    next.def = *def;
    return thg_store_prop_state(&(prop_context){&gameplay->props, &gameplay->prop_colliders, *host}, index, next,
                                error);
}

static void remove_prop_parts(gameplay *gameplay, const entity_host *host, uint32_t index)
{
    const prop *removed = ITEM_AT(prop, &gameplay->props, index);
    thg_modifiers_remove(host->modifiers, host->modifier_context, removed->modifier.index);
    if (removed->collider.generation)
        thg_colliders_remove(&gameplay->prop_colliders, host->modifier_context.heap, removed->collider, NULL);
}

static bool validate_prop(const void *item, const crowd *crowd)
{
    (void)crowd;
    const prop *self = item;
    return is_from_zero_to(self->damage_taken, MAX_HEALTH) && IS_WITHIN(self->velocity, SPEED_LIMIT);
}

static void shift_prop(void *item, origin_shift *shift) { shift_vec3(shift, &((prop *)item)->def.position); }

// Draws a prop's outline, and for a damaged one a ring that shows the health left.
static void draw_prop(const void *item, const crowd *crowd, const debug_draw *draw)
{
    (void)crowd;
    const prop *self = item;
    const throng_prop_def *def = &self->def;
    thg_debug_draw_box(draw, def->position, def->yaw, def->half_extents,
                       prop_is_solid(self) ? PROP_COLOUR : INACTIVE_COLOUR);
    if (self->damage_taken > 0 && prop_is_solid(self))
        thg_debug_draw_ring(draw, def->position, MARKER_RADIUS, 1 - self->damage_taken / def->health, CLOSED_COLOUR);
}

const entity_kind thg_prop_kind = {
    .id = THRONG_KIND_PROP,
    .name = "prop",
    .stored_name = "props",
    .record = &prop_record,
    .def_table = &thg_prop_def_table,
    .first_opcode = 120,
    .set_def = set_prop_def,
    .on_destroy = remove_prop_parts,
    .validate = validate_prop,
    .shift_origin = shift_prop,
    .draw = draw_prop,
};
