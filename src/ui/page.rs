//! What one tick declared: a tree of nodes, kept in the order of declaring.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter;
use std::mem::discriminant;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::words::one_line;
use crate::{Rect, Vec2};

/// The node that holds all others.
pub const ROOT: usize = 0;

/// What a node is known by from one tick to the next.
pub type Id = u64;

#[derive(Clone, Debug)]
pub enum Kind {
    Row,
    Column,
    Panel,
    /// A column that scrolls. It is so many widgets high, or else as high as there is room for.
    List(Option<usize>),
    Title,
    Label,
    Space,
    Button,
    Toggle(bool),
    Slider {
        fraction: f32,
        text: String,
        text_width: f32,
    },
    Choice {
        text: String,
        text_width: f32,
    },
    Field(FieldText),
    Binding(String),
}

impl Kind {
    pub fn is_widget(&self) -> bool {
        matches!(self, Self::Button | Self::Toggle(_) | Self::Field(_) | Self::Binding(_)) || self.steps()
    }

    /// Whether Left and Right change it, and so do not move the focus.
    pub fn steps(&self) -> bool {
        matches!(self, Self::Slider { .. } | Self::Choice { .. })
    }

    pub fn is_like(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other)
    }

    /// Whether layout treats both alike, whatever values they show.
    fn is_sized_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(rows), Self::List(other)) => rows == other,
            (Self::Slider { text_width, .. }, Self::Slider { text_width: other, .. })
            | (Self::Choice { text_width, .. }, Self::Choice { text_width: other, .. }) => {
                text_width == other
            }
            _ => self.is_like(other),
        }
    }
}

/// The part of a text field's text that can be seen. Places are bytes of it.
#[derive(Clone, Debug, Default)]
pub struct FieldText {
    pub text: String,
    /// There is one only while the player types.
    pub caret: Option<usize>,
    pub selection: Range<usize>,
    /// What an input method is still composing.
    pub composing: Range<usize>,
}

impl FieldText {
    pub fn resting(text: &str) -> Self {
        Self { text: one_line(text), ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub label: String,
    pub id: Id,
    pub is_enabled: bool,
    pub parent: usize,
    /// The index after its last descendant.
    pub end: usize,
    pub measures: Measures,
}

/// What layout finds out about a node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measures {
    pub wanted: Vec2,
    /// How far its lists let it shrink.
    pub least_height: f32,
    /// Where it would be if nothing were scrolled.
    pub unscrolled: Rect,
    pub rect: Rect,
    /// The top and bottom of what the lists around it let be seen.
    pub window: (f32, f32),
    /// The width of the part that shows a widget's value.
    pub control_width: f32,
    /// How far a list can scroll, and has.
    pub overflow: f32,
    pub scroll: f32,
    /// Whether it can have the focus. A list can if it scrolls and nothing in it can.
    pub is_stop: bool,
    /// Whether it or a descendant can.
    pub has_stop: bool,
}

impl Measures {
    pub fn shows(&self, point: Vec2) -> bool {
        self.rect.contains(point) && (self.window.0..self.window.1).contains(&point.y)
    }

    pub fn scroll_to(&mut self, scroll: f32) {
        self.scroll = scroll.max(0.0).min(self.overflow);
    }
}

#[derive(Clone, Debug)]
pub struct Page {
    pub nodes: Vec<Node>,
    /// The widget that has the focus when the page opens, if not the first.
    pub start: Option<usize>,
    /// The container that is being filled.
    open: usize,
    /// How many nodes have had each name.
    namesakes: FxHashMap<Id, u32>,
}

impl Default for Page {
    fn default() -> Self {
        let mut page = Self {
            nodes: Vec::new(),
            start: None,
            open: ROOT,
            namesakes: FxHashMap::default(),
        };
        page.add(Kind::List(None), String::new(), 0, true);
        page
    }
}

impl Page {
    pub fn is_empty(&self) -> bool {
        self.nodes.len() == 1
    }

    /// Adds a node to the open container. It is known by its kind, label and `panels`, and by its turn among those alike.
    pub fn add(&mut self, kind: Kind, label: String, panels: Id, is_enabled: bool) {
        let name = id_of((discriminant(&kind), &label, panels));
        let turn = self.namesakes.entry(name).and_modify(|count| *count += 1).or_default();
        let (id, index) = (id_of((name, *turn)), self.nodes.len());
        let measures = Measures::default();
        self.nodes.push(Node {
            kind,
            label,
            id,
            is_enabled,
            parent: self.open,
            end: index + 1,
            measures,
        });
        self.nodes[ROOT].end = index + 1;
    }

    pub fn open(&mut self, container: Kind) {
        self.add(container, String::new(), 0, true);
        self.open = self.nodes.len() - 1;
    }

    pub fn close(&mut self) {
        self.nodes[self.open].end = self.nodes.len();
        self.open = self.nodes[self.open].parent;
    }

    /// Takes the layout of a page that differs from this one at most in its values. Returns whether it did.
    pub fn copy_layout(&mut self, old: &Self) -> bool {
        let is_same = |(new, old): (&Node, &Node)| {
            (new.id, new.end, new.is_enabled) == (old.id, old.end, old.is_enabled)
                && new.kind.is_sized_like(&old.kind)
        };
        // The root's `end` is the number of nodes.
        let fits = self.nodes.iter().zip(&old.nodes).all(is_same);
        if fits {
            self.nodes.iter_mut().zip(&old.nodes).for_each(|(new, old)| new.measures = old.measures);
        }
        fits
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let inside = move |index: usize| (index < self.nodes[parent].end).then_some(index);
        iter::successors(inside(parent + 1), move |&child| inside(self.nodes[child].end))
    }

    /// The node itself, its parent, and so on to the root.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(index), |&index| (index != ROOT).then(|| self.nodes[index].parent))
    }

    pub fn is_within(&self, index: usize, container: usize) -> bool {
        (container..self.nodes[container].end).contains(&index)
    }

    pub fn stops(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.nodes.len()).filter(|&index| self.nodes[index].measures.is_stop)
    }

    pub fn find(&self, id: Id) -> Option<usize> {
        self.nodes.iter().position(|node| node.id == id)
    }

    /// The nearest list around a node that has more than it shows.
    pub fn scrolling_around(&self, index: usize) -> Option<usize> {
        self.lineage(index).find(|&index| self.nodes[index].measures.overflow > 0.0)
    }
}

pub fn id_of(name: impl Hash) -> Id {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    hasher.finish()
}
