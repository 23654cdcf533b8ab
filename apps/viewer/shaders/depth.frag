// The fragment shader of the shadow pass, which writes only depth.
void main() {}
