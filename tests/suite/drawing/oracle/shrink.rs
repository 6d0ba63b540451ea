//! Cuts a failing scene down to the draws that matter.

use super::scene::{Draw, Scope};

/// Removes draws, scopes and options for as long as `fails` holds.
pub fn shrink(mut draws: Vec<Draw>, fails: &mut dyn FnMut(&[Draw]) -> bool) -> Vec<Draw> {
    draws = without_needless(draws, fails);
    let mut index = 0;
    while index < draws.len() {
        let mut fails_with = |new: &[Draw]| fails(&[&draws[..index], new, &draws[index + 1..]].concat());
        let simpler = simplify(draws[index].clone(), &mut fails_with);
        let count = simpler.len();
        draws.splice(index..=index, simpler);
        index += count;
    }
    without_needless(draws, fails)
}

fn simplify(draw: Draw, fails: &mut dyn FnMut(&[Draw]) -> bool) -> Vec<Draw> {
    match draw {
        Draw::Scope(scope, inner) => {
            let inner = shrink(inner, &mut |inner| fails(&[Draw::Scope(scope.clone(), inner.to_vec())]));
            // Draws were made to suit their camera and surface, so those stay.
            let may_go = !matches!(scope, Scope::Camera(_) | Scope::Surface(..));
            if may_go && fails(&inner) { inner } else { vec![Draw::Scope(scope, inner)] }
        }
        Draw::Sprite(art, mut look) => {
            look.options = without_needless(look.options.clone(), &mut |options| {
                look.options = options.to_vec();
                fails(&[Draw::Sprite(art, look.clone())])
            });
            vec![Draw::Sprite(art, look)]
        }
        _ => vec![draw],
    }
}

/// Tries without each half, then each quarter, down to each item.
fn without_needless<T: Clone>(mut items: Vec<T>, fails: &mut dyn FnMut(&[T]) -> bool) -> Vec<T> {
    let mut run = items.len().next_power_of_two();
    while run > 0 {
        let mut start = 0;
        while start < items.len() {
            let rest = [&items[..start], &items[items.len().min(start + run)..]].concat();
            if fails(&rest) {
                items = rest;
            } else {
                start += run;
            }
        }
        run /= 2;
    }
    items
}
