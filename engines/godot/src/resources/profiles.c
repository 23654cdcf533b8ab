// The profiles that archetypes share: ThrongMovementProfile, ThrongBehaviourProfile and ThrongAttackProfile.
#include "resources/tunables.h"

#define PROFILE_CLASS(class_name, member, summary)                                                                    \
    {                                                                                                                 \
        .name = (class_name), .parent = "Resource", .brief = (summary),                                               \
        .help =                                                                                                       \
            "Give it to [member ThrongArchetype." member "]. Archetypes can share one, and edits apply during play.", \
        .size = sizeof(tunables), .data = &(const def_properties){"archetype_def", .path = (member)},                 \
        .bind = tunables_bind, TUNABLES_FUNCTIONS,                                                                    \
    }

const gd_class_def movement_profile_class =
    PROFILE_CLASS("ThrongMovementProfile", "movement", "How agents move and turn.");
const gd_class_def behaviour_profile_class = PROFILE_CLASS("ThrongBehaviourProfile", "behaviour", "What agents want.");
const gd_class_def attack_profile_class =
    PROFILE_CLASS("ThrongAttackProfile", "attack", "How agents hurt their prey and their hostiles.");
