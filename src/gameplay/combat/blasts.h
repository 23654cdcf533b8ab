// Blasts: damage over a sphere, with falloff and cover.
#ifndef THRONG_GAMEPLAY_COMBAT_BLASTS_H
#define THRONG_GAMEPLAY_COMBAT_BLASTS_H

#include "gameplay/combat/damage.h"
#include "gameplay/query/query.h"

extern const throng_param_table thg_blast_def_table;

// Hits everything in a blast that is not behind cover. With `from_game`, the hits apply even with `combat.report_only`.
// `hits` and `slots` are scratch. False, with nothing changed, when out of memory.
bool thg_apply_blast_damage(const damage_context *context, const scenery *scenery, hit_list *hits, key_list *slots,
                            const throng_blast_def *def, throng_ref owner, bool from_game);

#endif
