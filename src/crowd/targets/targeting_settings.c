// The parameter tables of the settings for targeting and the crowd readout.
#include "crowd/settings_tables.h"

#define OWNER throng_targeting_settings
static const throng_param targeting_rows[] = {
    INT_ROW(
        max_active_targets, "", 8, 1, THRONG_MAX_ACTIVE_TARGETS,
        "How many targets agents choose among. Each costs a flow field, as does any other that agents are sent to."),
    FLOAT_ROW(hysteresis, "", 0.2, 0, 10,
              "How much better, as a share, another target must be to take a slot or an agent from the present one."),
    FLOAT_ROW(interval, "s", 0.25, 0, 60,
              "The time between an agent's choices of target. One with no target chooses at once."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_targeting_settings_table = GROUP_TABLE("targeting_settings", targeting_rows, NULL);
#undef OWNER

#define OWNER throng_readout_settings
static const throng_param readout_rows[] = {
    BOOL_ROW(enabled, 0, "Whether to measure the crowd round each target."),
    FLOAT_ROW(radius, "m", 1, 0.01, 50, "The gap to the target's body within which an agent blocks its way."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_readout_settings_table = GROUP_TABLE("readout_settings", readout_rows, NULL);
#undef OWNER
