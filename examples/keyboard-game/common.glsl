// The court, and where in Buffer A each part of the game is kept.

const float paddleWidth = 0.12; // @range(0.04, 0.4) From its middle to an end

const vec2 court = vec2(0.78, 0.46); // From the centre to a corner.
const float paddleY = -0.41, ballRadius = 0.014;
const ivec2 wall = ivec2(12, 6); // Columns and rows of bricks.
const vec2 brickSize = vec2(0.13, 0.052), wallCorner = vec2(-0.78, 0.07);

// Each brick has the texel at its column and row: x is 1 while it stands, and fades once it is hit.
const ivec2 BALL = ivec2(0, wall.y);   // Position in xy, direction in zw.
const ivec2 PADDLE = ivec2(1, wall.y); // Position in x; y is 1 once a person has taken over.

ivec2 brickAt(vec2 p) {
    return ivec2(floor((p - wallCorner) / brickSize));
}

bool inWall(ivec2 brick) {
    return brick == clamp(brick, ivec2(0), wall - 1);
}
