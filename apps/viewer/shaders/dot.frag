// Round, once it is large enough for that to show.
in vec4 paint;
flat in float size;
out vec4 result;

void main()
{
    if (size > 3.0 && length(gl_PointCoord - 0.5) > 0.5) discard;
    result = paint;
}
