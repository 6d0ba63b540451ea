use glam::Vec2;

use super::Particles;
use crate::base::portable;
use crate::canvas::view::snap;
use crate::canvas::{Canvas, SpriteInstance};

impl Particles {
    /// Draws the particles, oldest first. Between ticks they are part of the way along their last step.
    #[track_caller]
    pub fn draw(&self, canvas: &mut Canvas) {
        if self.live.is_empty() || self.frames.is_empty() {
            return;
        }
        // Particles that were not updated, as in a pause, stand still.
        let lag = if canvas.time() == self.updated { 1.0 - canvas.fraction() } else { 0.0 };
        canvas.as_caller(|canvas| match self.turning.poses.is_empty() {
            true => self.draw_upright(canvas, lag),
            false => self.draw_posed(canvas, lag),
        });
    }

    fn draw_upright(&self, canvas: &mut Canvas, lag: f32) {
        let (image, extent) = (&self.frames[0], extent_on(canvas));
        let extents = self.sizes.map(|size| extent(image.size(), size));
        let (moved, newborn) = self.live.split_at(self.moved);
        for (particles, lag) in [(moved, lag), (newborn, 0.0)] {
            let instances = particles.iter().map(|particle| {
                let stage = particle.stage();
                let min = particle.position - particle.velocity * lag - extents[stage] * 0.5;
                SpriteInstance::at(min).with_size(extents[stage]).with_tint(self.colors[stage])
            });
            canvas.sprites(image, instances).blend(self.blend);
        }
    }

    fn draw_posed(&self, canvas: &mut Canvas, lag: f32) {
        let extent = extent_on(canvas);
        let instances =
            self.live.iter().zip(&self.turning.poses).enumerate().map(|(index, (particle, pose))| {
                let lag = if index < self.moved { lag } else { 0.0 };
                let (stage, frame) =
                    (particle.stage(), self.turning.frame(pose, particle, self.frames.len()));
                let heading =
                    if self.turning.is_aligned { portable::to_angle(particle.velocity) } else { 0.0 };
                SpriteInstance::at(particle.position - particle.velocity * lag)
                    .with_frame(frame)
                    .with_size(extent(self.frames[frame].size(), self.sizes[stage]))
                    .centered()
                    .with_rotation(heading + pose.angle - pose.spin * lag)
                    .with_tint(self.colors[stage])
            });
        canvas.sprites(&self.frames, instances).blend(self.blend);
    }
}

/// Gives an image's size at a scale in whole picture pixels, so that a particle keeps its shape wherever it snaps to.
fn extent_on(canvas: &Canvas) -> impl Fn(Vec2, f32) -> Vec2 + use<> {
    let view = *canvas.view();
    move |size, scale| {
        let exact = size * scale.max(0.0);
        if view.snap { snap(exact * view.scale) / view.scale } else { exact }
    }
}
