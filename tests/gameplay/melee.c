// Melee agents get past their own archers, and spread along a front.
#include "gameplay/common.h"

enum { SWORDSMEN = 70, ARCHERS = 60, FOES = 20, SECOND = 60 };
#define FOE_SPACING 0.9f

typedef struct battle {
    throng_world *world;
    throng_agent_id swordsmen[SWORDSMEN], archers[ARCHERS];
    throng_vec3 archer_places[ARCHERS];
} battle;

// A row of foes stands at X = 0. Two close ranks of archers face it from 8 m, and overlap the swordsmen behind them.
static battle draw_up(float aggro_radius)
{
    battle self = {.world = small_world(SWORDSMEN + ARCHERS + FOES)};
    throng_archetype_def sword = throng_default_archetype_def(), bow, foe = dummy_def();
    sword.attack.hostile_mask = 1 << 1;
    bow = sword;
    sword.attack.swing.enabled = bow.attack.ranged.enabled = true;
    sword.attack.aggro_radius = aggro_radius;
    bow.attack.aggro_radius = bow.attack.ranged.weapon.range = 15;
    foe.layer = 1;
    foe.health = 1e8f;
    foe.immovable = true;
    throng_archetype_id kinds[] = {add_kind(self.world, &sword), add_kind(self.world, &bow),
                                   add_kind(self.world, &foe)};
    for (int i = 0; i < SWORDSMEN; i++) {
        int rank = i / 14, file = i % 14;
        self.swordsmen[i] = add_agent(self.world, kinds[0], AT(-11 - (float)rank, 0, (float)file - 6.5f));
    }
    for (int i = 0; i < ARCHERS; i++) {
        int rank = i / 30, file = i % 30;
        self.archer_places[i] = AT(-8 - 0.9f * (float)rank, 0, 0.9f * ((float)file - 14.5f));
        self.archers[i] = add_agent(self.world, kinds[1], self.archer_places[i]);
    }
    for (int i = 0; i < FOES; i++)
        add_agent(self.world, kinds[2], AT(0, 0, FOE_SPACING * ((float)i - (FOES - 1) / 2.0f)));
    return self;
}

// Runs steps, and returns how many swordsmen began a swing.
static int32_t swordsmen_who_swing(const battle *self, int32_t steps)
{
    bool has_swung[SWORDSMEN] = {false};
    int32_t count = 0;
    for (int32_t step = 0; step < steps; step++) {
        run_steps(self->world, 1);
        for (int32_t i = 0; i < EVENTS(self->world, attacks).count; i++) {
            uint32_t index = EVENT(self->world, attacks, attack, i)->attacker.index;
            if (index >= SWORDSMEN || has_swung[index]) continue;
            has_swung[index] = true;
            count++;
        }
    }
    return count;
}

TEST(of_70_swordsmen_behind_their_own_archers_all_that_have_room_fight_within_15_seconds)
{
    for (int variant = 0; variant < 4; variant++) {
        bool is_ordered = variant & 1, archers_hold = variant & 2;
        battle self = draw_up(is_ordered ? 6 : 30);
        throng_order_def order = throng_default_order_def(AT(10, 0, 0));
        if (is_ordered)
            assert_ok(throng_agents_order(self.world, self.swordsmen, sizeof *self.swordsmen, SWORDSMEN, &order, NULL));
        for (int i = 0; archers_hold && i < ARCHERS; i++)
            WRITE(self.world, self.archers[i], HOLD_POSITION, throng_bool, true);
        run_steps(self.world, 13 * SECOND);
        // The foes stand barely more than a body's width apart, so their near side has room for one swordsman each.
        int32_t fighting = swordsmen_who_swing(&self, 2 * SECOND);
        print_message("%d fight\n", fighting);
        assert_in_range(fighting, FOES, SWORDSMEN);
        for (int i = 0; i < SWORDSMEN; i++) assert_true(position_of(self.world, self.swordsmen[i]).x > -7);
        run_steps(self.world, 3 * SECOND);
        int back = 0;
        for (int i = 0; i < ARCHERS; i++)
            back += apart(position_of(self.world, self.archers[i]), self.archer_places[i]) < 1;
        assert_in_range(back, ARCHERS * 3 / 4, ARCHERS);
        throng_world_destroy(self.world);
    }
}

TEST(a_shooter_that_fights_does_not_count_as_seeing_its_prey)
{
    battle self = draw_up(6);
    add_prey(self.world, -8, 20);
    run_steps(self.world, SECOND);
    for (int step = 0; step < 2 * SECOND; step++) {
        run_steps(self.world, 1);
        for (int32_t i = 0; i < EVENTS(self.world, attacks).count; i++)
            assert_int_equal(EVENT(self.world, attacks, attack, i)->victim.kind, THRONG_KIND_AGENT);
    }
    throng_world_destroy(self.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_70_swordsmen_behind_their_own_archers_all_that_have_room_fight_within_15_seconds),
        cmocka_unit_test(a_shooter_that_fights_does_not_count_as_seeing_its_prey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
