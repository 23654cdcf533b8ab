// Finds the victims of a blast, and hits them.
#include "gameplay/combat/blasts.h"

#define OWNER throng_blast_def
static const throng_param blast_rows[] = {
    OPAQUE_ROW(size),
    GROUP_ROW(damage, thg_damage_table, "What it does at its centre. Knockback is outward."),
    POSITION_ROW(position, "Of its centre."),
    FLOAT_ROW(radius, "m", 3, 0, THRONG_UNLIMITED_SIGHT, "How far it reaches, to the surface of a body."),
    FLOAT_ROW(falloff, "", 0.5, 0, 1, "The share of its amount and its impulses that is lost at the edge."),
    MASK_ROW(hurt_mask, UINT32_MAX, "The layers of the agents that it hurts."),
    MASK_ROW(target_mask, 0, "The layers of the targets that it hurts."),
    MASK_ROW(cover_mask, UINT32_MAX, "The layers of the colliders that shelter from it; 0 for no cover."),
    BOOL_ROW(hurts_props, 0, "Whether breakable props take its damage."),
    OPAQUE_ROW(source),
};
const throng_param_table thg_blast_def_table = DEF_TABLE("blast_def", blast_rows, source, NULL);
#undef OWNER

bool thg_apply_blast_damage(const damage_context *context, const scenery *scenery, hit_list *hits,
                            const throng_blast_def *def, throng_ref owner, bool from_game)
{
    const crowd *crowd = context->crowd;
    query sphere = make_query(THRONG_QUERY_SPHERE, def->position, def->position, def->radius, def->hurt_mask);
    sphere.target_mask = def->target_mask;
    // Props match any collider mask but 0, so a single layer is enough to find them.
    sphere.def.collider_mask = def->hurts_props ? 1u << 31 : 0;
    if (!thg_query_all_hits(crowd, scenery, &sphere, hits, context->allocator) ||
        !thg_reserve_for_hits(context, hits->count))
        return false;
    // All cover is tested before any damage is dealt, because the blast may break the cover.
    int32_t exposed_count = 0;
    for (int32_t i = 0; i < hits->count; i++) {
        const throng_hit *found = &hits->items[i];
        if (thg_has_line_of_sight(scenery, def->position, thg_hit_body_centre(crowd, found), def->cover_mask,
                                  found->what))
            hits->items[exposed_count++] = *found;
    }
    for (int32_t i = 0; i < exposed_count; i++) {
        const throng_hit *found = &hits->items[i];
        damage_hit hit = {
            .damage = &def->damage,
            .instigator = {def->source, owner},
            .scale = 1 - def->falloff * min_float(found->distance / max_float(def->radius, 1e-9f), 1),
            .point = found->point,
            .direction = vec3_normalize(vec3_sub(thg_hit_body_centre(crowd, found), def->position)),
            .from_game = from_game,
        };
        thg_apply_hit(context, found->what, &hit);
    }
    return true;
}
