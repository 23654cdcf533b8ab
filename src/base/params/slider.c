// Works out a slider from its row's unit, default and range, so that no row has to state one.
#include "base/params/slider.h"

#include "base/compiler.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

// A slider reaches at least this many times its default. A range up to that many times longer is shown whole.
#define DEFAULTS_PER_SLIDER 4.0
#define WHOLE_RANGE_RATIO 2.0
// A slider of floats has at least this many steps, and none finer than this.
#define MIN_SLIDER_STEPS 100.0
#define MIN_SLIDER_STEP 1e-6

// How far a slider reaches when its default gives no scale, because that is zero, "automatic" or "no limit".
static double usual_reach(const throng_param *row)
{
    static const struct {
        const char *unit;
        double reach;
    } reaches[] = {{"m", 20}, {"s", 10}, {"m/s", 20}, {"rad", 3.2}, {"rad/s", 10}, {"deg", 360}, {"kg m/s", 1000}};
    if (row->type == THRONG_PARAM_VEC3 && row->min < 0) return 100;
    for (int i = 0; i < COUNT_OF(reaches); i++)
        if (strcmp(row->unit, reaches[i].unit) == 0) return reaches[i].reach;
    return 100;
}

// The least of 1, 2 and 5 times a power of ten that is not below a value.
static double round_reach_up(double value)
{
    double power = MIN_SLIDER_STEP;
    while (10 * power < value * (1 + 1e-9)) power *= 10;
    double ratio = value / power * (1 - 1e-9);
    return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

static bool is_whole_number(double value) { return fabs(value - floor(value + 0.5)) < 1e-4; }

throng_slider thg_slider_of(const throng_param *row)
{
    bool default_gives_scale = row->initial > 0 && row->initial < row->max;
    double reach = default_gives_scale ? round_reach_up(DEFAULTS_PER_SLIDER * row->initial)
                                       : fmax(usual_reach(row), fabs(row->initial));
    if (row->type == THRONG_PARAM_INT) reach = fmax(reach, 16);
    double min = row->min < -WHOLE_RANGE_RATIO * reach ? -reach : row->min;
    double max = row->max > WHOLE_RANGE_RATIO * reach ? reach : row->max;
    // Steps are counted in a unit, since a whole number is exact and a tenth is not.
    double steps_per_unit = 1;
    while (row->type != THRONG_PARAM_INT && steps_per_unit * MIN_SLIDER_STEP < 0.5 &&
           ((max - min) * steps_per_unit < MIN_SLIDER_STEPS || !is_whole_number(row->initial * steps_per_unit)))
        steps_per_unit *= 10;
    return (throng_slider){.size = sizeof(throng_slider),
                           .min = fmax(ceil(min * steps_per_unit - 1e-4) / steps_per_unit, row->min),
                           .max = fmin(floor(max * steps_per_unit + 1e-4) / steps_per_unit, row->max),
                           .step = 1 / steps_per_unit};
}
