// Draws a ThrongSpriteLook. The sprite stays upright, and its agent's facing chooses a row of the timeline.
shader_type canvas_item;

#include "instance_2d.gdshaderinc"

// The atlas is the node's own texture, so that the node's filter applies to it.
uniform sampler2D atlas;
uniform int columns;
uniform vec4 sprite_rect;
uniform vec2 shadow_size;
// A row for each direction of each clip. A texel holds the cell at that phase, and whether it is mirrored.
uniform highp sampler2D timeline : filter_nearest;
uniform int directions;

varying vec2 point;
varying flat vec4 custom;
varying flat vec4 tint;
varying flat vec3 cell; // its column, its row, and -1 when it is mirrored

void vertex() {
	custom = INSTANCE_CUSTOM;
	tint = tint_of(custom);
	// An instance's +Y is the way that its agent faces.
	vec2 facing = normalize(MODEL_MATRIX[1].xy);
	int direction = int(round(atan(facing.y, facing.x) / TAU * float(directions)) + float(directions)) % directions;
	ivec2 size = textureSize(timeline, 0);
	int row = int(custom.x + 0.5) * directions + direction;
	vec2 frame = texelFetch(timeline, ivec2(min(int(custom.y * float(size.x)), size.x - 1), row < size.y ? row : direction), 0).xy;
	int index = int(frame.x + 0.5);
	cell = vec3(float(index % columns), float(index / columns), 1.0 - 2.0 * frame.y);
	point = rect.xy + VERTEX * rect.zw;
	VERTEX = vec2(point.x * facing.y - point.y * facing.x, dot(point, facing));
}

void fragment() {
	vec2 in_cell = (vec2(point.x * cell.z, point.y) - sprite_rect.xy) / sprite_rect.zw;
	vec4 body = texture(TEXTURE, (cell.xy + in_cell) / float(columns)) * tint;
	body.a *= in_cell == clamp(in_cell, 0.0, 1.0) ? 1.0 : 0.0;
	COLOR = finish(body, custom, length(point / shadow_size));
}
