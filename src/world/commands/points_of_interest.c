// The command that sets the points near which agents keep full detail.
#include "base/error.h"
#include "world/command.h"
#include "world/world.h"

static throng_status apply_points_of_interest(throng_world *world, const command *command)
{
    command_array points = command->arrays[0];
    if (points.count > THRONG_MAX_POINTS_OF_INTEREST)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "count is %d; a world takes at most %d points of interest",
                    points.count, THRONG_MAX_POINTS_OF_INTEREST);
    TRY(thg_check_positions(points, &world->error));
    for (int32_t i = 0; i < points.count; i++)
        world->crowd.points_of_interest[i] = world_pos_from_vec3(position_at(points, i));
    world->crowd.point_of_interest_count = points.count;
    return THRONG_OK;
}

const command_kind thg_set_points_of_interest_command = {OP_SET_POINTS_OF_INTEREST, NULL, apply_points_of_interest};
