// The water is a grid in the corner of Buffer A, at most 270 cells high. So waves look the same,
// and cost the same, in a window of any size.
vec2 gridSize(vec2 canvas) {
    return floor(canvas * min(270.0 / canvas.y, 1.0));
}
