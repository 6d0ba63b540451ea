//! The mouse and fingers: hovering, pressing, sliding and scrolling.

use super::page::{Id, Kind, Node, ROOT};
use super::view::View;
use crate::{Event, Input, MouseButton, Rect, Tick, TouchPhase, Vec2};

const LEFT: Input = Input::Mouse(MouseButton::Left);

/// What the pointer did to the focused widget.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    /// It came down and went up on it, last at this x.
    Click { x: f32, by_finger: bool },
    /// It came down on a slider's or a field's value at one x, and is held at another.
    Slide { from: f32, to: f32, is_new: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hold {
    /// A click, unless it moves away.
    Press,
    Slide,
    /// Of a list's contents, or of its bar: the pixels that it scrolls per pixel of motion.
    Scroll(f32),
}

#[derive(Clone, Copy, Debug)]
struct Grab {
    hold: Hold,
    start: Vec2,
    by_finger: bool,
    is_on_widget: bool,
    /// The list that it can scroll, and how far that had scrolled.
    list: Option<(Id, f32)>,
}

#[derive(Clone, Debug, Default)]
pub struct Pointer {
    /// Where it was before the event that is being read.
    pub position: Vec2,
    grab: Option<Grab>,
}

impl Pointer {
    pub fn let_go(&mut self) {
        self.grab = None;
    }

    pub fn is_sliding(&self) -> bool {
        self.grab.is_some_and(|grab| grab.hold == Hold::Slide)
    }

    /// Whether the focused widget is held down, and would be clicked if it were let go now.
    pub fn is_pressing(&self, view: &View) -> bool {
        self.grab.is_some_and(|grab| grab.hold == Hold::Press && grab.is_on_widget)
            && view.focused().is_some_and(|node| node.measures.shows(self.position))
    }

    /// Follows this tick's events. The focus goes to what is pressed, and if `hovers`, to what is pointed at.
    pub fn read(&mut self, tick: &Tick, view: &mut View, hovers: bool) -> Option<Gesture> {
        let (by_finger, mut gesture) = (!tick.touches().is_empty(), None);
        for event in tick.events() {
            let new = match *event {
                Event::Pointer(position) => {
                    self.position = position;
                    if self.grab.is_none() && hovers && !by_finger {
                        view.focus = widget_at(view, position).or(view.focus);
                    }
                    self.drag(view)
                }
                Event::Down(LEFT) => self.press(view, by_finger),
                // Losing the window's focus lets go of the button, and that is no click.
                Event::Up(LEFT) if tick.focused() => self.release(view),
                Event::Up(LEFT) | Event::Touch(_, TouchPhase::Cancel, _) => self.grab.take().and(None),
                Event::Wheel(lines) => {
                    let list =
                        list_at(view, self.position).or_else(|| view.page.scrolling_around(view.focus?));
                    if let Some(list) = list {
                        let measures = &mut view.page.nodes[list].measures;
                        measures.scroll_to(measures.scroll - lines.y * view.metrics.pitch());
                    }
                    None
                }
                _ => None,
            };
            gesture = match (gesture, new) {
                (Some(Gesture::Slide { is_new: true, .. }), Some(Gesture::Slide { from, to, .. })) => {
                    Some(Gesture::Slide { from, to, is_new: true })
                }
                _ => new.or(gesture),
            };
        }
        gesture
    }

    fn press(&mut self, view: &mut View, by_finger: bool) -> Option<Gesture> {
        let start = self.position;
        let mut grab = Grab { hold: Hold::Press, start, by_finger, is_on_widget: false, list: None };
        let list = list_at(view, start);
        if let Some(widget) = widget_at(view, start) {
            (view.focus, grab.is_on_widget) = (Some(widget), true);
            // In a list, a finger's way shows only later whether it slides or scrolls.
            if slides(view, grab) && !(by_finger && list.is_some()) {
                grab.hold = Hold::Slide;
            }
        } else if let Some(list) = list.filter(|&list| start.x >= bar_reach(view, &view.page.nodes[list]).x) {
            let node = &mut view.page.nodes[list];
            let thumb = node.thumb(view.metrics);
            let rate = node.measures.overflow / (node.measures.rect.height - thumb.height).max(1.0);
            if !(thumb.y..thumb.bottom()).contains(&start.y) {
                node.measures.scroll_to(node.measures.scroll + (start.y - thumb.center().y) * rate);
            }
            grab.hold = Hold::Scroll(rate);
        }
        grab.list = list.map(|list| (view.page.nodes[list].id, view.page.nodes[list].measures.scroll));
        self.grab = Some(grab);
        (grab.hold == Hold::Slide).then_some(Gesture::Slide { from: start.x, to: start.x, is_new: true })
    }

    fn drag(&mut self, view: &mut View) -> Option<Gesture> {
        let grab = self.grab.as_mut()?;
        let motion = self.position - grab.start;
        let has_left = motion.abs().max_element() > view.metrics.row / 3.0;
        if grab.hold == Hold::Press && grab.by_finger && grab.list.is_some() && has_left {
            if motion.y.abs() >= motion.x.abs() {
                grab.hold = Hold::Scroll(-1.0);
            } else if slides(view, *grab) {
                grab.hold = Hold::Slide;
            }
        }
        if let (Hold::Scroll(rate), Some((id, scroll))) = (grab.hold, grab.list) {
            let list = view.page.find(id)?;
            view.page.nodes[list].measures.scroll_to(scroll + rate * motion.y);
        }
        (grab.hold == Hold::Slide).then_some(Gesture::Slide {
            from: grab.start.x,
            to: self.position.x,
            is_new: false,
        })
    }

    fn release(&mut self, view: &View) -> Option<Gesture> {
        let is_click = self.is_pressing(view);
        let (grab, x) = (self.grab.take().filter(|_| is_click)?, self.position.x);
        Some(match slides(view, grab) {
            true => Gesture::Slide { from: x, to: x, is_new: true },
            false => Gesture::Click { x, by_finger: grab.by_finger },
        })
    }
}

/// Whether a grab began on the part of the focused widget that follows the pointer.
fn slides(view: &View, grab: Grab) -> bool {
    let Some(node) = view.focused().filter(|_| grab.is_on_widget) else { return false };
    let follows = match node.kind {
        Kind::Slider { .. } => true,
        Kind::Field(_) => !grab.by_finger,
        _ => false,
    };
    let span = node.span(view.metrics).grown(view.metrics.inset);
    follows && (span.x..span.right()).contains(&grab.start.x)
}

pub fn widget_at(view: &View, point: Vec2) -> Option<usize> {
    let nodes = &view.page.nodes;
    view.page.stops().find(|&stop| nodes[stop].kind.is_widget() && nodes[stop].measures.shows(point))
}

/// The innermost list that scrolls at `point`, or whose bar is there.
fn list_at(view: &View, point: Vec2) -> Option<usize> {
    (ROOT..view.page.nodes.len()).rfind(|&index| {
        let node = &view.page.nodes[index];
        let is_in_window = (node.measures.window.0..node.measures.window.1).contains(&point.y);
        let is_over = || node.measures.rect.contains(point) || bar_reach(view, node).contains(point);
        node.measures.overflow > 0.0 && is_in_window && is_over()
    })
}

/// A bar is thin, so it is caught from a little way off.
fn bar_reach(view: &View, list: &Node) -> Rect {
    list.bar(view.metrics).grown(2.0 * view.metrics.unit)
}
