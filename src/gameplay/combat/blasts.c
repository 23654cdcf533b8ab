// Finds the victims of a blast, and hits them.
#include "gameplay/combat/blasts.h"

#define OWNER throng_blast_def
static const throng_param blast_rows[] = {
    OPAQUE_ROW(size),
    GROUP_ROW(damage, thg_damage_table, "The damage at the centre. Knockback is outward."),
    POSITION_ROW(position, "The centre of the blast."),
    FLOAT_ROW(radius, "m", 3, 0, THRONG_UNLIMITED_SIGHT, "How far the blast reaches, to the surface of a body."),
    FLOAT_ROW(falloff, "", 0.5, 0, 1, "The fraction of the amount and the impulses that is lost at the edge."),
    MASK_ROW(hurt_mask, UINT32_MAX, "The layers of the agents that the blast hurts."),
    MASK_ROW(target_mask, 0, "The layers of the targets that the blast hurts."),
    MASK_ROW(cover_mask, UINT32_MAX, "The layers of the colliders that give cover; 0 for no cover."),
    BOOL_ROW(hurts_props, 0, "Whether the blast damages breakable props."),
    OPAQUE_ROW(source),
};
const throng_param_table thg_blast_def_table = DEF_TABLE("blast_def", blast_rows, source, NULL);
#undef OWNER

// A blast, while it is dealt.
typedef struct blast {
    const damage_context *context;
    const scenery *scenery;
    const throng_blast_def *def;
    throng_ref owner;
    bool from_game;
} blast;

static void hit_victim(const blast *self, const throng_hit *found, vec3 centre)
{
    const throng_blast_def *def = self->def;
    damage_hit hit = {
        .damage = &def->damage,
        .instigator = {def->source, self->owner},
        .scale = 1 - def->falloff * min_float(found->distance / max_float(def->radius, 1e-9f), 1),
        .point = found->point,
        .direction = vec3_normalize(vec3_sub(centre, def->position)),
        .from_game = self->from_game,
    };
    thg_apply_hit(self->context, found->what, &hit);
}

static void hit_agent_unless_covered(int32_t slot, const throng_hit *found, void *context)
{
    const blast *self = context;
    vec3 centre = agent_centre(self->context->crowd, slot);
    if (!thg_find_occluder(self->scenery, self->def->position, centre, self->def->cover_mask, NULL))
        hit_victim(self, found, centre);
}

bool thg_apply_blast_damage(const damage_context *context, const scenery *scenery, hit_list *hits, key_list *slots,
                            const throng_blast_def *def, throng_ref owner, bool from_game)
{
    const crowd *crowd = context->crowd;
    blast self = {context, scenery, def, owner, from_game};
    // The query finds only targets and props. Agents may be very many, so they are hit in the order of their slots,
    // with no list of hits to fill and sort.
    query sphere = make_query(THRONG_QUERY_SPHERE, def->position, def->position, def->radius, 0);
    sphere.target_mask = def->target_mask;
    // Props match any collider mask but 0, so a single layer is enough to find them.
    sphere.def.collider_mask = def->hurts_props ? 1u << 31 : 0;
    if (!thg_query_all_hits(crowd, scenery, &sphere, hits, context->allocator) ||
        !thg_list_agents_on_layers(crowd, world_pos_from_vec3(sphere.def.from), def->radius, def->hurt_mask, slots,
                                   context->allocator) ||
        !thg_reserve_for_hits(context, hits->count + slots->count))
        return false;
    thg_query_listed_agents(crowd, &sphere, slots, hit_agent_unless_covered, &self);
    // All cover is tested before any prop is damaged, because the blast may break the cover.
    int32_t exposed_count = 0;
    for (int32_t i = 0; i < hits->count; i++) {
        const throng_hit *found = &hits->items[i];
        if (thg_has_line_of_sight(scenery, def->position, thg_hit_body_centre(crowd, found), def->cover_mask,
                                  found->what))
            hits->items[exposed_count++] = *found;
    }
    for (int32_t i = 0; i < exposed_count; i++)
        hit_victim(&self, &hits->items[i], thg_hit_body_centre(crowd, &hits->items[i]));
    return true;
}
