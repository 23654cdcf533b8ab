// Draws overlays in their vertex colours, clear of the ground that they lie on.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;

// Metres of ground above a shape that it shows through.
uniform float lift;

void vertex() {
	// Sliding toward the eye changes a point's depth, and not its place on the screen.
	vec3 point = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec3 to_eye = PROJECTION_MATRIX[3][3] == 1.0 ? vec3(0.0, 0.0, 1.0) : -normalize(point);
	float rise = max(abs(dot(to_eye, VIEW_MATRIX[1].xyz)), 0.3);
	point += to_eye * min(lift / rise, 0.5 * length(point));
	POSITION = PROJECTION_MATRIX * vec4(point, 1.0);
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ALPHA = COLOR.a;
}
