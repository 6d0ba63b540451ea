//! A project's worlds with all their levels loaded, of which one world is shown.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use keyblit::world::{Level, World};
use keyblit::{Canvas, Error, Filter, LayerKind, MapLayer, Rect, Result, TileMap, Vec2};

/// In all levels together: as many as one map may have.
const MAX_CELLS: f64 = (1 << 27) as f64;

pub struct Worlds {
    /// Each one's name, and its levels from the lowest depth up.
    worlds: Vec<(String, Vec<Placed>)>,
    chosen: usize,
}

struct Placed {
    level: Level,
    map: TileMap,
    /// All that it draws, in the world's pixels.
    art: Rect,
}

impl Worlds {
    pub fn load(path: &Path, worlds: &[World]) -> Result<Self> {
        let (mut loaded, mut cell_count) = (Vec::new(), 0.0);
        for world in worlds {
            let mut levels = Vec::new();
            for level in world.levels() {
                let map = level.load()?;
                cell_count += cells_in(&map);
                if cell_count > MAX_CELLS && !levels.is_empty() {
                    return Err(Error::new(format_args!(
                        "{}: with {:?} its levels have more than the limit of {MAX_CELLS} cells together; \
                         draw one with `keyblit render --level NAME`",
                        path.display(),
                        level.name()
                    )));
                }
                let art = map.art_bounds().moved(level.bounds().position());
                levels.push(Placed { level: level.clone(), map, art });
            }
            levels.sort_by_key(|placed| placed.level.depth());
            loaded.push((world.name().to_owned(), levels));
        }
        Ok(Self { worlds: loaded, chosen: 0 })
    }

    pub fn names(&self) -> Vec<&str> {
        self.worlds.iter().map(|(name, _)| name.as_str()).collect()
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// Shows the world of this name, or else the first.
    pub fn choose(&mut self, name: Option<&str>) {
        self.chosen = self.worlds.iter().position(|(own, _)| Some(own.as_str()) == name).unwrap_or(0);
    }

    fn levels(&self) -> &[Placed] {
        &self.worlds[self.chosen].1
    }

    pub fn art_bounds(&self) -> Rect {
        let corners =
            self.levels().iter().map(|Placed { art, .. }| (art.position(), art.position() + art.size()));
        let (start, end) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        Rect::at(start, end - start)
    }

    pub fn least_cell_side(&self) -> f32 {
        self.levels().iter().map(|placed| placed.map.cell_size().min_element()).fold(f32::INFINITY, f32::min)
    }

    /// The topmost level at a point.
    pub fn level_at(&self, point: Vec2) -> Option<&Level> {
        self.levels().iter().rev().find(|placed| placed.art.contains(point)).map(|placed| &placed.level)
    }

    /// The first layer of each name, whichever level has it.
    pub fn layers(&self) -> impl Iterator<Item = &MapLayer> {
        let mut seen = HashSet::new();
        let all = self.levels().iter().flat_map(|placed| placed.map.layers());
        all.filter(move |layer| seen.insert(layer.name()))
    }

    /// Switches one of the [`layers`](Self::layers) in every level.
    pub fn set_layer_visible(&mut self, index: usize, visible: bool) {
        let name = self.layers().nth(index).map(|layer| layer.name().to_owned());
        for layer in self.worlds[self.chosen].1.iter_mut().flat_map(|placed| placed.map.layers_mut()) {
            if Some(layer.name()) == name.as_deref() {
                layer.set_visible(visible);
            }
        }
    }

    /// Without parallax, which would slide one level's layers over the next.
    pub fn draw(&self, canvas: &mut Canvas, time: Duration, filter: Filter, with_grounds: bool) {
        let visible = canvas.visible();
        for Placed { level, map, .. } in self.levels().iter().filter(|placed| placed.art.overlaps(visible)) {
            let corner = level.bounds().position();
            if with_grounds {
                canvas.rect(map.bounds().moved(corner), map.background_color());
            }
            canvas.map(map, corner).time(time).filter(filter).parallax(false);
        }
    }
}

fn cells_in(map: &TileMap) -> f64 {
    let layers = (0..map.layers().len()).filter(|&index| map.layers()[index].kind() == LayerKind::Tiles);
    layers
        .map(|index| {
            f64::from((map.bounds().size() / map.layer_cell_rect(index, (0, 0)).size()).element_product())
        })
        .sum()
}
