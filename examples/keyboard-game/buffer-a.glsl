// The rules. A shader has no variables that last, so the game lives in a few texels of this buffer.
// Each of them plays the whole turn from last frame's state, and then keeps only its own part.

const float ballSpeed = 0.8; // @range(0.2, 2) Heights of the window a second
const float paddleSpeed = 1.5; // @range(0.3, 4) The same, for the paddle

// The keyboard is a texture with a column for each key code, and these rows.
const int HELD = 0, JUST_PRESSED = 1;
const int SPACE = 32, LEFT = 37, RIGHT = 39, A = 65, D = 68;

float key(int code, int row) {
    return texelFetch(iChannel1, ivec2(code, row), 0).x;
}

vec4 load(ivec2 texel) {
    return texelFetch(iChannel0, texel, 0);
}

bool standing(ivec2 brick) {
    return inWall(brick) && load(brick).x == 1.0;
}

bool wallIsCleared() {
    for (int i = 0; i < wall.x * wall.y; i++) {
        if (standing(ivec2(i % wall.x, i / wall.x))) return false;
    }
    return true;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    ivec2 texel = ivec2(fragCoord);
    if (texel.x >= wall.x || texel.y > wall.y) discard; // On the site, it fills the canvas.

    vec4 ball = load(BALL), paddle = load(PADDLE);
    float brick = load(texel).x;
    float seconds = min(iTimeDelta, 0.025); // Keep steps short, or the ball could jump a brick.

    // The paddle follows the keys. Until one is pressed, it follows the ball.
    float steer = max(key(RIGHT, HELD), key(D, HELD)) - max(key(LEFT, HELD), key(A, HELD));
    if (steer != 0.0) paddle.y = 1.0;
    if (paddle.y == 0.0) steer = clamp(12.0 * (ball.x + 0.05 * sin(iTime) - paddle.x), -1.0, 1.0);
    float room = court.x - paddleWidth;
    paddle.x = clamp(paddle.x + steer * paddleSpeed * seconds, -room, room);

    // Move along x, then along y. Whichever move meets something is the one to reverse.
    for (int axis = 0; axis < 2; axis++) {
        vec2 along = vec2(1 - axis, axis), next = ball.xy + along * ball.zw * ballSpeed * seconds;
        vec2 nose = next + along * sign(ball.zw) * ballRadius;
        bool hitsBrick = standing(brickAt(nose));
        if (hitsBrick && brickAt(nose) == texel) brick = 0.99;
        bool hitsEdge = axis == 0 ? abs(nose.x) > court.x : nose.y > court.y;
        if (hitsBrick || hitsEdge) ball.zw = reflect(ball.zw, along);
        else ball.xy = next;
    }
    if (brick < 1.0) brick *= exp(-6.0 * seconds);

    // The further from the paddle's middle, the flatter the return.
    float offCentre = (ball.x - paddle.x) / (paddleWidth + ballRadius);
    bool hitsPaddle = abs(offCentre) < 1.0 && abs(ball.y - paddleY) < 0.028;
    if (hitsPaddle) ball.zw = normalize(vec2(1.4 * offCentre, 1.0));

    // A buffer starts as zeros, which reads as a cleared wall. So the first frame builds one.
    bool newGame = wallIsCleared() || key(SPACE, JUST_PRESSED) > 0.0;
    if (newGame) brick = 1.0;
    if (newGame || ball.y < -0.7) ball = vec4(0.15, -0.2, 0.6, 0.8);

    fragColor = texel == BALL ? ball : texel == PADDLE ? paddle : vec4(brick);
}
