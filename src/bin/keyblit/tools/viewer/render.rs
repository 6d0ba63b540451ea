//! `keyblit render`: one picture of a file, drawn through the GPU.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Arg, ArgMatches, Command, value_parser};
use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use keyblit::{
    Camera, Canvas, Color, Error, Files, Filter, IVec2, Image, Offscreen, Rect, Result, SpriteSheet, TileMap,
    Vec2,
};

use super::FILE_HELP;
use super::document::Document;
use super::worlds::Worlds;

/// The side of texture that every GPU has.
const PIECE_SIDE: i32 = 2048;
/// As many as the largest image has, in any shape.
const MAX_PIXELS: i64 = 1 << 28;
/// Up to here an `f32` holds every half pixel.
const MAX_COORDINATE: f32 = 8_000_000.0;

enum Subject {
    Image(Image),
    Map(Box<TileMap>, Duration),
    World(Worlds, Duration),
}

pub fn render(args: Vec<OsString>) -> Result {
    let flags = command().get_matches_from(args);
    let path = |name| flags.get_one::<PathBuf>(name).expect("clap requires it");
    let (input, output) = (path("file"), path("output"));
    let cannot_write = |error: Error| error.context(format_args!("cannot write {}", output.display()));
    check_output(input, output).map_err(cannot_write)?;

    let document = Document::open(&Files::disk(), input, flags.get_one("level").map(String::as_str))?;
    let (subject, region) = choose(document, &flags).map_err(|error| error.context(input.display()))?;
    let png = encode(&draw_in_pieces(&subject, region)?, region)?;
    Files::disk().write(output, png)
}

fn command() -> Command {
    let flag = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    Command::new("keyblit render")
        .about("Draws a file onto a transparent ground, and writes it as a PNG")
        .args([
            Arg::new("file")
                .value_name("FILE")
                .help(FILE_HELP)
                .required(true)
                .value_parser(value_parser!(PathBuf)),
            flag("output", "OUT.png", "The PNG to write")
                .short('o')
                .required(true)
                .value_parser(value_parser!(PathBuf)),
            flag("frame", "N", "Draw this frame of a sprite, counting from 0")
                .value_parser(value_parser!(usize)),
            flag("time", "MS", "Draw a sprite or a map's animated tiles as they are after this time")
                .value_parser(value_parser!(u64))
                .conflicts_with("frame"),
            flag("level", "NAME", "Draw one level of a project, or one world; or write World/Level"),
            flag("key", "RRGGBB", "Leave this colour out of an image or a sprite").value_parser(parse_key),
            flag("region", "X,Y,W,H", "Draw this rectangle of pixels [default: everything]")
                .value_parser(parse_region)
                .allow_hyphen_values(true),
        ])
}

fn parse_key(text: &str) -> Result<Color, &'static str> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let rgb = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex);
    rgb.map(Color::hex).ok_or("a colour is six hexadecimal digits, such as ff00ff")
}

fn parse_region(text: &str) -> Result<Rect, &'static str> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y, width @ 1..=i32::MAX, height @ 1..=i32::MAX]) => {
            Ok(Rect::new(x as f32, y as f32, width as f32, height as f32))
        }
        _ => Err("a region is four whole numbers, of which the last two are above 0, such as -16,0,320,240"),
    }
}

fn check_output(input: &Path, output: &Path) -> Result {
    if output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output)) {
        return Err(Error::new("it is the file to be drawn; choose another name"));
    }
    if output.is_dir() {
        return Err(Error::new("it is a folder; add the name of a file"));
    }
    match output.parent() {
        Some(folder) if !Path::new(".").join(folder).is_dir() => {
            Err(Error::new(format_args!("there is no folder {}", folder.display())))
        }
        _ => Ok(()),
    }
}

/// What the flags ask to be drawn. All that can be refused is refused here, before the GPU opens.
fn choose(document: Document, flags: &ArgMatches) -> Result<(Subject, Rect)> {
    let (frame, key) = (flags.get_one("frame").copied(), flags.get_one::<Color>("key").copied());
    let time = Duration::from_millis(flags.get_one("time").copied().unwrap_or(0));
    let mut whole = document.bounds();
    let subject = match document {
        Document::Sheet(sheet) => {
            let (index, last) = (frame.unwrap_or_else(|| frame_at(&sheet, time)), sheet.frames().len() - 1);
            let Some(frame) = sheet.frames().get(index) else {
                return Err(Error::new(format_args!(
                    "there is no frame {index}; its frames are 0 to {last}"
                )));
            };
            whole = Rect::at(Vec2::ZERO, frame.image().size());
            Subject::Image(frame.image().clone().with_color_key(key))
        }
        Document::Map(_) | Document::Worlds(_) if frame > Some(0) => {
            return Err(Error::new("a map has no frames; try --time"));
        }
        Document::Map(_) | Document::Worlds(_) if key.is_some() => {
            return Err(Error::new("a map takes no --key; give its tileset a transparent colour in Tiled"));
        }
        Document::Map(map) => Subject::Map(map, time),
        Document::Worlds(worlds) if worlds.names().len() > 1 => {
            let names = worlds.names();
            return Err(Error::new(format_args!(
                "it has the worlds {names:?}; choose with --level World or World/Level"
            )));
        }
        Document::Worlds(worlds) => Subject::World(worlds, time),
    };
    let region = flags.get_one("region").copied().unwrap_or(whole);
    check_region(region)?;
    Ok((subject, region))
}

/// The frame that shows at `time`, if all of them loop.
fn frame_at(sheet: &SpriteSheet, time: Duration) -> usize {
    let ends = sheet.frames().iter().scan(0, |end, frame| {
        *end += frame.time().as_nanos();
        Some(*end)
    });
    let time = time.as_nanos() % ends.clone().last().unwrap_or(1);
    ends.take_while(|&end| end <= time).count()
}

fn check_region(region: Rect) -> Result {
    let (width, height) = (region.width as i64, region.height as i64);
    let reach = region.position().abs().max((region.position() + region.size()).abs()).max_element();
    let fault = if width == 0 || height == 0 {
        "has no pixels".to_owned()
    } else if width.saturating_mul(height) > MAX_PIXELS {
        format!("is more than the limit of {MAX_PIXELS} pixels")
    } else if reach > MAX_COORDINATE {
        format!("reaches past the limit of {MAX_COORDINATE} pixels from the origin")
    } else {
        return Ok(());
    };
    Err(Error::new(format_args!(
        "a picture of {width}x{height} {fault}; choose a part with --region=X,Y,W,H"
    )))
}

/// The RGBA bytes of `region`.
fn draw_in_pieces(subject: &Subject, region: Rect) -> Result<Vec<u8>> {
    let size = region.size().as_ivec2();
    // Of equal size, so that the last is not mostly wasted.
    let grid = (size + PIECE_SIDE - 1) / PIECE_SIDE;
    let piece = (size + grid - 1) / grid;
    let mut offscreen = Offscreen::new();

    let stride = 4 * size.x as usize;
    let mut rgba = vec![0; stride * size.y as usize];
    for corner in (0..grid.y).flat_map(|y| (0..grid.x).map(move |x| IVec2::new(x, y) * piece)) {
        let draw = |canvas: &mut Canvas| subject.draw(canvas, region.position() + corner.as_vec2());
        let picture = offscreen.render(piece.x as u32, piece.y as u32, draw)?.to_rgba();
        let rows = rgba.chunks_mut(stride).skip(corner.y as usize);
        let length = 4 * piece.x.min(size.x - corner.x) as usize;
        for (row, drawn) in rows.zip(picture.chunks(4 * piece.x as usize)) {
            row[4 * corner.x as usize..][..length].copy_from_slice(&drawn[..length]);
        }
    }
    Ok(rgba)
}

/// Not through `Image`, since a map's picture may be longer than an image can be.
fn encode(rgba: &[u8], region: Rect) -> Result<Vec<u8>> {
    let (mut png, color) = (Vec::new(), image::ExtendedColorType::Rgba8);
    PngEncoder::new(&mut png).write_image(rgba, region.width as u32, region.height as u32, color)?;
    Ok(png)
}

impl Subject {
    /// Draws it with the point `corner` at the canvas's top left.
    fn draw(&self, canvas: &mut Canvas, corner: Vec2) {
        canvas.with_camera(Camera::at(corner + canvas.size() / 2.0), |canvas| match self {
            Self::Image(image) => _ = canvas.sprite(image, Vec2::ZERO),
            Self::Map(map, time) => _ = canvas.map(map, Vec2::ZERO).time(*time).parallax(false),
            Self::World(worlds, time) => worlds.draw(canvas, *time, Filter::Nearest, false),
        });
    }
}
