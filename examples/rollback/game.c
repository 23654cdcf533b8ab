#include "game.h"

#include <stdio.h>
#include <stdlib.h>

enum { HORDE = 200 };
#define METRES_A_STEP 0.0625f

void game_check(const game *self, throng_status status)
{
    if (status == THRONG_OK) return;
    fprintf(stderr, "rollback: %s\n",
            self->world ? throng_world_error(self->world)->message : "no world could be made");
    exit(EXIT_FAILURE);
}

game game_start(int32_t threads, throng_simd simd)
{
    game self = {0};
    throng_world_def def = throng_default_world_def();
    def.capacity = HORDE;
    def.threads = threads;
    def.simd = simd;
    game_check(&self, throng_world_create(&def, &self.world, NULL));
    for (int player = 0; player < PLAYERS; player++) {
        throng_target_def target = throng_default_target_def();
        target.position.x = player ? 4 : -4;
        game_check(&self, throng_target_create(self.world, &target, &self.players[player]));
    }
    throng_archetype_def zombie = throng_default_archetype_def();
    throng_archetype_id zombie_id;
    zombie.health = 20;
    game_check(&self, throng_archetype_create(self.world, &zombie, &zombie_id));
    throng_director_def director = throng_default_director_def(THRONG_DIRECT_MAINTAIN, zombie_id);
    director.max_alive = HORDE;
    throng_spawner_def ring = throng_default_spawner_def((throng_director_id){0});
    ring.radius = (throng_range){12, 20};
    game_check(&self, throng_director_create(self.world, &director, &ring.director));
    game_check(&self, throng_spawner_create(self.world, &ring, NULL));
    return self;
}

// The game's own arithmetic must be deterministic too. Sums of sixteenths are exact.
static void apply(const game *self, throng_target_id player, buttons held)
{
    throng_target_def def = throng_default_target_def();
    game_check(self, throng_target_get(self->world, player, &def, NULL));
    throng_vec3 way = {(float)(!!(held & RIGHT) - !!(held & LEFT)), 0, (float)(!!(held & DOWN) - !!(held & UP))};
    throng_vec3 at = {def.position.x + way.x * METRES_A_STEP, 0, def.position.z + way.z * METRES_A_STEP};
    game_check(self, throng_target_set_position(self->world, player, at));
    if (!(held & FIRE) || (way.x == 0 && way.z == 0)) return;
    throng_shot_def shot = throng_default_shot_def((throng_vec3){at.x, 1, at.z}, way);
    shot.owner = throng_target_ref(player);
    shot.weapon.speed = 30;
    shot.weapon.damage.amount = 10;
    game_check(self, throng_world_fire(self->world, &shot, NULL));
}

void game_step(const game *self, const buttons inputs[PLAYERS])
{
    for (int player = 0; player < PLAYERS; player++) apply(self, self->players[player], inputs[player]);
    game_check(self, throng_world_step(self->world));
}
