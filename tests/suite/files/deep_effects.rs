//! Effects that are nested or chained deeply draw or are refused, even on a small stack.

use keyblit::testing::render;
use keyblit::{Color, Effect, Image};

use crate::support::assert_fails;

/// An effect in which `x` is 1 unless `body` changes it, and scales the green of the result.
fn shader(declarations: &str, body: &str) -> String {
    format!(
        "{declarations}\nfn effect(pixel: Pixel) -> vec4f {{ var x = pixel.color.a; var v = pixel.color;\n\
         {body} return vec4f(0.0, x * v.a, 0.0, 1.0); }}"
    )
}

fn nested(open: &str, middle: &str, close: &str, count: usize) -> String {
    format!("{}{middle}{}", open.repeat(count), close.repeat(count))
}

/// `link` with `THIS` and `NEXT` replaced by each number up to `count` and the one after it.
fn chain(link: &str, count: usize) -> String {
    (0..count).map(|n| link.replace("THIS", &n.to_string()).replace("NEXT", &(n + 1).to_string())).collect()
}

/// That of a main thread on Windows.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn depth_past_a_limit_is_an_error_at_its_place() {
    on_a_small_stack(|| {
        let assigned = |value: String| shader("", &format!("x = {value};"));
        let many = 5_000;
        for (source, message) in [
            (
                assigned(nested("- ", "x", "", many)),
                "line 3, column 2051: the shader has more than the limit",
            ),
            (assigned(nested("!/* a /* b */ */", "x", "", many)), "1024 operators"),
            (assigned(nested("*&", "x", "", many)), "1024 operators"),
            (assigned(nested("", "x", " + x", many)), "1024 operators"),
            (assigned(nested("", "x", " * -1e-3", many)), "1024 operators"),
            (assigned(nested("", "x", " || x > 1.", many)), "1024 operators"),
            (assigned(nested("", "v", ".wzyx", many)), "1024 operators"),
            (assigned(nested("", "v", "[0]", many)), "1024 operators"),
            (assigned(nested("(", "x", &format!("{})", "+x".repeat(100)), 100)), "1024 operators"),
            (assigned(nested(&format!("{}(", "- ".repeat(100)), "x", "", 100)), "1024 operators"),
            (assigned(nested("sin(", "x", ")", many)), "190 brackets"),
            (shader("", &nested("{", "", "}", many)), "190 brackets"),
            (shader("", &nested("", "if x < 0. {}", " else if x < 0. {}", many)), "512 blocks"),
            (
                shader(
                    "",
                    &nested(&format!("if true {{}} {}else {{", "else if true {} ".repeat(50)), "", "}", 50),
                ),
                "512 blocks",
            ),
            (shader(&format!("alias A = {};", nested("array<", "f32", ", 1>", many)), ""), "limit of 1024"),
            (shader("", &chain("let aNEXT = array(aTHIS);", many)), "array types"),
            (shader(&chain("struct STHIS { a: SNEXT }", many), ""), "structs"),
            (shader(&chain("fn gTHIS() { gNEXT(); }", many), ""), "functions"),
            (
                assigned(format!("\"/*\" {}", nested("- ", "x", "", many))),
                "line 3, column 5: an effect cannot",
            ),
        ] {
            assert_fails(Effect::new(&source), &[message]);
        }
        assert!(Effect::new(&assigned(nested("a<1, ", "1", ">", many))).is_err());
    });
}

#[test]
fn depth_within_the_limits_draws() {
    on_a_small_stack(|| {
        let sources = [
            shader("", &format!("x = {};", nested("- ", "x", "", 1000))),
            shader("", &format!("x = {};", nested("", "x", " + v.r * v.g", 1000))),
            shader("", &format!("x = {};", nested("abs(", "x", ")", 180))),
            shader("", &nested("if x > 0.5 {", "x = 1.0;", "}", 30)),
            shader("", &format!("if x < 0. {{}} {}", chain("else if x < -THIS. { x = 0.; }", 300))),
            shader(&(chain("const cTHIS = cNEXT;", 10_000) + "const c10000 = 1.;"), "x *= c0;"),
            shader("", &format!("let a0 = x; {} x = a2000;", chain("let aNEXT = aTHIS * x;", 2000))),
        ];
        let effects = sources.map(|source| Effect::new(&source).unwrap());
        let dot = Image::new(1, 1, Color::BLUE).unwrap();
        let picture = render(effects.len() as u32, 1, |canvas| {
            for (effect, x) in effects.iter().zip(0..) {
                canvas.sprite(&dot, (x as f32, 0.0)).effect(effect);
            }
        });
        assert_eq!(super::spelt(&picture.unwrap()), "ggggggg");
    });
}

#[test]
fn length_and_comments_are_not_depth() {
    let table = format!("const table = array({});", "array(-1.0, 2.0 * 3.0),".repeat(2000));
    let comments = format!("// {0}\n/* {0} */", "-(".repeat(2000));
    let statements = "if x < 0.0 { x = -x; } else if x > 9.0 { x += 1.0; }".repeat(1000);
    Effect::new(&shader(&(table + &comments), &statements)).unwrap();
}
