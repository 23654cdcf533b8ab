// Draws Throng's own figure from above, out of capsules. Its units are the agent's radius, and it faces +Y.
shader_type canvas_item;

#include "instance_2d.gdshaderinc"

varying vec2 point;
varying flat vec4 custom;
varying flat vec4 tint;
// How far forward its hands are, how far its feet swing, how far it leans, and how far it has fallen.
varying flat vec4 pose;

void vertex() {
	custom = INSTANCE_CUSTOM;
	tint = tint_of(custom);
	int action = int(custom.x + 0.5);
	float wave = sin(TAU * custom.y), pulse = sin(PI * custom.y);
	pose = vec4(0.6 + 0.05 * wave, 0.0, 0.0, 0.0);
	if (action == 1) {
		pose = vec4(0.95, wave, 0.1, 0.0);
	} else if (action == 2) {
		pose = vec4(0.6 - 0.7 * wave, 0.0, -0.3 * wave, 0.0);
	} else if (action == 3) {
		pose = vec4(0.4, 0.0, -0.35 * pulse, 0.0);
	} else if (action == DEATH) {
		pose.w = smoothstep(0.0, 0.22, custom.y);
	}
	point = VERTEX * 4.0 - 2.0;
	VERTEX = rect.xy + VERTEX * rect.zw;
}

// Paints a capsule, with a dark rim, over what is there. Colours are multiplied by their alpha.
vec4 paint(vec4 under, vec2 p, vec2 from, vec2 to, float radius, vec3 color, float pixel) {
	vec2 along = to - from;
	float outside = length(p - from - along * clamp(dot(p - from, along) / max(dot(along, along), 0.0001), 0.0, 1.0)) - radius;
	return mix(under, vec4(color * (1.0 - 0.45 * smoothstep(-0.16, 0.0, outside)), 1.0), clamp(0.5 - outside / pixel, 0.0, 1.0));
}

void fragment() {
	float pixel = length(fwidth(point)) * 0.7;
	vec3 skin = vec3(0.8, 0.75, 0.59) * mix(tint.rgb, vec3(1.0), 0.7);
	vec2 chest = vec2(0.0, pose.z - 0.6 * pose.w), head = chest + vec2(0.0, 0.12 - 0.7 * pose.w);
	vec4 body = vec4(0.0);
	for (float side = -1.0; side < 2.0; side += 2.0) {
		vec2 foot = vec2(side * (0.3 + 0.25 * pose.w), 0.7 * side * pose.y + 1.4 * pose.w);
		vec2 hand = chest + mix(vec2(0.55 * side, pose.x - 0.15 * side * pose.y), vec2(1.4 * side, 0.3), pose.w);
		body = paint(body, point, vec2(0.25 * side, 0.0), foot, 0.22, vec3(0.2, 0.22, 0.28), pixel);
		body = paint(body, point, chest + vec2(0.65 * side, 0.0), hand, 0.18, skin, pixel);
	}
	body = paint(body, point, chest, chest * (1.0 - pose.w), 0.45, tint.rgb, pixel);
	body = paint(body, point, chest - vec2(0.48, 0.0), chest + vec2(0.48, 0.0), 0.4, tint.rgb, pixel);
	body = paint(body, point, head, head, 0.38, skin, pixel);
	COLOR = finish(vec4(body.rgb / max(body.a, 0.001), body.a), custom, length(point) / 1.25);
}
