use framework::app::headless;
use framework::console::Console;
use framework::gl::{Context, Framebuffer, Kind};
use framework::text::{Overlay, Painter};
use image::RgbImage;

const WHITE: [u8; 4] = [255; 4];

fn paint(
    gl: &Context,
    painter: &mut Painter,
    pixels_per_em: f32,
    lines: &[([i32; 2], &str)],
) -> RgbImage {
    let target = Framebuffer::new(gl, [400, 200], 1).unwrap();
    target.bind();
    gl.clear([0.0; 3]);
    painter.begin(target.size(), pixels_per_em).unwrap();
    lines.iter().for_each(|&(corner, text)| _ = painter.text(corner, text, WHITE).unwrap());
    painter.draw().unwrap();
    RgbImage::from_raw(400, 200, target.read()).unwrap()
}

#[test]
fn glyphs_stand_on_one_baseline() {
    let gl = headless::context().unwrap();
    let mut painter = Painter::new(&gl).unwrap();
    for size in [13.0, 15.0, 30.0] {
        let picture = paint(&gl, &mut painter, size, &[([0, 0], "Hxgy_")]);
        let width = painter.begin([1, 1], size).unwrap()[0] as u32;
        let ink = || picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] > 100);
        let [h, x, g, y] = [0, 1, 2, 3].map(|cell| {
            ink().filter(|(x, _, _)| x / width == cell).map(|(_, y, _)| y).max().unwrap()
        });
        assert!(h == x && g > h && y > h);
    }
}

#[test]
fn a_new_scale_rasterises_again_and_does_not_enlarge() {
    let gl = headless::context().unwrap();
    let (mut painter, line) = (Painter::new(&gl).unwrap(), [([0, 0], "Sharp")]);
    let fresh = paint(&gl, &mut painter, 60.0, &line);
    paint(&gl, &mut painter, 15.0, &line);
    assert_eq!(paint(&gl, &mut painter, 60.0, &line), fresh);
    let count = |range: std::ops::RangeInclusive<u8>| {
        fresh.pixels().filter(|pixel| range.contains(&pixel[0])).count()
    };
    assert!(count(250..=255) > count(30..=220), "most ink should be solid");
}

#[test]
fn thousands_of_glyphs_fit_in_bounded_memory_and_leave_earlier_text_intact() {
    let gl = headless::context().unwrap();
    let mut painter = Painter::new(&gl).unwrap();
    let plain = paint(&gl, &mut painter, 100.0, &[([0, 0], "old")]);
    let (held, calls) = (gl.ledger().usage(Kind::Texture, "glyphs").held, gl.ledger().draw_calls);
    let flood: String = ('\u{A1}'..'\u{3000}').collect();
    assert_eq!(paint(&gl, &mut painter, 100.0, &[([0, 0], "old"), ([0, 900], &flood)]), plain);
    assert!(gl.ledger().draw_calls > calls + 1, "the atlas should have filled up");
    assert_eq!(gl.ledger().usage(Kind::Texture, "glyphs").held, held);
}

#[test]
fn a_full_console_is_one_draw_call_at_any_size() {
    let gl = headless::context().unwrap();
    let (mut overlay, mut console) =
        (Overlay::new(&gl).unwrap(), Console::new(Vec::new(), &mut ()));
    console.set_open(true);
    console.scrollback.push(framework::console::Tone::Output, &"some text é 世界 ".repeat(2000));
    for size in [[1920, 1080], [1, 1], [800, 1], [1, 800]] {
        let target = Framebuffer::new(&gl, size, 1).unwrap();
        target.bind();
        let before = gl.ledger().draw_calls;
        overlay.draw_still(&mut console, size, 1.0).unwrap();
        assert_eq!(gl.ledger().draw_calls, before + 1);
    }
}
