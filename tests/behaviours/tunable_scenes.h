// Short scenes that between them make every tunable matter.
#ifndef THRONG_TESTS_BEHAVIOURS_TUNABLE_SCENES_H
#define THRONG_TESTS_BEHAVIOURS_TUNABLE_SCENES_H

#include "rig/rig.h"

typedef struct tuning {
    throng_settings settings;
    throng_archetype_def archetype;
} tuning;

typedef struct tunable_scene {
    // Turns on what the scene is about, starting from the defaults.
    void (*prepare)(tuning *tuning);
    void (*play)(rig *rig, const throng_archetype_def *def);
} tunable_scene;

extern const tunable_scene tunable_scenes[];
extern const int tunable_scene_count;

// Those of the game's rules. Their agents die and are replaced, so they leave what they see in the rig's digest.
void prepare_brawl(tuning *tuning);
void play_brawl(rig *rig, const throng_archetype_def *def);
void prepare_range(tuning *tuning);
void play_range(rig *rig, const throng_archetype_def *def);
void prepare_duel(tuning *tuning);
void play_duel(rig *rig, const throng_archetype_def *def);
void prepare_guard(tuning *tuning);
void play_guard(rig *rig, const throng_archetype_def *def);
void prepare_volley(tuning *tuning);
void prepare_barrage(tuning *tuning);
void play_volley(rig *rig, const throng_archetype_def *def);
void prepare_chunks(tuning *tuning);
void play_chunks(rig *rig, const throng_archetype_def *def);
void prepare_endless(tuning *tuning);
void prepare_respawning(tuning *tuning);
void play_endless(rig *rig, const throng_archetype_def *def);

#endif
