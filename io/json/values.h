// Reading single JSON values, with the type and the range that a parameter gives.
#ifndef THRONG_IO_JSON_VALUES_H
#define THRONG_IO_JSON_VALUES_H

#include "throng/reflect.h"
#include "json/document.h"

// Reads a value of any type but a group into its field.
throng_status thg_io_value_read(const doc_node *node, const throng_param *param, void *field);

// Reads [x, z], within a parameter's range.
throng_status thg_io_value_read_vec2(const doc_node *node, const throng_param *param, throng_vec2 *vector);

// The parameter that describes any point: [x, y, z], within the world's limits.
extern const throng_param thg_io_point_param;

// Whether a parameter is a place in the world, which a scene may give as the name of a marker.
bool thg_io_param_is_position(const throng_param *param);

// Reads a point as thg_io_point_param describes it.
throng_status thg_io_value_read_point(const doc_node *node, throng_vec3 *point);

// Copies a name into a def's field, or fails if it is too long. `node` is where the error points.
throng_status thg_io_value_copy_name(const doc_node *node, const char *given, char name[THRONG_NAME_SIZE]);

// Formats a number with a decimal point, whatever the locale.
short_text thg_io_format_number(double number);

// Formats a parameter's range, such as "from 0 to 1 m".
short_text thg_io_format_range(const throng_param *param);

#endif
