// Ray marching, seen from above. The field says how far a ray can safely go, though not in which
// direction the danger lies. So the ray goes that far and asks again: each circle is one step.

const int maxSteps = 40; // @range(1, 64) Raise it from 1 to follow the march
const float hitDistance = 0.002; // @range(0.001, 0.05) Nearer than this counts as a hit
const float stepScale = 1.0; // @range(0.3, 2) Above 1, a step is no longer safe

float circle(vec2 p, float radius) {
    return length(p) - radius;
}

float box(vec2 p, vec2 halfSize) {
    vec2 beyond = abs(p) - halfSize;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

float sceneDistance(vec2 p) {
    float d = circle(p - vec2(-0.42, 0.27), 0.16);
    d = min(d, box(p - vec2(-0.1, -0.29), vec2(0.1, 0.17)) - 0.03);
    d = min(d, circle(p - vec2(0.2, 0.36), 0.09));
    d = min(d, circle(p - vec2(0.42, -0.28), 0.13));
    return min(d, box(p - vec2(0.74, 0.12), vec2(0.03, 0.26)) - 0.03);
}

float fill(float d) {
    return clamp(0.5 - d * iResolution.y, 0.0, 1.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (fragCoord - 0.5 * iResolution.xy) / iResolution.y;

    // The shapes, on a faint map of their field.
    float d = sceneDistance(p);
    vec3 color = vec3(0.04, 0.06, 0.13) + vec3(0.02, 0.08, 0.16) * exp(-9.0 * abs(d));
    color += 0.025 * fill(abs(d - 0.04 * round(d / 0.04)) - 0.001);
    color = mix(color, vec3(0.13, 0.33, 0.58), fill(d));
    color = mix(color, vec3(0.6, 0.82, 1.0), fill(abs(d) - 0.002));

    // The ray sweeps until the mouse aims it.
    vec2 origin = vec2(-0.62, -0.16);
    vec2 target = vec2(0.7, 0.17 + 0.4 * sin(0.25 * iTime));
    if (iMouse.xy != vec2(0.0)) target = (iMouse.xy - 0.5 * iResolution.xy) / iResolution.y;
    vec2 ray = normalize(target - origin);

    // The march. Every pixel repeats it, and paints the circles that cover it.
    float t = 0.0;
    for (int i = 0; i < maxSteps && t < 2.5; i++) {
        vec2 here = origin + t * ray;
        float safe = sceneDistance(here);
        if (safe < hitDistance) {
            color += vec3(1.0, 0.8, 0.6) * exp(-35.0 * distance(p, here));
            break;
        }

        vec3 ink = mix(vec3(1.0, 0.82, 0.3), vec3(1.0, 0.3, 0.55), min(0.8 * t, 1.0));
        float disc = circle(p - here, safe);
        color = mix(color, ink, max(fill(abs(disc) - 0.0015), 0.13 * fill(disc)));
        color = mix(color, vec3(1.0), fill(circle(p - here, 0.006)));

        t += stepScale * safe;
    }

    vec2 onRay = origin + clamp(dot(p - origin, ray), 0.0, t) * ray;
    float path = min(distance(p, onRay) - 0.0015, circle(p - origin, 0.013));
    fragColor = vec4(mix(color, vec3(1.0), fill(path)), 1.0);
}
