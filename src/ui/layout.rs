//! Gives each node its rectangle: widths first, since text wraps to them, and then heights.
//!
//! Children follow their parent in the page, so a pass from the end goes up the tree, and one from the start down.

use super::page::{Kind, Node, Page, ROOT};
use super::theme::{Metrics, Theme};
use crate::Rect;

/// Widths, in lines of text: of a widget's value, of the narrowest button in a column, and of wrapped text.
const CONTROL_LINES: f32 = 8.0;
const BUTTON_LINES: f32 = 8.0;
const PARAGRAPH_LINES: f32 = 20.0;

/// Centres the page in `area`. Lists are left at their tops.
pub fn arrange(page: &mut Page, theme: &Theme, area: Rect) {
    let (metrics, count) = (theme.metrics(), page.nodes.len());
    (0..count).rev().for_each(|index| want_width(page, index, theme, metrics));
    let root = &mut page.nodes[ROOT].measures;
    root.unscrolled.width = root.wanted.x.min(area.width - 2.0 * metrics.gutter()).max(0.0).floor();
    root.unscrolled.x = (area.center().x - root.unscrolled.width / 2.0).floor();
    (0..count).for_each(|index| share_width(page, index, metrics));

    (0..count).rev().for_each(|index| want_height(page, index, theme, metrics));
    let root = &mut page.nodes[ROOT].measures;
    root.unscrolled.height = root.wanted.y.min(area.height - 4.0 * metrics.unit).max(0.0).floor();
    root.unscrolled.y = (area.center().y - root.unscrolled.height / 2.0).floor();
    (0..count).for_each(|index| share_height(page, index, metrics));

    for index in (0..count).rev() {
        let holds_stop = page.children(index).any(|child| page.nodes[child].measures.has_stop);
        let Node { kind, is_enabled, measures, .. } = &mut page.nodes[index];
        measures.is_stop = (kind.is_widget() && *is_enabled) || (measures.overflow > 0.0 && !holds_stop);
        measures.has_stop = measures.is_stop || holds_stop;
    }
}

/// Moves each node by the scrolling of the lists around it.
pub fn apply_scrolling(page: &mut Page) {
    let root = &mut page.nodes[ROOT].measures;
    (root.rect, root.window) = (root.unscrolled, (root.unscrolled.y, root.unscrolled.bottom()));
    for index in 1..page.nodes.len() {
        let parent = page.nodes[page.nodes[index].parent].measures;
        let measures = &mut page.nodes[index].measures;
        measures.rect =
            measures.unscrolled.moved((0.0, parent.rect.y - parent.unscrolled.y - parent.scroll.round()));
        measures.window = (parent.window.0.max(parent.rect.y), parent.window.1.min(parent.rect.bottom()));
    }
}

fn want_width(page: &mut Page, index: usize, theme: &Theme, metrics: Metrics) {
    let node = &page.nodes[index];
    let Metrics { line, inset, .. } = metrics;
    let text = |text: &str| theme.font.measure(text).x.ceil();
    let control = match &node.kind {
        Kind::Toggle(_) => 2.0 * switch_height(metrics),
        Kind::Slider { text_width, .. } => (CONTROL_LINES * line).max(text_width + 5.0 * line),
        Kind::Choice { text_width, .. } => (CONTROL_LINES * line).max(text_width + 2.0 * line),
        Kind::Field(_) => CONTROL_LINES * line,
        Kind::Binding(_) => (CONTROL_LINES * line).max(text(&theme.prompt) + 2.0 * inset),
        _ => 0.0,
    };
    let widest = || page.children(index).map(|child| page.nodes[child].measures.wanted.x).fold(0.0, f32::max);
    let is_in_row = matches!(page.nodes[node.parent].kind, Kind::Row);
    let width = match node.kind {
        Kind::Row => {
            let widths = row_widths(page, index, f32::INFINITY);
            widths.iter().sum::<f32>() + gaps(widths.len(), metrics)
        }
        Kind::Column | Kind::List(None) => widest(),
        Kind::List(Some(_)) => widest() + metrics.gutter(),
        Kind::Panel => widest() + 2.0 * metrics.padding,
        Kind::Title => (theme.title().0.measure(&node.label).x * theme.title().1).ceil() + 2.0 * inset,
        Kind::Label => text(&node.label).min(PARAGRAPH_LINES * line),
        Kind::Space => space(metrics),
        Kind::Button if is_in_row => (text(&node.label) + 2.0 * inset).max(2.0 * line),
        Kind::Button => (text(&node.label) + 2.0 * inset).max(BUTTON_LINES * line),
        _ => text(&node.label) + line + control + 2.0 * inset,
    };
    let measures = &mut page.nodes[index].measures;
    (measures.wanted.x, measures.control_width) = (width, control);
}

/// The widths that a row's children want. Children of one kind are equally wide if `room` allows, so grids line up.
fn row_widths(page: &Page, row: usize, room: f32) -> Vec<f32> {
    let children = || page.children(row).map(|child| &page.nodes[child]);
    let mut widths: Vec<f32> = children().map(|child| child.measures.wanted.x).collect();
    let widest = widths.iter().copied().fold(0.0, f32::max);
    if children().all(|child| child.kind.is_like(&page.nodes[row + 1].kind))
        && widest * widths.len() as f32 <= room
    {
        widths.fill(widest);
    }
    widths
}

fn share_width(page: &mut Page, index: usize, metrics: Metrics) {
    let children: Vec<usize> = page.children(index).collect();
    let Node { kind, label, measures, .. } = &mut page.nodes[index];
    let Rect { x, width, .. } = measures.unscrolled;
    let (x, width) = match kind {
        Kind::Row => {
            let room = (width - gaps(children.len(), metrics)).max(0.0);
            let mut widths = row_widths(page, index, room);
            let change = room - widths.iter().sum::<f32>();
            share(&mut widths, change, |_, width| width);
            let mut x = x;
            for (child, width) in children.into_iter().zip(widths) {
                let rect = &mut page.nodes[child].measures.unscrolled;
                (rect.x, rect.width) = (x, width);
                x += width + metrics.spacing;
            }
            return;
        }
        Kind::Column | Kind::List(None) => (x, width),
        Kind::List(Some(_)) => (x, width - metrics.gutter()),
        Kind::Panel => (x + metrics.padding, width - 2.0 * metrics.padding),
        _ => {
            // A value fills a widget that has no label, and gives way to a long label down to half.
            let inner = (width - 2.0 * metrics.inset).max(0.0);
            let beside_label = measures.control_width - (measures.wanted.x - width);
            measures.control_width = match kind {
                Kind::Toggle(_) => measures.control_width,
                _ if label.is_empty() => inner,
                _ => measures.control_width.min(beside_label.max((inner / 2.0).floor())),
            };
            return;
        }
    };
    for child in children {
        let rect = &mut page.nodes[child].measures.unscrolled;
        (rect.x, rect.width) = (x, width.max(0.0));
    }
}

fn want_height(page: &mut Page, index: usize, theme: &Theme, metrics: Metrics) {
    let node = &page.nodes[index];
    let rows = |count: usize| count as f32 * metrics.pitch() - metrics.spacing;
    let fixed = |height: f32| (height, height);
    let (wanted, least) = match node.kind {
        Kind::Row => {
            let all_measures = page.children(index).map(|child| &page.nodes[child].measures);
            all_measures.fold((0.0, 0.0), |most, measures| {
                (measures.wanted.y.max(most.0), measures.least_height.max(most.1))
            })
        }
        Kind::Column => stacked(page, index, metrics),
        Kind::Panel => {
            let (wanted, least) = stacked(page, index, metrics);
            (wanted + 2.0 * metrics.padding, least + 2.0 * metrics.padding)
        }
        Kind::List(Some(count)) => (rows(count.max(1)), rows(count.clamp(1, 2))),
        Kind::List(None) => {
            let (wanted, least) = stacked(page, index, metrics);
            (wanted, least.min(rows(2)))
        }
        Kind::Title => fixed((theme.title().0.line_height() * theme.title().1).ceil() + metrics.spacing),
        Kind::Label => {
            let text = theme.font.measure_wrapped(&node.label, node.measures.unscrolled.width).y;
            fixed(text.ceil().max(metrics.line) + metrics.row - metrics.line)
        }
        Kind::Space => fixed(space(metrics)),
        _ => fixed(metrics.row),
    };
    let measures = &mut page.nodes[index].measures;
    (measures.wanted.y, measures.least_height) = (wanted, least);
}

/// The wanted and the least height of a node's children, one above the other.
fn stacked(page: &Page, parent: usize, metrics: Metrics) -> (f32, f32) {
    let gaps = gaps(page.children(parent).count(), metrics);
    let all_measures = page.children(parent).map(|child| &page.nodes[child].measures);
    all_measures
        .fold((gaps, gaps), |sum, measures| (sum.0 + measures.wanted.y, sum.1 + measures.least_height))
}

fn share_height(page: &mut Page, index: usize, metrics: Metrics) {
    let children: Vec<usize> = page.children(index).collect();
    let node = &page.nodes[index];
    let room = node.measures.unscrolled;
    if matches!(node.kind, Kind::Row) {
        for child in children {
            let Node { kind, measures, .. } = &mut page.nodes[child];
            let stretches = matches!(kind, Kind::Panel | Kind::Column);
            let height = if stretches { room.height } else { measures.wanted.y.min(room.height) };
            (measures.unscrolled.y, measures.unscrolled.height) =
                (room.y + ((room.height - height) / 2.0).floor(), height);
        }
        return;
    }
    let room = if matches!(node.kind, Kind::Panel) { room.grown(-metrics.padding) } else { room };
    let (wanted, least) = stacked(page, index, metrics);
    let mut heights: Vec<f32> = children.iter().map(|&child| page.nodes[child].measures.wanted.y).collect();
    if least > room.height && matches!(node.kind, Kind::List(_)) {
        page.nodes[index].measures.overflow = wanted - room.height;
    } else if wanted > room.height {
        let slack = |turn: usize, height: f32| height - page.nodes[children[turn]].measures.least_height;
        share(&mut heights, room.height.max(least) - wanted, slack);
    }
    let mut y = room.y;
    for (child, height) in children.into_iter().zip(heights) {
        let rect = &mut page.nodes[child].measures.unscrolled;
        (rect.y, rect.height) = (y, height);
        y += height + metrics.spacing;
    }
}

/// Spreads `change` over `lengths` by their weights, in whole pixels that add up to it.
fn share(lengths: &mut [f32], change: f32, weight: impl Fn(usize, f32) -> f32) {
    let total: f32 = lengths.iter().enumerate().map(|(turn, &length)| weight(turn, length)).sum();
    let (mut passed, mut given) = (0.0, 0.0);
    for (turn, length) in lengths.iter_mut().enumerate().filter(|_| total > 0.0) {
        passed += weight(turn, *length);
        let due = (change * passed / total).round();
        *length += due - given;
        given = due;
    }
}

fn gaps(count: usize, metrics: Metrics) -> f32 {
    count.saturating_sub(1) as f32 * metrics.spacing
}

fn space(metrics: Metrics) -> f32 {
    (metrics.line * 0.3).round()
}

/// The height of a switch and of a slider's knob: about that of a capital, and such that it can be centred.
pub fn switch_height(metrics: Metrics) -> f32 {
    metrics.row - 2.0 * ((metrics.row - 0.7 * metrics.line) / 2.0).round()
}
