// Play mode's rules. They change only with the steps and the controls, so the timeline can go back through a game.
#ifndef THRONG_VIEWER_SESSION_PLAY_MODE_H
#define THRONG_VIEWER_SESSION_PLAY_MODE_H

#include "world_helpers.h"

#define FULL_HEALTH 100.0f
// In seconds.
#define GRENADE_WAIT 2.0f
#define DASH_WAIT 3.5f
// In metres.
#define MUZZLE_HEIGHT 1.25f
#define SHOCK_RADIUS 4.0f

enum { MOST_PICKUPS = 4, TAG_BULLET = 0x7401, TAG_GRENADE, TAG_SHOCK };
enum { BUTTON_FIRE = 1, BUTTON_GRENADE = 2, BUTTON_DASH = 4 };

typedef struct controls {
    vec3 move; // Level, and at most 1 long.
    vec3 aim;  // From the player.
    uint32_t buttons;
} controls;

// What a player earns with kills.
typedef struct armoury {
    const char *name;
    int32_t kills, barrels, pierce;
    float interval, grenade_radius, burn;
} armoury;

typedef struct pickup {
    vec3 position;
    float seconds_left; // 0 for none.
} pickup;

typedef struct game {
    bool on;
    bool shocked, healed; // In the last step.
    throng_target_id player;
    struct controls controls;
    vec3 position, previous, velocity;
    float last_blow, health, seconds;
    float walked;                                          // Metres.
    float shot_wait, grenade_wait, dash_wait, pickup_wait; // Seconds until each is ready.
    float dash_left, hurt_left, news_left, lull; // Seconds of a dash, of a wound's flash, of `news`, and since a wave.
    const char *news;
    int32_t kills, rank, drops, hardenings;
    uint32_t dice;
    pickup pickups[MOST_PICKUPS];
} game;

// The arms of a rank, or null past the last.
const armoury *game_arms(int32_t rank);

// Takes over the scene's player, or else its first prey; or gives it back.
throng_status game_start(game *self, throng_stage *stage, throng_error *error);
void game_stop(game *self, throng_stage *stage);

void game_before_step(game *self, throng_world *world, float seconds);
void game_after_step(game *self, throng_world *world, float seconds);

#endif
