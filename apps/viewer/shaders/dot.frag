// Fills the dot of a distant body, and makes it round once it is large enough for that to show.
in vec4 vertex_colour;
flat in float size;
out vec4 frag_colour;

void main()
{
    if (size > 3.0 && length(gl_PointCoord - 0.5) > 0.5) discard;
    frag_colour = vertex_colour;
}
