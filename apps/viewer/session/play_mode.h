// Play mode's rules. Its state depends only on the steps and the controls, so the timeline can rewind a game.
#ifndef THRONG_VIEWER_SESSION_PLAY_MODE_H
#define THRONG_VIEWER_SESSION_PLAY_MODE_H

#include "world_helpers.h"

#define FULL_HEALTH 100.0f
// The cooldowns of the grenade and the dash, in seconds.
#define GRENADE_COOLDOWN 2.0f
#define DASH_COOLDOWN 3.5f
// The height of the player's gun, and the radius of the dash's blast, in metres.
#define MUZZLE_HEIGHT 1.25f
#define DASH_BLAST_RADIUS 4.0f

enum { MAX_PICKUPS = 4, TAG_BULLET = 0x7401, TAG_GRENADE, TAG_DASH_BLAST };
enum { BUTTON_FIRE = 1, BUTTON_GRENADE = 2, BUTTON_DASH = 4 };

typedef struct controls {
    vec3 move; // Horizontal, with a length of at most 1.
    vec3 aim;  // The vector from the player to the point aimed at.
    uint32_t buttons;
} controls;

// The player's weapons at one rank.
typedef struct loadout {
    const char *name;
    int32_t kills; // How many kills earn the loadout.
    int32_t barrels, pierce;
    float shot_interval; // In seconds.
    float grenade_radius, burn;
} loadout;

typedef struct pickup {
    vec3 position;
    float seconds_left; // 0 when the slot is empty.
} pickup;

typedef struct play_mode {
    bool active;
    bool just_dashed, just_healed; // Whether each happened in the last step.
    throng_target_id player;
    struct controls controls;
    vec3 position, previous, velocity;
    float last_hit_damage, health;
    float seconds;         // How long the player has survived.
    float distance_walked; // In metres, for the walking animation.
    // The seconds until each is ready.
    float shot_cooldown, grenade_cooldown, dash_cooldown, pickup_cooldown;
    // The seconds left of the dash, of the damage flash and of the announcement.
    float dash_timer, hurt_timer, announcement_timer;
    float time_since_wave; // The seconds since the last encounter ended, or 0 during one.
    const char *announcement;
    int32_t kills, rank, pickups_dropped, difficulty_level;
    uint32_t rng_state;
    pickup pickups[MAX_PICKUPS];
} play_mode;

// Returns null past the last rank.
const loadout *loadout_for_rank(int32_t rank);

// Takes control of the target named "player", or else of the first that is prey.
throng_status play_mode_start(play_mode *self, throng_stage *stage, throng_error *error);

// Hands the player's target back to the scene's script.
void play_mode_stop(play_mode *self, throng_stage *stage);

// Moves the player and fires its weapons, for a step of this length.
void play_mode_before_step(play_mode *self, throng_world *world, float seconds);

// Applies the step's kills, pickups and damage, raises the difficulty, and starts new waves.
void play_mode_after_step(play_mode *self, throng_world *world, float seconds);

#endif
