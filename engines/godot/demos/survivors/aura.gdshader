// A ring of runes on the ground, on a square whose sides touch it.
shader_type canvas_item;
render_mode blend_add, unshaded;

uniform vec3 color : source_color = vec3(1.0, 0.8, 0.35);

void fragment() {
	vec2 point = UV * 2.0 - 1.0;
	float radius = length(point), angle = atan(point.y, point.x);
	float rings = smoothstep(0.025, 0.0, abs(radius - 0.97)) + 0.6 * smoothstep(0.015, 0.0, abs(radius - 0.82));
	float runes = step(0.3, sin(18.0 * angle + 4.0 * TIME) * sin(90.0 * radius + 7.0 * angle)) * step(abs(radius - 0.895), 0.04);
	float pulse = smoothstep(0.2, 0.0, abs(radius - fract(TIME * 1.2)));
	COLOR = vec4(color, (rings + 0.5 * runes + 0.15 * pulse + 0.25 * radius * radius) * step(radius, 1.0));
}
