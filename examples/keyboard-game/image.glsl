// Drawing the game. This pass changes nothing: it reads the state that Buffer A keeps.

const float glow = 1.0; // @range(0, 3) The strength of the neon

float roundedBox(vec2 p, vec2 halfSize, float radius) {
    vec2 beyond = abs(p) - halfSize + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

float fill(float d) {
    return clamp(0.5 - d * iResolution.y, 0.0, 1.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float pixel = max(1.0 / iResolution.y, 1.7 / iResolution.x); // The court fits any window.
    vec2 p = (fragCoord - 0.5 * iResolution.xy) * pixel;
    vec4 ball = texelFetch(iChannel0, BALL, 0), paddle = texelFetch(iChannel0, PADDLE, 0);

    vec3 color = vec3(0.004, 0.005, 0.02) + vec3(0.02, 0.005, 0.05) * (p.y + 0.5);
    float border = abs(roundedBox(p + vec2(0.0, 0.5), court + vec2(0.012, 0.512), 0.03));
    color += vec3(0.2, 0.15, 0.9) * (fill(border - 0.002) + glow * 0.12 * exp(-50.0 * border));

    ivec2 brick = brickAt(p);
    if (inWall(brick)) {
        float life = texelFetch(iChannel0, brick, 0).x;
        vec2 q = p - wallCorner - (vec2(brick) + 0.5) * brickSize;
        float d = roundedBox(q, life * (0.5 * brickSize - 0.004), 0.01 * life);
        float hue = 3.1 - 0.78 * float(brick.y) - 0.35 * p.x;
        vec3 paint = 0.5 + 0.5 * cos(vec3(0.0, 2.2, 4.0) + hue);
        float bevel = 1.0 + 14.0 * q.y + 1.5 * exp(350.0 * min(d, 0.0));
        paint = life < 1.0 ? vec3(3.0) : (0.02 + paint * paint) * bevel; // A hit brick flashes.
        color = mix(color, paint, life * fill(d));
    }

    float d = roundedBox(p - vec2(paddle.x, paddleY), vec2(paddleWidth, 0.013), 0.013);
    color += vec3(0.1, 0.8, 1.0) * (3.0 * fill(d) + glow * 0.3 * exp(-45.0 * max(d, 0.0)));

    // The ball, with a tail that trails behind its direction.
    float behind = clamp(dot(ball.xy - p, ball.zw), 0.0, 0.2);
    float tail = distance(p, ball.xy - behind * ball.zw) - ballRadius * (1.0 - 5.0 * behind);
    d = distance(p, ball.xy) - ballRadius;
    color += vec3(1.0, 0.4, 0.1) * glow * (fill(tail) * exp(-22.0 * behind) + 0.5 * exp(-30.0 * d));
    color += 4.0 * fill(d);
    fragColor = vec4(pow(1.0 - exp(-max(color, 0.0)), vec3(1.0 / 2.2)), 1.0);
}
