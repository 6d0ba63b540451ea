//! One descent into the crypt, and its rules.

use std::ops::Range;
use std::time::Duration;

use keyblit::camera::Follow;
use keyblit::collision::{Shape, Space, Walls};
use keyblit::controls::Controls;
use keyblit::motion::{Interpolated, Timer};
use keyblit::text::Layout;
use keyblit::{Blend, Color, Error, Font, MouseButton, Particles, Result, Stick, Tick, Vec2};

use crate::assets::Assets;
use crate::boss::Boss;
use crate::thing::{LOW, TALL, Thing};

/// Shots move over the floor as all else does, and are shown this far above it.
pub const CHEST: Vec2 = Vec2::new(0.0, -7.0);
/// Of particles.
const LIFE: Range<Duration> = Duration::from_millis(250)..Duration::from_millis(600);
/// Of a pillar or an urn, in its cell.
const FOOTPRINT: [(f32, f32); 6] = [(0.1, 0.6), (0.3, 0.3), (0.7, 0.3), (0.9, 0.6), (0.7, 0.9), (0.3, 0.9)];

pub struct Shot {
    pub at: Interpolated<Vec2>,
    pub velocity: Vec2,
    pub is_hostile: bool,
}

pub struct World {
    pub hero: Thing,
    pub things: Vec<Thing>,
    pub boss: Boss,
    pub shots: Vec<Shot>,
    pub score: u32,
    pub follow: Follow,
    pub shadows: Vec<[Vec2; 2]>,
    pub words: Vec<Layout>,
    /// While the keeper speaks: the line, and how many of its letters have been typed.
    pub speech: Option<(usize, usize)>,
    /// While the keeper is near.
    pub talk_key: Option<String>,
    pub sparks: Particles,
    pub smoke: Particles,
    /// Runs once the hero or the boss has fallen.
    pub ending: Timer,
    space: Space,
    reload: Timer,
    dash: Timer,
}

impl World {
    pub fn new(assets: &Assets) -> Result<Self> {
        let (map, mut space) = (&assets.map, Space::new());
        let walls = |values: &[&str]| {
            Walls::new(map, map.find_layer("Walls")?, |tile| match tile.class() {
                value if !values.contains(&value) => Shape::NONE,
                "Pillar" | "Prop" => Shape::polygon(FOOTPRINT),
                _ => Shape::SOLID,
            })
        };
        space.add_walls(walls(&["Prop", "Water"])?.with_groups(LOW));
        space.add_walls(walls(&["Rock", "Face", "Pillar"])?.with_groups(LOW | TALL));

        let (mut hero, mut boss, mut things, mut words) = (None, None, Vec::new(), Vec::new());
        for entity in map.objects() {
            let fields = entity.properties();
            let lines = fields.string("words").unwrap_or("").lines();
            words.extend(lines.map(|line| Layout::new(&Font::default(), [line]).with_wrap(230.0)));
            let light = fields.float("reach").zip(fields.color("light"));
            let mut thing = |class| Thing::new(class, entity.position(), light, assets, &mut space);
            match entity.class() {
                "Hero" => hero = Some(thing("Hero")?),
                "Warden" => boss = Some(Boss::new(entity.position())),
                class => things.push(thing(class)?),
            }
        }
        let (hero, boss) = hero.zip(boss).ok_or_else(|| Error::new("the level needs a Hero and a Warden"))?;
        let follow = Follow::at(hero.feet.value()).with_dead_zone((24.0, 16.0)).with_easing(0.1);
        Ok(Self {
            follow: follow.with_offset((0.0, -12.0)),
            shadows: walls(&["Rock", "Pillar"])?.outline(),
            sparks: sparks(assets),
            smoke: smoke(assets)?,
            talk_key: None,
            ending: Timer::new(90),
            shots: Vec::new(),
            score: 0,
            speech: None,
            reload: Timer::default(),
            dash: Timer::default(),
            hero,
            things,
            boss,
            words,
            space,
        })
    }

    pub fn foes(&self) -> impl Iterator<Item = Vec2> {
        self.things.iter().filter(|thing| thing.chase_speed.is_some()).map(|foe| foe.feet.value())
    }

    /// What goes on behind the title too.
    pub fn animate(&mut self, tick: &Tick) {
        for thing in self.things.iter_mut().chain([&mut self.hero]) {
            thing.animation.update(tick);
            thing.flash.update();
        }
        self.sparks.update(tick);
        self.smoke.update(tick);
    }

    pub fn play(&mut self, tick: &mut Tick, controls: &Controls, assets: &Assets) -> Result {
        let is_near = |thing: &&Thing| thing.feet.value().distance(self.hero.feet.value()) < 56.0;
        let keeper = self.things.iter().filter(is_near).find(|thing| thing.animation.name() == "Keeper");
        self.talk_key = keeper.map(|_| controls.label(tick, "Talk"));
        self.speech = match (self.speech, controls.pressed(tick, "Talk")) {
            (None, talks) => (talks && keeper.is_some() && !self.words.is_empty()).then_some((0, 0)),
            (Some((line, typed)), false) => Some((line, typed + 1)),
            (Some((line, _)), true) => (line + 1 < self.words.len()).then_some((line + 1, 0)),
        };
        if self.hero.health <= 0 || self.boss.health <= 0 {
            self.ending.update();
        } else if self.speech.is_none() {
            self.steer_hero(tick, controls, assets)?;
            self.move_things(tick, assets);
            self.move_shots(tick, assets);
            self.clear_the_dead(assets)?;
        }
        self.animate(tick);
        self.follow.update(tick, self.hero.feet.value());
        tick.set_listener(self.hero.feet.value(), 400.0);
        Ok(())
    }

    fn steer_hero(&mut self, tick: &mut Tick, controls: &Controls, assets: &Assets) -> Result {
        let way = controls.vector(tick, ["Left", "Right", "Up", "Down"]);
        self.dash.update();
        if self.dash.finished() && controls.pressed(tick, "Dash") {
            (self.dash, self.hero.push) = (Timer::new(40), 8.0 * way.normalize_or(self.hero.facing));
            self.smoke.burst(self.hero.feet.value(), 5);
            tick.play(&assets.shot).pitch(0.5);
        }
        self.hero.walk(tick, &mut self.space, 1.5 * way);
        let pose = if way == Vec2::ZERO { "Hero" } else { "run" };
        if pose != self.hero.animation.name() {
            self.hero.animation = assets.sprites.animation(pose)?;
        }

        self.reload.update();
        if self.reload.finished() && controls.held(tick, "Fire") {
            let velocity = 4.5 * self.aim(tick).normalize_or(self.hero.facing);
            self.shots.push(Shot { at: self.hero.feet, velocity, is_hostile: false });
            self.reload = Timer::new(11);
            tick.play(&assets.shot).volume(0.5).random_pitch(0.9..1.1);
        }
        Ok(())
    }

    /// By the mouse or the right stick, or else at the nearest foe in sight.
    fn aim(&self, tick: &Tick) -> Vec2 {
        let hero = self.hero.feet.value();
        let seen = self.foes().chain([self.boss.at]).filter(|&at| sees(&self.space, hero, at));
        match tick.stick(Stick::Right) {
            _ if tick.held(MouseButton::Left) => self.follow.pointer(tick) - CHEST - hero,
            Vec2::ZERO => seen.map(|at| at - hero).min_by_key(|way| way.length() as i32).unwrap_or_default(),
            tilt => tilt,
        }
    }

    fn move_things(&mut self, tick: &mut Tick, assets: &Assets) {
        let (hero, mut blow) = (self.hero.feet.value(), None);
        for thing in &mut self.things {
            let way = hero - thing.feet.value();
            match (thing.animation.name(), thing.chase_speed) {
                (_, Some(speed)) if sees(&self.space, thing.feet.value(), hero) => {
                    thing.walk(tick, &mut self.space, speed * way.normalize_or_zero());
                    blow = blow.or((way.length() < 8.0).then_some(way));
                }
                (class @ ("Gem" | "Heart"), _) if way.length() < 9.0 => {
                    (thing.health, self.score) = (0, self.score + 10);
                    self.hero.health += i32::from(class == "Heart");
                    tick.play(&assets.gem);
                }
                ("Gem", _) if way.length() < 48.0 => thing.feet.set(tick, hero - 0.9 * way),
                _ => {}
            }
        }
        self.boss.is_awake |= sees(&self.space, self.boss.at, hero);
        if self.boss.is_awake {
            let (at, way) = (Interpolated::new(self.boss.at), (hero - self.boss.at).normalize_or(Vec2::X));
            self.follow.set_offset((0.4 * (self.boss.at - hero)).clamp_length_max(60.0));
            let orbs = self.boss.fight(tick, way);
            self.shots.extend(orbs.map(|velocity| Shot { at, velocity, is_hostile: true }));
            blow = blow.or(self.boss.cuts(hero).then_some(way));
        }
        let orb = self.shots.iter().find(|shot| shot.is_hostile && shot.at.value().distance(hero) < 6.0);
        // Nothing touches a hero who flashes, or has only just dashed.
        if let Some(way) = blow.or(orb.map(|orb| orb.velocity))
            && self.hero.flash.finished()
            && self.dash.remaining() < 22
        {
            self.hero.health -= 1;
            (self.hero.flash, self.hero.push) = (Timer::new(70), 4.0 * way.normalize_or_zero());
            self.follow.shake(5.0, 20);
            tick.play(&assets.hurt);
        }
    }

    fn move_shots(&mut self, tick: &mut Tick, assets: &Assets) {
        self.shots.retain_mut(|shot| {
            let (from, at) = (shot.at.value(), shot.at.value() + shot.velocity);
            shot.at.set(tick, at);
            let is_hit = |it: &&mut Thing| it.chase_speed.is_some() && it.feet.value().distance(at) < 9.0;
            if shot.is_hostile {
                return self.space.ray(from, at, TALL).is_none();
            } else if let Some(foe) = self.things.iter_mut().find(is_hit) {
                (foe.health, foe.flash, foe.push) = (foe.health - 1, Timer::new(8), 0.5 * shot.velocity);
            } else if self.boss.is_awake && self.boss.at.distance(at) < 26.0 {
                (self.boss.health, self.boss.flash) = (self.boss.health - 1, Timer::new(6));
            } else if self.space.ray(from, at, TALL).is_none() {
                return at.distance(self.hero.feet.value()) < 160.0;
            }
            self.sparks.burst(at + CHEST, 9);
            tick.play(&assets.hit).at(at).random_pitch(0.8..1.2);
            false
        });
        if self.boss.health <= 0 {
            self.shots.clear();
            self.score += 500 + 100 * self.hero.health as u32;
            (0..8).for_each(|puff| self.smoke.burst(self.boss.at + puff as f32 * 6.0 - 21.0, 12));
            self.sparks.burst(self.boss.at, 400);
            self.follow.shake(9.0, 60);
            tick.play(&assets.boom);
        }
    }

    fn clear_the_dead(&mut self, assets: &Assets) -> Result {
        for dead in Vec::from_iter(self.things.extract_if(.., |thing| thing.health <= 0)) {
            self.space.remove(dead.body);
            if dead.chase_speed.is_some() {
                self.smoke.burst(dead.feet.value() + CHEST, 7);
                let glow = Some((16.0, Color::hex(0x907030)));
                self.things.push(Thing::new("Gem", dead.feet.value(), glow, assets, &mut self.space)?);
            }
        }
        Ok(())
    }
}

fn sees(space: &Space, from: Vec2, to: Vec2) -> bool {
    from.distance(to) < 150.0 && space.ray(from, to, TALL).is_none()
}

fn sparks(assets: &Assets) -> Particles {
    let flying = Particles::new(1).with_speed(0.5..4.0).with_drag(0.07).with_life(LIFE).with_alignment(true);
    let fire = [0xfff8bd, 0xffad4a, 0xd43a4f, 0x000000].map(Color::hex);
    flying.with_image(assets.images["spark"].clone()).with_colors(fire).with_blend(Blend::Add)
}

fn smoke(assets: &Assets) -> Result<Particles> {
    let drifting = Particles::new(2).with_speed(0.3..1.3).with_drag(0.07).with_life(LIFE);
    Ok(drifting.with_frames(assets.sprites.animation("smoke")?.frames().to_vec()))
}
