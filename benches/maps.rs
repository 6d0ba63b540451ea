//! What a map costs as it grows: a frame in each orientation, loading, and memory.
//!
//! Run it with `cargo bench --bench maps`. Memory is read from /proc, so it is shown on Linux only.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use keyblit::testing::{Harness, adapter_info};
use keyblit::{
    Camera, Canvas, Color, Config, Error, Game, IVec2, Image, Orientation, Result, Stagger, Tick, Tile,
    TileMap,
};

const SIDES: [u32; 2] = [1024, 3200];
const FRAMES: usize = 41;

fn main() -> Result {
    let args: Vec<_> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["load", path] => return measure(|| TileMap::load(path)),
        #[cfg(feature = "ldtk")]
        ["level", path] => {
            return measure(|| keyblit::world::Project::load(path)?.find_level("Stacks")?.load());
        }
        ["fill", side] => return measure(|| filled(Orientation::Orthogonal, side.parse()?)),
        _ => {}
    }
    println!("{}", adapter_info()?);
    frames()?;
    loading()?;
    #[cfg(feature = "ldtk")]
    loading_ldtk()?;
    in_own_process("4096x4096, 1 layer set in code", ["fill", "4096"])
}

fn tileset() -> Result<Image> {
    Image::from_fn(256, 64, |x, y| Color::rgb(x as u8, y as u8 * 4, 128))
}

/// The index of a cell's tile, among the tileset's 32.
fn pattern(x: u32, y: u32) -> u32 {
    (x * 7 + y * 13 + x * y / 5) % 32
}

fn filled(orientation: Orientation, side: u32) -> Result<TileMap> {
    let mut map = TileMap::new(tileset()?.split(32, 16)?, side, side)?.with_grid(orientation, 32, 16)?;
    let ground = map.add_layer("ground");
    for y in 0..side {
        for x in 0..side {
            map.set(ground, (x as i32, y as i32), Tile::new(pattern(x, y)));
        }
    }
    Ok(map)
}

struct Viewer {
    maps: Vec<TileMap>,
    shown: usize,
}

impl Game for Viewer {
    fn update(&mut self, _: &mut Tick) -> Result {
        self.shown = (self.shown + 1) % self.maps.len();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let map = &self.maps[self.shown];
        canvas.clear(Color::BLACK);
        canvas.with_camera(Camera::at(map.cell_rect((512, 512)).center()), |canvas| {
            canvas.map(map, (0.0, 0.0));
        });
    }
}

/// Draws the same cells of a small and a large map in turn, so that both meet the same noise.
fn frames() -> Result {
    let orientations = [
        ("orthogonal", Orientation::Orthogonal),
        ("isometric", Orientation::Isometric),
        ("staggered", Orientation::Staggered(Stagger::OddRows)),
        ("hexagonal", Orientation::Hexagonal { stagger: Stagger::OddColumns, side: 16 }),
        ("oblique", Orientation::Oblique { skew: IVec2::new(8, 0) }),
    ];
    println!("1280x720, {0}x{0} cells against {1}x{1}, median of {FRAMES} frames:", SIDES[0], SIDES[1]);
    for (name, orientation) in orientations {
        let maps = SIDES.into_iter().map(|side| filled(orientation, side)).collect::<Result<_>>()?;
        let mut game = Harness::new(Config::new(name, 1280, 720), |_| Ok(Viewer { maps, shown: 0 }))?;
        let mut stats = [Vec::new(), Vec::new()];
        for _ in 0..2 * FRAMES {
            stats[game.game().shown].push(game.draw()?);
            game.step(1);
        }
        let record = stats.each_ref().map(|frames| median_ms(frames.iter().map(|frame| frame.record_time)));
        let frame = stats.each_ref().map(|frames| median_ms(frames.iter().map(|frame| frame.frame_time)));
        let quads = stats.each_ref().map(|frames| frames[0].quads);
        let ratio = frame[1] / frame[0];
        println!("  {name:10} quads={quads:?} record_ms={record:.4?} frame_ms={frame:.2?} ratio={ratio:.2}");
    }
    Ok(())
}

fn median_ms(times: impl Iterator<Item = Duration>) -> f64 {
    let mut times: Vec<_> = times.collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn loading() -> Result {
    let folder = tempfile::tempdir()?;
    tileset()?.save(folder.path().join("tiles.png"))?;
    for (side, layers) in [(1024, 1), (2048, 1), (3200, 1), (1024, 3)] {
        let path = folder.path().join("map.tmx");
        write_tmx(&path, side, layers)?;
        in_own_process(&format!("{side}x{side}, {layers} of CSV"), ["load", &path.to_string_lossy()])?;
    }
    Ok(())
}

fn write_tmx(path: &Path, side: u32, layers: u32) -> Result {
    let (size, tile) = (format!(r#"width="{side}" height="{side}""#), r#"tilewidth="32" tileheight="16""#);
    let mut text =
        format!(r#"<map {size} {tile}><tileset firstgid="1" {tile}><image source="tiles.png"/></tileset>"#);
    for layer in 0..layers {
        writeln!(text, r#"<layer {size}><data encoding="csv">"#)?;
        let row =
            |y| (0..side).map(|x| (pattern(x + layer, y) + 1).to_string()).collect::<Vec<_>>().join(",");
        writeln!(text, "{}\n</data></layer>", (0..side).map(row).collect::<Vec<_>>().join(",\n"))?;
    }
    Ok(std::fs::write(path, text + "</map>")?)
}

#[cfg(feature = "ldtk")]
fn loading_ldtk() -> Result {
    use serde_json::json;

    let folder = tempfile::tempdir()?;
    tileset()?.save(folder.path().join("tiles.png"))?;
    for side in [256, 512, 1024] {
        let stack = |x: u32, y: u32| {
            [0, 16].map(|top| {
                format!(r#"{{"px":[{},{}],"src":[{},{top}]}}"#, x * 16, y * 16, pattern(x, y) % 16 * 16)
            })
        };
        let tiles: Vec<_> = (0..side * side).flat_map(|cell| stack(cell % side, cell / side)).collect();
        let project = json!({
            "defs": {
                "tilesets": [{"identifier": "T", "uid": 1, "relPath": "tiles.png", "pxWid": 256, "pxHei": 64, "tileGridSize": 16}],
                "layers": [{"identifier": "L", "uid": 2}],
            },
            "levels": [{"identifier": "Stacks", "uid": 3, "pxWid": side * 16, "pxHei": side * 16, "layerInstances": [{
                "__identifier": "L", "__type": "Tiles", "__cWid": side, "__cHei": side, "__gridSize": 16,
                "__tilesetDefUid": 1, "layerDefUid": 2, "gridTiles": ["tiles"],
            }]}],
        });
        let path = folder.path().join("project.ldtk");
        std::fs::write(&path, project.to_string().replace("\"tiles\"", &tiles.join(",")))?;
        in_own_process(&format!("{side}x{side}, LDtk, stacks of 2"), ["level", &path.to_string_lossy()])?;
    }
    Ok(())
}

/// Memory that an earlier map gave back would hide what the next one takes.
fn in_own_process(title: &str, args: [&str; 2]) -> Result {
    let output = Command::new(std::env::current_exe()?).args(args).output()?;
    if !output.status.success() {
        return Err(Error::new(String::from_utf8_lossy(&output.stderr)));
    }
    print!("{title}: {}", String::from_utf8_lossy(&output.stdout));
    Ok(())
}

fn measure(make: impl FnOnce() -> Result<TileMap>) -> Result {
    let (before, start) = (memory("VmRSS:"), Instant::now());
    let map = make()?;
    let seconds = start.elapsed().as_secs_f64();
    let cells = f64::from(map.size_in_cells().element_product()) * map.layers().len() as f64;
    print!("ms={:.1} ns_a_cell={:.1}", seconds * 1e3, seconds * 1e9 / cells);
    if let (Some(before), Some(after), Some(peak)) = (before, memory("VmRSS:"), memory("VmHWM:")) {
        print!(
            " bytes_a_cell={:.2} peak_bytes_a_cell={:.2}",
            (after - before) / cells,
            (peak - before) / cells
        );
    }
    println!();
    Ok(())
}

/// One of this process's memory figures, in bytes.
fn memory(label: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split_once(label)?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0)
}
