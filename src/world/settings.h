// The parameter table of a world's settings, and their hash.
#ifndef THRONG_WORLD_SETTINGS_H
#define THRONG_WORLD_SETTINGS_H

#include "base/params/params.h"
#include "throng/settings.h"

extern const throng_param_table thg_settings_table;

// A copy of the settings with only those that change what a step does. Those for pacing and reporting are zero.
throng_settings thg_simulation_settings(const throng_settings *settings);

// Hashes the settings that change what a step does.
uint64_t thg_settings_hash(uint64_t hash, const throng_settings *settings);

#endif
