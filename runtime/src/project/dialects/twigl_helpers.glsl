// What twigl's geekest mode supplies. A shader gets only the helpers that it uses.
// The noise is that of McEwan, Sheets, Gustavson and Richardson, "Efficient computational noise in GLSL" (2012).

// PI
const float PI = 3.141592653589793;

// PI2
const float PI2 = 6.283185307179586;

// F4
#define F4 0.309016994374947451

// hsv
vec3 hsv(float hue, float saturation, float value) {
    vec3 turn = fract(hue + vec3(3, 2, 1) / 3.0);
    vec3 pure = clamp(abs(6.0 * turn - 3.0) - 1.0, 0.0, 1.0);
    return value * mix(vec3(1), pure, saturation);
}

// rotate2D
mat2 rotate2D(float angle) {
    vec2 xAxis = vec2(cos(angle), sin(angle));
    return mat2(xAxis, -xAxis.y, xAxis.x);
}

// rotate3D
// Rodrigues' formula.
mat3 rotate3D(float angle, vec3 axis) {
    vec3 unit = normalize(axis);
    mat3 crossUnit = mat3(0, unit.z, -unit.y, -unit.z, 0, unit.x, unit.y, -unit.x, 0);
    return mat3(cos(angle)) + sin(angle) * crossUnit + (1.0 - cos(angle)) * outerProduct(unit, unit);
}

// fsnoise
float fsnoise(vec2 point) { return fract(43758.5453 * sin(dot(point, vec2(12.9898, 78.233)))); }

// fsnoiseDigits
float fsnoiseDigits(vec2 point) { return fract(437.585453 * sin(dot(point, vec2(0.129898, 0.78233)))); }

// mod289
// Multiplying by the reciprocal, as the paper does, decides which way multiples of 289 round.
#define FRAGPLAY_MOD289(T) T mod289(T n) { return n - 289.0 * floor(n * (1.0 / 289.0)); }
FRAGPLAY_MOD289(float) FRAGPLAY_MOD289(vec2) FRAGPLAY_MOD289(vec3) FRAGPLAY_MOD289(vec4)

// permute
// 34 n^2 + n shuffles the numbers below 289.
#define FRAGPLAY_PERMUTE(T) T permute(T n) { return mod289(n * (34.0 * n + 1.0)); }
FRAGPLAY_PERMUTE(float) FRAGPLAY_PERMUTE(vec3) FRAGPLAY_PERMUTE(vec4)

// taylorInvSqrt
// A line through 1 / sqrt(x) near 0.7.
#define FRAGPLAY_INVSQRT(T) T taylorInvSqrt(T x) { return 1.79284291400159 - x * 0.85373472095314; }
FRAGPLAY_INVSQRT(float) FRAGPLAY_INVSQRT(vec4)

// simplexShare
// What one corner adds: its gradient's ramp, faded to nothing at the squared distance `reach`.
float simplexShare(vec4 gradient, vec4 offset, float reach) {
    float fade = max(reach - dot(offset, offset), 0.0);
    fade *= fade;
    return fade * fade * taylorInvSqrt(dot(gradient, gradient)) * dot(gradient, offset);
}

// snoise2D
float snoise2D(vec2 point) {
    const float skew = 0.366025403784439, unskew = 0.211324865405187;
    vec2 cell = floor(point + dot(point, vec2(skew)));
    vec2 inCell = point - cell + dot(cell, vec2(unskew));
    vec2 rank = inCell.x > inCell.y ? vec2(1, 0) : vec2(0, 1);
    cell = mod289(cell);
    float sum = 0.0;
    for (float steps = 0.0; steps < 3.0; ++steps) {
        vec2 corner = step(2.0 - steps, rank);
        float hash = permute(permute(cell.y + corner.y) + cell.x + corner.x);
        // 41 places on a line, folded onto a diamond.
        float place = 2.0 * fract(hash * 0.024390243902439) - 1.0;
        vec2 gradient = vec2(place - floor(place + 0.5), abs(place) - 0.5);
        sum += simplexShare(vec4(gradient, 0, 0), vec4(inCell - corner + steps * unskew, 0, 0), 0.5);
    }
    return 130.0 * sum;
}

// snoise3D
float snoise3D(vec3 point) {
    const float skew = 1.0 / 3.0, unskew = 1.0 / 6.0, seventh = 0.142857142857;
    vec3 cell = floor(point + dot(point, vec3(skew)));
    vec3 inCell = point - cell + dot(cell, vec3(unskew));
    // How many of the other coordinates each one exceeds: the order in which the corners step along the axes.
    vec3 beatsNext = step(inCell.yzx, inCell);
    vec3 rank = beatsNext + 1.0 - beatsNext.zxy;
    cell = mod289(cell);
    float sum = 0.0;
    for (float steps = 0.0; steps < 4.0; ++steps) {
        vec3 corner = step(3.0 - steps, rank);
        float hash = permute(permute(permute(cell.z + corner.z) + cell.y + corner.y) + cell.x + corner.x);
        // 7 x 7 places on a square, folded onto an octahedron.
        float place = hash - 49.0 * floor(hash * seventh * seventh);
        float row = floor(place * seventh);
        vec2 square = vec2(row, floor(place - 7.0 * row)) * (2.0 * seventh) + (0.5 * seventh - 1.0);
        float height = 1.0 - abs(square.x) - abs(square.y);
        if (height <= 0.0) square -= 2.0 * floor(square) + 1.0;
        sum += simplexShare(vec4(square, height, 0), vec4(inCell - corner + steps * unskew, 0), 0.6);
    }
    return 42.0 * sum;
}

// grad4
// 7 x 7 x 6 places in a box, folded onto a cross polytope.
vec4 grad4(float hash, vec4 reciprocals) {
    vec3 box = floor(7.0 * fract(hash * reciprocals.xyz)) * reciprocals.z - 1.0;
    float height = 1.5 - dot(abs(box), vec3(1));
    if (height < 0.0) box += 1.0 - 2.0 * step(0.0, box);
    return vec4(box, height);
}

// snoise4D
float snoise4D(vec4 point) {
    const float skew = 0.309016994374947451, unskew = 0.138196601125011;
    vec4 cell = floor(point + dot(point, vec4(skew)));
    vec4 inCell = point - cell + dot(cell, vec4(unskew));
    // Of two equal coordinates, the earlier ranks higher.
    vec4 rank = vec4(0);
    for (int one = 0; one < 3; ++one) {
        for (int other = one + 1; other < 4; ++other) rank[inCell[one] >= inCell[other] ? one : other] += 1.0;
    }
    cell = mod289(cell);
    float sum = 0.0;
    for (float steps = 0.0; steps < 5.0; ++steps) {
        vec4 corner = step(4.0 - steps, rank);
        vec4 at = cell + corner;
        float hash = permute(permute(permute(permute(at.w) + at.z) + at.y) + at.x);
        sum += simplexShare(grad4(hash, 1.0 / vec4(294, 49, 7, 1)), inCell - corner + steps * unskew, 0.6);
    }
    return 49.0 * sum;
}
