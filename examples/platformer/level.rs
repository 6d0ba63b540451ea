//! One attempt at the level: the map, what is in it, and the camera.

use std::time::Duration;

use keyblit::{Camera, Canvas, Color, Error, Particles, Result, Tick, TileMap, Vec2};

use crate::assets::Assets;
use crate::beetle::Beetle;
use crate::feet_of;
use crate::hero::Hero;

pub struct Level {
    pub map: TileMap,
    pub hero: Hero,
    pub beetles: Vec<Beetle>,
    pub coins: usize,
    /// It stops at the goal.
    pub clock: Duration,
    pub is_home: bool,
    /// The time that tiles are animated by, which stops in a pause.
    time: Duration,
    checkpoint: Vec2,
    focus: Vec2,
    last_focus: Vec2,
    ground_layer: usize,
    things_layer: usize,
    water_layer: usize,
    dust: Particles,
    sparks: Particles,
    smoke: Particles,
}

impl Level {
    pub fn new(assets: &Assets) -> Result<Self> {
        let map = assets.map.clone();
        let start = map.objects().find(|object| object.class() == "start");
        let start = feet_of(start.ok_or_else(|| Error::new("the map has no start"))?.bounds());
        let beetles = map.objects().filter(|object| object.class() == "beetle");
        let puffs = |seed, milliseconds| {
            let life = Duration::from_millis(milliseconds);
            Particles::new(seed).with_life(life / 2..life).with_speed(0.1..0.4).with_direction(-2.6..-0.5)
        };
        let (pale, gold) = (Color::hex(0xd5e0ec), Color::hex(0xffe566));
        Ok(Self {
            hero: Hero::new(start, assets)?,
            beetles: beetles.map(|object| Beetle::new(object, assets)).collect::<Result<_>>()?,
            coins: 0,
            clock: Duration::ZERO,
            is_home: false,
            time: Duration::ZERO,
            checkpoint: start,
            focus: start,
            last_focus: start,
            ground_layer: map.find_layer("ground")?,
            things_layer: map.find_layer("things")?,
            water_layer: map.find_layer("water")?,
            dust: puffs(1, 400).with_area((10.0, 1.0)).with_sizes([3.0, 1.0]).with_colors([pale]),
            sparks: puffs(2, 700)
                .with_speed(0.6..2.0)
                .with_gravity((0.0, 0.07))
                .with_sizes([2.0, 1.0])
                .with_colors([Color::WHITE, gold, Color::hex(0xea7a2e)]),
            smoke: puffs(3, 3000)
                .with_direction(-1.7..-1.1)
                .with_sizes([2.0, 6.0])
                .with_colors([0.7, 0.0].map(|opacity| pale.with_opacity(opacity))),
            map,
        })
    }

    pub fn update(&mut self, tick: &mut Tick, assets: &Assets) -> Result {
        self.time += tick.delta();
        self.clock = if self.is_home { self.clock } else { self.time };
        (self.hero.last_feet, self.last_focus) = (self.hero.feet, self.focus);
        self.beetles.iter_mut().for_each(|beetle| beetle.update(tick));
        self.beetles.retain(|beetle| !beetle.animation.finished());
        if self.hero.hurt > 0 {
            self.hero.hurt -= 1;
            if self.hero.hurt == 0 {
                self.hero = Hero::new(self.checkpoint, assets)?;
            }
        } else {
            self.move_hero(tick, assets)?;
            self.meet_beetles(tick, assets)?;
        }
        self.meet_objects(tick, assets);

        // The camera lets the hero turn round without moving, and glides when far behind.
        let lag = self.hero.feet - self.focus;
        self.focus += Vec2::new((lag.x - lag.x.clamp(-8.0, 8.0)).clamp(-12.0, 12.0), 0.08 * lag.y);

        for particles in [&mut self.dust, &mut self.sparks, &mut self.smoke] {
            particles.update(tick);
        }
        Ok(())
    }

    /// A second after the goal, so that a late jump does not skip the ending.
    pub fn is_over(&self) -> bool {
        self.time > self.clock + Duration::from_secs(1)
    }

    fn move_hero(&mut self, tick: &mut Tick, assets: &Assets) -> Result {
        let was_on_ground = self.hero.on_ground;
        if self.is_home {
            self.hero.velocity.x *= 0.8;
        } else {
            self.hero.steer(tick, assets);
        }
        self.hero.travel(tick, &self.map, self.ground_layer);
        if self.hero.on_ground != was_on_ground {
            self.dust.burst(self.hero.feet, 5);
        }
        if self.map.get(self.water_layer, self.map.cell_at(self.hero.bounds().center())).is_some() {
            self.hurt_hero(tick, assets);
        }
        self.hero.animate(tick, assets, self.is_home)
    }

    fn hurt_hero(&mut self, tick: &mut Tick, assets: &Assets) {
        self.hero.hurt = 32;
        self.dust.burst(self.hero.bounds().center(), 20);
        tick.play(&assets.hurt);
    }

    fn meet_beetles(&mut self, tick: &mut Tick, assets: &Assets) -> Result {
        match self.beetles.iter_mut().find(|beetle| beetle.touches(self.hero.bounds())) {
            Some(beetle) if self.hero.velocity.y > 0.0 => {
                (beetle.is_squashed, beetle.animation) = (true, assets.sprites.animation("squashed")?);
                self.hero.launch(3.6);
                self.dust.burst(beetle.feet, 12);
                tick.play(&assets.stomp);
            }
            Some(_) => self.hurt_hero(tick, assets),
            None => {}
        }
        Ok(())
    }

    /// These stay in the map, which draws and animates them.
    fn meet_objects(&mut self, tick: &mut Tick, assets: &Assets) {
        for object in self.map.layers_mut()[self.things_layer].objects_mut() {
            let is_touched = object.visible() && object.bounds().grown(-1.0).overlaps(self.hero.bounds());
            match object.class() {
                "coin" if is_touched => {
                    object.set_visible(false);
                    self.coins += 1;
                    self.sparks.burst(object.bounds().center(), 10);
                    tick.play(&assets.coin).pitch([1.0, 1.125, 1.25][self.coins % 3]);
                }
                "mushroom" if is_touched && self.hero.velocity.y > 0.0 => {
                    self.hero.launch(object.properties().float("power").unwrap_or(7.0));
                    self.dust.burst(self.hero.feet, 12);
                    tick.play(&assets.jump).pitch(0.6);
                }
                "checkpoint" if is_touched && self.checkpoint != feet_of(object.bounds()) => {
                    self.checkpoint = feet_of(object.bounds());
                    self.sparks.burst(self.checkpoint - Vec2::Y * 22.0, 20);
                    tick.play(&assets.chime).pitch(1.5);
                }
                "goal" if is_touched && !self.is_home => {
                    self.is_home = true;
                    self.sparks.burst(self.hero.bounds().center(), 80);
                    tick.play(&assets.chime);
                }
                "vapour" => self.smoke.stream(object.bounds().center(), 0.15),
                _ => {}
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, fraction: f32) {
        let ahead = self.last_focus.lerp(self.focus, fraction) + Vec2::X * 32.0;
        canvas.with_camera(Camera::at(ahead).within(self.map.bounds(), canvas.size()), |canvas| {
            canvas.map(&self.map, Vec2::ZERO).layers(..self.water_layer).time(self.time);
            self.beetles.iter().for_each(|beetle| beetle.draw(canvas));
            self.hero.draw(canvas, fraction);
            canvas.map(&self.map, Vec2::ZERO).layers(self.water_layer..).time(self.time);
            for particles in [&self.dust, &self.sparks, &self.smoke] {
                particles.draw(canvas);
            }
        });
    }
}
