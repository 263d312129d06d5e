//! The rules of lesson 46, which need no GL.

#[path = "../../../examples/46_game/rules.rs"]
mod rules;

use framework::glm::{Vec2, vec2, vec3};
use rules::{Game, Thing};

#[test]
fn a_ring_scores_a_rock_costs_a_shield_and_a_miss_does_neither() {
    let after = |x: f32, is_ring: bool| {
        let mut game = Game::new(1);
        game.things = vec![Thing { position: vec3(x, 0.0, -5.0), radius: 1.0, is_ring }];
        game.advance(0.6, Vec2::zeros());
        (game.score, game.shields)
    };
    assert_eq!(
        [after(0.0, true), after(0.0, false), after(3.0, true), after(3.0, false)],
        [(1, 3), (0, 2), (0, 3), (0, 3)]
    );
}

#[test]
fn the_game_is_the_same_at_any_frame_rate_and_stops_when_it_is_over() {
    let play = |rate: u16| {
        let mut game = Game::new(1);
        (0..300 * rate).for_each(|_| game.advance(1.0 / f32::from(rate), vec2(0.3, 0.0)));
        assert!(game.is_over());
        (game.score, game.clock, game.ship)
    };
    assert_eq!(play(7), play(144));
}
