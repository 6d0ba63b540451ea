use keyblit::{Canvas, Color, Image, Surface};

use super::{Stage, art, assert_same, distinct, letters};

fn surface_of(stage: &mut Stage, image: &Image) -> Surface {
    let surface = Surface::new(image.width(), image.height()).unwrap();
    stage.tick().paint(&surface, |canvas| _ = canvas.sprite(image, (0.0, 0.0)));
    surface
}

#[test]
fn a_surface_draws_as_its_content_would() {
    let content = |canvas: &mut Canvas| {
        canvas.clear(Color::BLUE);
        canvas.sprite(&art("rrr r__ rr_ r__"), (0.0, 0.0));
        canvas.rect((1.0, 0.0, 3.0, 2.0), Color::GREEN.with_opacity(0.5));
    };
    let (mut stage, surface) = (Stage::new(4, 5), Surface::new(4, 5).unwrap());
    stage.tick().paint(&surface, content);
    let through = stage.paint(Color::WHITE, |canvas| _ = canvas.surface(&surface, (0.0, 0.0)));
    assert_same(&through, &stage.paint(Color::WHITE, content));
}

#[test]
fn any_width_reads_back_exactly() {
    let mut stage = Stage::new(1, 1);
    for width in [1, 63, 64, 65, 100] {
        let surface = surface_of(&mut stage, &distinct(width, 3));
        assert_same(&stage.tick().read(&surface).unwrap(), &distinct(width, 3));
    }
}

#[test]
fn a_blit_replaces_and_is_clipped_to_both() {
    let mut stage = Stage::new(1, 1);
    let (from, to) = (surface_of(&mut stage, &art("r_g")), surface_of(&mut stage, &art("wwwww")));
    stage.tick().blit(&from, (-1.0, 0.0, 9.0, 9.0), &to, (0.0, 0.0));
    assert_eq!(letters(&stage.tick().read(&to).unwrap()), "wr_gw");
    stage.tick().blit(&from, (0.0, 0.0, 3.0, 1.0), &to, (-2.0, 0.0));
    assert_eq!(letters(&stage.tick().read(&to).unwrap()), "gr_gw");
}

#[test]
fn a_blit_may_overlap_itself_either_way() {
    let mut stage = Stage::new(1, 1);
    let strip = surface_of(&mut stage, &art("rgbyc"));
    stage.tick().blit(&strip, (0.0, 0.0, 3.0, 1.0), &strip, (1.0, 0.0));
    stage.tick().blit(&strip, (2.0, 0.0, 3.0, 1.0), &strip, (1.0, 0.0));
    assert_eq!(letters(&stage.tick().read(&strip).unwrap()), "rgbcc");
}

#[test]
fn layers_nest_and_start_cleared() {
    let mut stage = Stage::new(4, 1);
    stage.frame(|canvas| {
        canvas.with_layer(|canvas| canvas.clear(Color::RED)).opacity(0.0);
        canvas.with_layer(|canvas| {
            canvas.rect((0.0, 0.0, 2.0, 1.0), Color::GREEN);
            canvas.with_layer(|canvas| _ = canvas.rect((1.0, 0.0, 2.0, 1.0), Color::BLUE));
        });
    });
    assert_eq!(letters(&stage.picture()), "gbb.");
}

#[test]
fn a_surface_past_the_limits_is_an_error() {
    assert!(Surface::new(0, 5).unwrap_err().to_string().contains("no area"));
    assert!(Surface::new(5, 16_385).unwrap_err().to_string().contains("16384"));
}
