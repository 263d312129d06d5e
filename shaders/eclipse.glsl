// The share of the sun that a ball leaves to be seen from a point. Its radius is in w, and 0 for none.
float past_eclipser(vec4 ball, vec3 point, vec3 sun) {
    // The sun is a disc, so the shadow's edge is the softer the farther it is cast.
    const float SUN_RADIUS = 0.02;
    vec3 to_centre = ball.xyz - point;
    float away = dot(to_centre, sun), soft = SUN_RADIUS * abs(away) + 1e-4;
    float clear = smoothstep(ball.w - soft, ball.w + soft, length(cross(to_centre, sun)));
    return away > 0.0 && ball.w > 0.0 ? clear : 1.0;
}
