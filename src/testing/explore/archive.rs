//! The places that were found, each with the shortest play that leads there.

use rustc_hash::FxHashMap;

use super::route::Route;
use crate::base::Random;

/// The share of choices that are made among the latest places alone, and how many those are.
const LATEST_SHARE: f32 = 0.5;
const LATEST_PLACES: usize = 32;

/// One value of the test's `place`, and the way there.
pub(super) struct Landmark {
    pub hash: u64,
    pub route: Route,
    /// The trials that have come by, and those that were sent from here.
    visits: u64,
}

#[derive(Default)]
pub(super) struct Archive {
    /// In the order of their finding, so that no choice depends on a hash.
    pub places: Vec<Landmark>,
    indices: FxHashMap<u64, usize>,
}

impl Archive {
    /// Notes that the first `length` ticks of a route lead to a place. Returns whether that is new.
    pub fn visit(&mut self, hash: u64, route: &Route, length: u64) -> bool {
        let count = self.places.len();
        let index = *self.indices.entry(hash).or_insert(count);
        if index == count {
            self.places.push(Landmark { hash, route: route.cut_to(length), visits: 0 });
        }
        let place = &mut self.places[index];
        place.visits += 1;
        if length < place.route.length {
            place.route = route.cut_to(length);
        }
        index == count
    }

    /// The least visited of a few random places, which takes the same time however many there are.
    pub fn choose(&mut self, random: &mut Random) -> Option<&Landmark> {
        let count = self.places.len();
        let among = if random.chance(LATEST_SHARE) { count.min(LATEST_PLACES) } else { count };
        let candidates = (0..1 << random.int(1..7)).map(|_| (u64::from(random.bits()) * among as u64) >> 32);
        let candidates = candidates.filter_map(|back| count.checked_sub(1 + back as usize));
        let index = candidates.min_by_key(|&index| self.places[index].visits)?;
        self.places[index].visits += 1;
        Some(&self.places[index])
    }
}
