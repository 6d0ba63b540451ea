//! Which forms of the shader are built for an adapter, and which of them draws what.
//!
//! A GPU skips the branches that a primitive does not take, so one whole shader serves it. A software
//! driver runs every branch for every pixel, so it gets lighter forms too, and a long batch is drawn in
//! stretches, each by the lightest that will do.

use std::ops::Range;

use crate::canvas::Blend;
use crate::canvas::record::{Needs, Record};

/// Every blend that a batch can have.
const BLENDS: [Blend; 7] = [
    Blend::Normal,
    Blend::Multiply,
    Blend::Erase,
    Blend::Replace,
    Blend::Screen,
    Blend::Subtract,
    Blend::Mask,
];

const SPRITES: Needs = Needs::TEXELS.and(Needs::SOLIDS).and(Needs::KEYS);

/// Lightest first. The whole shader with each blend comes after these.
const FOR_GPUS: &[Variant] = &[Variant::new(SPRITES, Blend::Normal)];
const FOR_SOFTWARE: &[Variant] = &[
    Variant::new(Needs::SOLIDS, Blend::Normal),
    Variant::new(Needs::TEXELS, Blend::Normal),
    Variant::new(Needs::CELLS, Blend::Normal),
    Variant::new(Needs::SOLIDS.and(Needs::CUTOUTS), Blend::Normal),
    Variant::new(Needs::SOLIDS.and(Needs::MESHES), Blend::Normal),
    Variant::new(SPRITES, Blend::Normal),
    Variant::new(SPRITES.and(Needs::CUTOUTS).and(Needs::MESHES), Blend::Normal),
    Variant::new(SPRITES.and(Needs::SMOOTHING), Blend::Normal),
    Variant::new(SPRITES, Blend::Multiply),
];

/// A stretch is a multiple of this many records, which makes its draw call worth while.
const STRETCH_RECORDS: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub parts: Needs,
    pub blend: Blend,
}

impl Variant {
    const fn new(parts: Needs, blend: Blend) -> Self {
        Self { parts, blend }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hardware {
    Gpu,
    Software,
}

impl Hardware {
    pub fn of(adapter: &wgpu::Adapter) -> Self {
        #[cfg(test)]
        if let Some(hardware) = super::tests::HARDWARE.get() {
            return hardware;
        }
        if adapter.get_info().device_type == wgpu::DeviceType::Cpu { Self::Software } else { Self::Gpu }
    }

    /// All that are built before the first frame.
    pub fn variants(self) -> impl Iterator<Item = Variant> {
        let light = if self == Self::Software { FOR_SOFTWARE } else { FOR_GPUS };
        light.iter().copied().chain(BLENDS.map(|blend| Variant::new(Needs::ALL, blend)))
    }

    /// The lightest of `variants` that draws a batch.
    pub fn variant_for(self, needs: Needs, blend: Blend) -> Variant {
        let serves = |variant: &Variant| variant.blend == blend && variant.parts.covers(needs);
        self.variants().find(serves).unwrap_or(Variant::new(Needs::ALL, blend))
    }

    /// The variant to build of a user's effect. Each new one holds up a frame.
    pub fn effect_variant_for(self, needs: Needs, blend: Blend) -> Variant {
        Variant::new(if self == Self::Software { needs.and(SPRITES) } else { Needs::ALL }, blend)
    }

    /// Cuts a batch into the stretches that `variant_of` gives different variants.
    pub fn for_stretches(
        self,
        records: &[Record],
        batch: Range<usize>,
        may_cut: bool,
        variant_of: impl Fn(Needs) -> Variant,
        mut visit: impl FnMut(Variant, Range<usize>),
    ) {
        let step = if self == Self::Software && may_cut { STRETCH_RECORDS } else { batch.len() };
        let mut open: Option<(Variant, usize)> = None;
        for start in batch.clone().step_by(step.max(1)) {
            let variant = variant_of(Needs::of(&records[start..batch.end.min(start + step)]));
            if let Some((last, from)) = open.take_if(|(last, _)| *last != variant) {
                visit(last, from..start);
            }
            open.get_or_insert((variant, start));
        }
        if let Some((last, from)) = open {
            visit(last, from..batch.end);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec4};

    use super::*;
    use crate::base::Color;
    use crate::canvas::primitive::{Paint, Quad, Solid};

    #[test]
    fn only_a_software_driver_gets_a_batch_in_stretches() {
        let paint = Paint {
            tint: Color::WHITE,
            fill: Color::TRANSPARENT,
            is_smooth: false,
            adds: false,
            is_colored: true,
        };
        let mut records = vec![Record::solid(Solid::Triangle([Vec2::ZERO; 3]), paint); 4 * STRETCH_RECORDS];
        let circle = Solid::Circle { square: Quad::level(Vec4::ONE), thickness: 0.0 };
        records[2 * STRETCH_RECORDS] = Record::solid(circle, paint);
        let ends = [Hardware::Gpu, Hardware::Software].map(|hardware| {
            let (mut ends, variant_of) = (Vec::new(), |needs| hardware.variant_for(needs, Blend::Normal));
            hardware.for_stretches(&records, 0..records.len(), true, variant_of, |_, stretch| {
                ends.push(stretch.end / STRETCH_RECORDS);
            });
            ends
        });
        assert_eq!(ends, [vec![4], vec![2, 3, 4]]);
    }
}
