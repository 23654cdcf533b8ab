// Reading one value as a row of a parameter table describes it.
#ifndef THRONG_IO_JSON_VALUES_H
#define THRONG_IO_JSON_VALUES_H

#include "throng/reflect.h"
#include "json/document.h"

// Reads a value of any type but a group into its field.
throng_status thg_io_value_read(const node *at, const throng_param *row, void *field);

// Reads [x, z], within a row's range.
throng_status thg_io_value_read_vec2(const node *at, const throng_param *row, throng_vec2 *vector);

// Reads [x, y, z], within the world's limits, which this row states.
extern const throng_param thg_io_point_param;
throng_status thg_io_value_read_point(const node *at, throng_vec3 *point);

// Copies a name that a key or a string gives.
throng_status thg_io_value_copy_name(const node *at, const char *given, char name[THRONG_NAME_SIZE]);

// A number as JSON and people write it, whatever the locale.
short_text thg_io_format_number(double number);

// Such as "from 0 to 1 m".
short_text thg_io_format_range(const throng_param *row);

#endif
