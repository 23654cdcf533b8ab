// Projects the vertices of the level and of other shapes, which are in world space.
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
out vec3 point;
out vec4 vertex_colour;

void main()
{
    point = position;
    vertex_colour = colour;
    gl_ClipDistance[0] = pixel.z - position.y;
    gl_Position = view * vec4(position, 1.0);
}
