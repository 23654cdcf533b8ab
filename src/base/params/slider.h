// The soft range and the step of a slider for a row of a parameter table.
#ifndef THRONG_BASE_PARAMS_SLIDER_H
#define THRONG_BASE_PARAMS_SLIDER_H

#include "throng/reflect.h"

// The slider of a row that holds numbers.
throng_slider thg_slider_of(const throng_param *row);

#endif
