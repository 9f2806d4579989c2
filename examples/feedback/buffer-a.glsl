// The simulation. This buffer reads what it drew last frame, so each texel can remember something:
// the water's height (x) and vertical speed (y). z and w pass its slope on to Image.

const float rain = 2.0; // @range(0, 12) Drops a second
const float damping = 0.004; // @range(0, 0.05) How quickly waves die away
const float tension = 0.4; // @range(0.02, 0.45) More makes waves faster; 0.5 would blow up

vec4 previous(ivec2 cell, vec2 grid) {
    return texelFetch(iChannel0, clamp(cell, ivec2(0), ivec2(grid) - 1), 0);
}

// Where the nth drop falls.
vec2 dropPlace(float n, vec2 grid) {
    return grid * (0.1 + 0.8 * fract(n * vec2(0.7548777, 0.5698403) + 0.3));
}

// A dent with rings around it.
float splash(vec2 away) {
    return -cos(0.6 * length(away)) * exp(-dot(away, away) / 60.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 grid = gridSize(iResolution.xy);
    if (fragCoord.x > grid.x + 1.0 || fragCoord.y > grid.y + 1.0) discard;

    ivec2 cell = ivec2(fragCoord);
    vec2 water = previous(cell, grid).xy;
    ivec2 e = ivec2(1, 0);
    float left = previous(cell - e.xy, grid).x, right = previous(cell + e.xy, grid).x;
    float below = previous(cell - e.yx, grid).x, above = previous(cell + e.yx, grid).x;

    // The wave equation: water is pulled towards the level of its neighbours, and overshoots.
    water.y += tension * (left + right + below + above - 4.0 * water.x);
    water.x += water.y;
    water *= 1.0 - damping;
    vec2 slope = 0.5 * vec2(right - left, above - below);

    // A drop makes a splash, and the mouse a small one every frame.
    float drop = floor(rain * iTime);
    if (drop > floor(rain * (iTime - iTimeDelta)) && iFrame > 0) {
        water.x += 5.0 * splash(fragCoord - dropPlace(drop + 5.0, grid));
    }
    if (iMouse.z > 0.0) water.x += 0.5 * splash(fragCoord - iMouse.xy * grid / iResolution.xy);

    // There is no last frame at first, so start with some rings already spreading.
    for (float n = 0.0; n < 5.0 && iFrame == 0; n++) {
        vec2 away = fragCoord - dropPlace(n, grid);
        float x = length(away) - (0.08 + 0.06 * n) * grid.y, swell = 0.5 * exp(-x * x / 200.0);
        water += swell * vec2(sin(0.55 * x), -0.55 * sqrt(tension) * cos(0.55 * x));
        slope += swell * 0.55 * cos(0.55 * x) * away / (length(away) + 1.0);
    }
    fragColor = vec4(water, slope);
}
