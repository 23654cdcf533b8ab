// Writes a colour with no lighting, for lines and translucent shapes.
in vec4 vertex_colour;
uniform float opacity = 1.0;
out vec4 frag_colour;

void main() { frag_colour = vec4(vertex_colour.rgb, vertex_colour.a * opacity); }
