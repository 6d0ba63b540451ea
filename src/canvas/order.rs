//! Puts groups of records in the order of their depths.

use super::record::Record;
use super::track::{Action, Mark, Track};

/// Fewer groups are sorted faster by comparing them.
const MIN_RADIX_GROUPS: usize = 512;

/// Three digits cover a depth, and their counts fit the processor's nearest cache.
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 3;

/// A group of up to this many records is gathered with others.
const FEW_RECORDS: usize = 8;
const GATHERED_AT_ONCE: usize = 1024;

/// The low half of a packed key is a group's first record, and then in this many bits, its length.
const LENGTH_BITS: u32 = 4;
/// Any group of more than a few records has this length there.
const MANY_RECORDS: u32 = FEW_RECORDS as u32 + 1;
const MAX_PACKED_RECORDS: usize = 1 << (32 - LENGTH_BITS);

/// How many records and marks of its track come before a group. It ends where the next starts.
#[derive(Clone, Copy)]
struct Start {
    record: u32,
    mark: u32,
}

/// The buffers of all open sorting scopes, kept from frame to frame.
#[derive(Default)]
pub(super) struct Sorting {
    starts: Vec<Start>,
    /// For each group, its depth as a number that sorts alike, and below that its index or its span.
    keys: Vec<u64>,
    spare_keys: Vec<u64>,
    /// The tracks that the open scopes have set aside, and after them, empty ones.
    tracks: Vec<Track>,
    open: usize,
}

impl Sorting {
    /// Sets `track` aside for an empty one, and returns the index of the scope's first group.
    pub fn begin(&mut self, track: &mut Track) -> usize {
        if self.tracks.len() == self.open {
            self.tracks.push(Track::default());
        }
        std::mem::swap(track, &mut self.tracks[self.open]);
        self.open += 1;
        self.starts.len()
    }

    #[inline]
    pub fn start_group(&mut self, depth: f32, track: &Track) {
        // Adding 0 turns -0 into 0. The order is then that of `f32::total_cmp`.
        let bits = (depth + 0.0).to_bits();
        let ordered = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
        self.keys.push(u64::from(ordered) << 32 | self.starts.len() as u64);
        self.starts.push(Start::at_end_of(track));
    }

    /// Brings back the track that was set aside, and adds the scope's groups to it.
    pub fn end(&mut self, first_group: usize, track: &mut Track) {
        self.open -= 1;
        let unsorted = &mut self.tracks[self.open];
        std::mem::swap(track, unsorted);
        self.starts.push(Start::at_end_of(unsorted));

        let (keys, spare) = (&mut self.keys[first_group..], &mut self.spare_keys);
        match &unsorted.marks[..] {
            [Mark { action: Action::Draw(state), .. }] if unsorted.records.len() < MAX_PACKED_RECORDS => {
                let starts = &self.starts[first_group..];
                pack_spans(keys, starts);
                track.open(state);
                add_spans(&unsorted.records, sorted(keys, spare), starts, &mut track.records);
            }
            _ => add_groups(unsorted, sorted(keys, spare), &self.starts, track),
        }

        unsorted.clear();
        self.keys.truncate(first_group);
        self.starts.truncate(first_group);
    }
}

impl Start {
    #[inline]
    fn at_end_of(track: &Track) -> Self {
        Self { record: track.records.len() as u32, mark: track.marks.len() as u32 }
    }
}

/// Copies scattered records. Listing them first leaves a loop so short that the processor fetches many
/// at once, and no branch that depends on a group's length.
struct Gather<'a> {
    from: &'a [Record],
    indices: [u32; GATHERED_AT_ONCE + FEW_RECORDS],
    count: usize,
}

impl<'a> Gather<'a> {
    fn new(from: &'a [Record]) -> Self {
        Self { from, indices: [0; _], count: 0 }
    }

    #[inline(always)]
    fn add(&mut self, start: u32, end: u32, to: &mut Vec<Record>) {
        if self.count >= GATHERED_AT_ONCE {
            self.flush(to);
        }
        let run: [u32; FEW_RECORDS] = std::array::from_fn(|offset| start + offset as u32);
        self.indices[self.count..][..FEW_RECORDS].copy_from_slice(&run);
        self.count += (end - start) as usize;
    }

    #[inline(always)]
    fn flush(&mut self, to: &mut Vec<Record>) {
        let (from, count) = (self.from, std::mem::take(&mut self.count));
        to.extend(self.indices[..count].iter().map(|&index| from[index as usize]));
    }
}

/// Replaces each group's index by its span of records, which is all there is to a group in one batch.
/// Looking the spans up after sorting would miss the cache for each.
fn pack_spans(keys: &mut [u64], starts: &[Start]) {
    for ((key, start), end) in keys.iter_mut().zip(starts).zip(&starts[1..]) {
        let length = (end.record - start.record).min(MANY_RECORDS);
        *key = *key >> 32 << 32 | u64::from(start.record << LENGTH_BITS | length);
    }
}

fn add_spans(from: &[Record], packed_keys: &[u64], starts: &[Start], to: &mut Vec<Record>) {
    let mut gather = Gather::new(from);
    for &key in packed_keys {
        let (first, length) = (key as u32 >> LENGTH_BITS, key as u32 % (1 << LENGTH_BITS));
        if length < MANY_RECORDS {
            gather.add(first, first + length, to);
        } else {
            let end = starts[starts.partition_point(|start| start.record <= first)];
            gather.flush(to);
            to.extend_from_slice(&from[first as usize..end.record as usize]);
        }
    }
    gather.flush(to);
}

fn add_groups(unsorted: &Track, keys: &[u64], starts: &[Start], track: &mut Track) {
    let mut gather = Gather::new(&unsorted.records);
    for &key in keys {
        let index = key as u32 as usize;
        let (start, end) = (starts[index], starts[index + 1]);
        if end.record - start.record <= FEW_RECORDS as u32 && goes_on(unsorted, start, end, track) {
            gather.add(start.record, end.record, &mut track.records);
        } else {
            gather.flush(&mut track.records);
            add_group(unsorted, start, end, track);
        }
    }
    gather.flush(&mut track.records);
}

/// Whether all of a group belongs in the batch that is open in `track`.
fn goes_on(unsorted: &Track, start: Start, end: Start, track: &Track) -> bool {
    let own = unsorted.marks[..start.mark as usize].last();
    let is_open = |(own, open): (&Mark, &Mark)| own.action == open.action;
    start.mark == end.mark && own.zip(track.marks.last()).is_some_and(is_open)
}

fn add_group(unsorted: &Track, start: Start, end: Start, track: &mut Track) {
    // A group's first records may go on in the batch of the group before it.
    let marks = (start.mark as usize).saturating_sub(1)..end.mark as usize;
    for (index, (action, records)) in marks.clone().zip(unsorted.runs(marks, end.record as usize)) {
        let is_own = index >= start.mark as usize;
        if is_own || matches!(action, Action::Draw(_)) {
            track.add(action, &unsorted.records[records.start.max(start.record as usize)..records.end]);
        }
    }
}

/// The keys in order, in one of the two buffers. Their low halves must be in order already.
fn sorted<'a>(mut keys: &'a mut [u64], spare: &'a mut Vec<u64>) -> &'a [u64] {
    if keys.len() < MIN_RADIX_GROUPS {
        keys.sort_unstable();
        return keys;
    }
    let digit =
        |key: u64, place: usize| (key >> (32 + DIGIT_BITS * place as u32)) as usize % (1 << DIGIT_BITS);
    let mut counts = [[0_u32; 1 << DIGIT_BITS]; DIGITS];
    for &key in keys.iter() {
        for (place, counts) in counts.iter_mut().enumerate() {
            counts[digit(key, place)] += 1;
        }
    }

    spare.resize(spare.len().max(keys.len()), 0);
    let mut spare = &mut spare[..keys.len()];
    for (place, next) in counts.iter_mut().enumerate() {
        // Whole-numbered depths, for one, all have the same lowest digit.
        if next[digit(keys[0], place)] as usize == keys.len() {
            continue;
        }
        let mut total = 0;
        for count in next.iter_mut() {
            total += std::mem::replace(count, total);
        }
        for &key in keys.iter() {
            let next = &mut next[digit(key, place)];
            spare[*next as usize] = key;
            *next += 1;
        }
        std::mem::swap(&mut keys, &mut spare);
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn depths_sort_as_floats_do_and_equal_ones_keep_their_order() {
        let mut random = Random::new(1);
        let odd = [0.0, -0.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN, 1e-40, -1e30];
        for count in [0, 1, 300, 5000] {
            for kind in 0..3 {
                let depth = |index: usize| match kind {
                    0 => random.int(0..40) as f32,
                    1 => random.float(-900.0..900.0),
                    _ => odd[index % odd.len()],
                };
                let depths: Vec<f32> = (0..count).map(depth).collect();
                let mut sorting = Sorting::default();
                depths.iter().for_each(|&depth| sorting.start_group(depth, &Track::default()));

                let mut wanted: Vec<usize> = (0..count).collect();
                wanted.sort_by(|&a, &b| (depths[a] + 0.0).total_cmp(&(depths[b] + 0.0)));
                let keys = sorted(&mut sorting.keys, &mut sorting.spare_keys);
                assert!(keys.iter().map(|&key| key as u32 as usize).eq(wanted), "{count} of kind {kind}");
            }
        }
    }
}
