//! `Layout`. In the built-in font a digit advances by 6, a space by 4 and a full stop by 2.

use keyblit::text::{Anchor, Layout, Span};
use keyblit::{Align, Canvas, Color, Font, Image, Rect, Shadow, Vec2};

use super::{on_black, rows};

fn layout(text: &str) -> Layout {
    Layout::new(&Font::default(), [text])
}

fn drawn(layout: &Layout) -> Image {
    on_black(80, 40, |canvas| _ = canvas.layout(layout, (0.0, 0.0)))
}

fn plain(text: &str) -> Image {
    on_black(80, 40, |canvas| _ = canvas.text(text, (0.0, 0.0)))
}

#[test]
fn a_layout_draws_as_plain_text_does() {
    let (text, shadow) = ("[b]11\t2 333\r\n4", Shadow::offset(1.0, 2.0));
    for (align, anchor) in
        [(Align::Left, Anchor::Top), (Align::Center, Anchor::Middle), (Align::Right, Anchor::Bottom)]
    {
        let layout =
            layout(text).with_wrap(44.0).with_align(align).with_anchor(anchor).with_color(Color::RED);
        let kept = on_black(140, 90, |canvas| {
            canvas.layout(&layout, (70.3, 45.0)).scale(1.5).outline(Color::BLUE).shadow(shadow).opacity(0.5);
        });
        let immediate = on_black(140, 90, |canvas| {
            let text = canvas.text(text, (70.3, 45.0)).wrap(66.0).align(align).anchor(anchor);
            text.color(Color::RED).scale(1.5).outline(Color::BLUE).shadow(shadow).opacity(0.5);
        });
        assert_eq!(kept, immediate);
        assert_eq!(layout.bounds().size(), Font::default().measure_wrapped(text, 44.0));
    }
}

#[test]
fn labels_are_drawn_as_layouts_are_however_often() {
    let mut fonts = vec![Font::default(), Font::default().with_size(13.0).with_smoothing(true)];
    if cfg!(feature = "bmfont") {
        // It kerns AB, and has C on a second page.
        fonts.push(Font::load("tests/data/fonts/kerned.fnt").unwrap());
    }
    let options =
        [(Align::Left, Anchor::Top), (Align::Center, Anchor::Middle), (Align::Right, Anchor::Bottom)];
    for (font, text) in
        fonts.iter().flat_map(|font| ["AB AAB", "ABBA C\r\né語\n\nBA"].map(|text| (font, text)))
    {
        // Only a font's first text of a frame takes the long way.
        let picture = |draw: &dyn Fn(&mut Canvas, Vec2, Align, Anchor)| {
            on_black(200, 150, |canvas| {
                for (row, &(align, anchor)) in options.iter().cycle().take(6).enumerate() {
                    draw(canvas, Vec2::new(37.3 * row as f32 - 3.0, 25.0 * row as f32), align, anchor);
                }
            })
        };
        let labels = picture(&|canvas, at, align, anchor| {
            canvas.text(text, at).font(font).align(align).anchor(anchor).scale(1.5);
        });
        let layouts = picture(&|canvas, at, align, anchor| {
            canvas.layout(&Layout::new(font, [text]).with_align(align).with_anchor(anchor), at).scale(1.5);
        });
        assert_eq!(labels, layouts, "{text:?} in {font:?}");
    }
}

#[test]
fn anchors_put_a_part_of_the_text_at_the_position() {
    let tops =
        [(Anchor::Top, 0.0), (Anchor::Baseline, -8.0), (Anchor::Middle, -5.0), (Anchor::Bottom, -10.0)];
    for (anchor, top) in tops {
        let bounds = layout("11").with_anchor(anchor).with_align(Align::Center).bounds();
        assert_eq!(bounds, Rect::new(-6.0, top, 12.0, 10.0));
        assert_eq!(on_black(80, 40, |canvas| _ = canvas.text("11", (0.0, -top)).anchor(anchor)), plain("11"));
    }
    assert_eq!(layout("1\n2\n3").with_anchor(Anchor::Middle).bounds().y, -15.0);
}

#[test]
fn spans_have_their_colours_and_share_a_baseline() {
    let large = Font::default().with_size(20.0);
    let spans =
        [Span::new(".").with_color(Color::RED), "".into(), Span::new(".").with_font(&large), ".\n.".into()];
    let layout = Layout::new(&Font::default(), spans).with_color(Color::GREEN);
    let rows = rows(&on_black(8, 30, |canvas| _ = canvas.layout(&layout, (0.0, 0.0))));
    assert_eq!([&rows[14], &rows[15], &rows[27]], ["..gg....", "r.gg..g.", "g......."]);
    assert_eq!(layout.bounds(), Rect::new(0.0, 0.0, 8.0, 30.0));
    assert_eq!(layout.letters().iter().map(|letter| letter.span).collect::<Vec<_>>(), [0, 2, 3, 3, 3]);
}

#[test]
fn revealed_letters_are_where_they_will_stay() {
    let layout = layout("11 2222").with_wrap(30.0);
    let revealed = |count| on_black(80, 40, |canvas| _ = canvas.layout(&layout, (0.0, 0.0)).reveal(count));
    assert_eq!(revealed(0), plain(""));
    assert_eq!(revealed(4), plain("11\n2"), "it would still fit on the first line");
    assert_eq!(revealed(usize::MAX), plain("11\n2222"));
}

#[test]
fn a_letter_is_moved_resized_and_recoloured_alone() {
    let picture = on_black(10, 12, |canvas| {
        canvas.layout(&layout("...."), (0.0, 0.0)).animate(|letter| match letter.index {
            0 => letter.rect.y -= 1.2,
            1 => letter.color = Color::RED,
            2 => letter.color = Color::TRANSPARENT,
            _ => letter.rect = Rect::new(6.0, -7.0, 4.0, 20.0),
        });
    });
    assert_eq!(rows(&picture)[5..10], ["..........", "#.........", "..r...##..", "......##..", ".........."]);
}

#[test]
fn a_fading_letter_takes_its_outline_along() {
    let picture = on_black(20, 10, |canvas| {
        let fade =
            |letter: &mut keyblit::text::Letter| letter.color.a = if letter.index == 0 { 255 } else { 51 };
        canvas.layout(&layout(". ."), (1.0, 0.0)).outline(Color::RED).animate(fade);
    });
    let colors = [0, 1, 6, 7].map(|x| picture.pixel((x, 7)).unwrap());
    assert_eq!(colors, [Color::RED, Color::WHITE, Color::rgb(51, 0, 0), Color::rgb(51, 51, 51)]);
}

#[test]
fn carets_and_clicks_agree() {
    let layout = layout("11 22 \r\n\né").with_wrap(20.0);
    let end = layout.letters().last().unwrap().rect.right();
    let places =
        [(0, 0.0, 0.0), (2, 12.0, 0.0), (3, 0.0, 10.0), (6, 16.0, 10.0), (8, 0.0, 20.0), (11, end, 30.0)];
    for (byte, x, y) in places {
        assert_eq!(layout.caret(byte), Rect::new(x, y, 0.0, 10.0), "{byte}");
        assert_eq!([layout.byte_at((x + 1.0, y)), layout.byte_at((x - 1.0, y + 9.9))], [byte; 2]);
    }
    assert_eq!([(99.0, -99.0), (-99.0, 99.0), (f32::NAN, f32::NAN)].map(|at| layout.byte_at(at)), [2, 9, 0]);
    assert_eq!(self::layout("").caret(7), Rect::new(0.0, 0.0, 0.0, 10.0));
}

#[test]
fn text_that_is_left_over_ends_in_an_ellipsis() {
    let dots = Font::default().measure("…").x;
    let cut = |text, width, lines| drawn(&layout(text).with_wrap(width).with_max_lines(lines));
    assert_eq!(cut("11 22222", 22.0 + dots, 1), plain("11 2…"));
    assert_eq!(cut("11 22222", 21.0 + dots, 1), plain("11…"));
    assert_eq!(cut("11 22222", 46.0, 1), plain("11 22222"));
    assert_eq!(cut("1\n2\n3", f32::INFINITY, 2), plain("1\n2…"));
    assert_eq!(cut("1\n \n", f32::INFINITY, 1), plain("1"));
    assert_eq!(cut("111", 0.0, 0), plain("…"));
    assert_eq!(layout("1\n2\n3").with_max_lines(2).letters()[3].range, 3..5);

    let white = Image::new(1, 1, Color::WHITE).unwrap();
    let only_stops = Font::from_grid(&white, 1, 1, ".").unwrap();
    assert_eq!(Layout::new(&only_stops, ["\n."]).with_max_lines(1).bounds().width, 3.0);
}

#[test]
fn letter_spacing_counts_in_measures_and_wrapping() {
    let font = Font::default().with_letter_spacing(4.0);
    assert_eq!(drawn(&Layout::new(&font, ["12"])), plain("1 2"));
    assert_eq!(font.measure_wrapped("123", 29.0), (20.0, 20.0).into());
    assert_eq!(font.with_size(20.0).with_letter_spacing(-1.0).measure("12").x, 22.0);
}

#[test]
fn numbers_that_make_no_sense_draw_nothing() {
    let picture = on_black(80, 40, |canvas| {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            let layout = Layout::new(&Font::default().with_letter_spacing(bad), ["1\t2"]).with_wrap(bad);
            canvas.layout(&layout, (bad, 0.0));
            canvas.layout(&layout, (0.0, 0.0)).scale(bad);
            canvas.layout(&layout, (0.0, 0.0)).outline(Color::RED).animate(|letter| letter.rect.x = bad);
            canvas.layout(&layout, (0.0, 0.0)).animate(|letter| letter.rect.height = bad);
        }
        canvas.layout(&Layout::new(&Font::default(), Vec::<Span>::new()), (0.0, 0.0));
    });
    assert_eq!(picture, plain(""));
}

#[test]
fn a_million_letters_are_laid_out() {
    let layout = layout(&"1234 ".repeat(200_000)).with_wrap(52.0);
    assert_eq!((layout.letters().len(), layout.bounds().height), (1_000_000, 1_000_000.0));
}
