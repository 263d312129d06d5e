//! A young world: plates of dark crust, split by glowing rifts, with lakes where they have sunk.

use super::plot::{FINEST, Plot, smoothstep};

pub fn heights(plot: &Plot) -> Vec<f32> {
    let noise = |purpose, frequencies, gain| plot.noise(&plot.points, purpose, frequencies, gain);
    let (heat, rifts) = (noise(70, [0.9, 8.0], 0.5), noise(71, [1.8, FINEST], 0.52));
    let crazing = noise(72, [9.0, FINEST], 0.5);
    let fever = plot.random(73).between(-0.1, 0.3);
    plot.map(|i| {
        // Rifts follow the lines where a noise is zero. The hotter the place, the wider they gape.
        let hot = smoothstep(-0.25, 0.5, heat[i] + fever);
        let wide = 1.4 * rifts[i].abs() - 0.06 * hot - 0.012;
        let fine = 0.45 * crazing[i].abs() + 0.04 - 0.075 * hot;
        wide.min(fine + 0.1 * wide) + 0.08 * crazing[i] * smoothstep(0.0, 0.2, wide)
            - 0.4 * smoothstep(0.33, 0.6, heat[i] + 0.7 * fever)
    })
}
