//! Draws the crypt, and what is shown over it in play.

use keyblit::{Align, Blend, Camera, Canvas, Color, Rect, Vec2};

use crate::assets::Assets;
use crate::boss::HEALTH;
use crate::world::{CHEST, World};

pub const PANEL_MIDDLE: Rect = Rect::new(6.0, 6.0, 4.0, 4.0);
pub const DUSK: Color = Color::hex(0xa098c0);
const INK: Color = Color::hex(0x0d0b1e);
const GOLD: Color = Color::hex(0xffe566);
const VIOLET: Color = Color::hex(0xb070f0);

pub fn draw_crypt(canvas: &mut Canvas, world: &World, assets: &Assets) {
    canvas.clear(assets.map.background_color());
    canvas.with_camera(world.follow.camera(canvas), |canvas| {
        canvas.map(&assets.map, Vec2::ZERO);
        light(canvas, world, &world.shadows);
        // What stands up is lit without shadows, or a pillar would stand in its own.
        canvas.with_layer(|canvas| {
            let hero = world.follow.target(canvas);
            canvas.with_sorting(|sorter| {
                for thing in &world.things {
                    sorter.at(thing.feet.value().y, |canvas| thing.draw(canvas, thing.feet.drawn(canvas)));
                }
                sorter.at(hero.y, |canvas| world.hero.draw(canvas, hero));
                if world.boss.health > 0 {
                    sorter.at(world.boss.at.y, |canvas| world.boss.draw(canvas, assets, hero));
                }
            });
            light(canvas, world, &[]);
        });
        for shot in &world.shots {
            let image = &assets.images[if shot.is_hostile { "orb" } else { "bolt" }];
            canvas.sprite(image, shot.at.drawn(canvas) + CHEST).centered().rotation(shot.velocity.to_angle());
        }
        world.smoke.draw(canvas);
        world.sparks.draw(canvas);
    });
}

/// Darkens all that has been drawn, but for where the lights reach.
fn light(canvas: &mut Canvas, world: &World, walls: &[[Vec2; 2]]) {
    let lights = canvas.with_layer(|canvas| {
        canvas.clear(Color::hex(0x3a3a72));
        for thing in world.things.iter().chain([&world.hero]) {
            let Some((reach, color)) = thing.light else { continue };
            let flicker =
                1.0 + 0.03 * (9.0 * canvas.time().as_secs_f32() + thing.feet.value().x / 50.0).sin();
            canvas.light(thing.feet.drawn(canvas), reach * flicker, walls, color);
        }
        for shot in &world.shots {
            let (reach, color) = if shot.is_hostile { (22.0, VIOLET) } else { (44.0, Color::hex(0xc07030)) };
            canvas.light(shot.at.drawn(canvas), reach, walls, color);
        }
        canvas.light(world.boss.at, 130.0, walls, Color::hex(0x9878c0));
    });
    lights.blend(Blend::Multiply);
}

pub fn draw_status(canvas: &mut Canvas, world: &World, assets: &Assets) {
    for heart in 0..world.hero.health {
        canvas.sprite(&assets.images["heart"], (6.0 + 10.0 * heart as f32, 6.0));
    }
    canvas.text(world.score, (7.0, 17.0)).color(GOLD).outline(INK);
    if world.boss.is_fighting() {
        canvas.rect((131.0, 7.0, 122.0, 6.0), INK);
        canvas.rect((132.0, 8.0, 120.0 * world.boss.health as f32 / HEALTH as f32, 4.0), VIOLET);
    }
    if let Some((line, typed)) = world.speech {
        canvas.sprite(&assets.images["panel"], (66.0, 170.0)).size((252.0, 40.0)).nine_slice(PANEL_MIDDLE);
        canvas.layout(&world.words[line], (77.0, 179.0)).reveal(typed);
    } else if let Some(key) = &world.talk_key {
        canvas.text(format_args!("{key}: talk"), (192.0, 196.0)).align(Align::Center).outline(INK);
    }
    canvas.with_viewport((318.0, 6.0, 60.0, 44.0), |canvas| {
        canvas.rect(canvas.visible(), INK.with_opacity(0.9));
        canvas.with_camera(Camera::at(assets.map.bounds().center()).with_zoom(1.0 / 16.0), |canvas| {
            world.shadows.iter().for_each(|&[from, to]| _ = canvas.line(from, to, Color::hex(0x6b7ba3)));
            world.foes().for_each(|foe| _ = canvas.rect(Rect::at(foe, (16.0, 16.0)), Color::hex(0xd43a4f)));
            canvas.circle(world.boss.at, 32.0, VIOLET);
            canvas.circle(world.hero.feet.value(), 20.0, GOLD);
        });
    });
}
