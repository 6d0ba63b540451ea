use std::f64::consts::PI;

use keyblit::motion::Ease;

/// The curves as they are usually written.
fn usual(ease: Ease, t: f64) -> f64 {
    let bounce = |t: f64| {
        let (middle, floor) = match t * 2.75 {
            ..1.0 => (0.0, 0.0),
            ..2.0 => (1.5, 0.75),
            ..2.5 => (2.25, 0.9375),
            _ => (2.625, 0.984375),
        };
        7.5625 * (t - middle / 2.75).powi(2) + floor
    };
    let name = format!("{ease:?}");
    let is_both = name.starts_with("InOut");
    let ease_in = |t: f64| match name.trim_start_matches("In").trim_start_matches("Out") {
        "Linear" => t,
        "Quad" => t.powi(2),
        "Cubic" => t.powi(3),
        "Quart" => t.powi(4),
        "Quint" => t.powi(5),
        "Sine" => 1.0 - (t * PI / 2.0).cos(),
        "Expo" => (10.0 * t - 10.0).exp2(),
        "Circ" => 1.0 - (1.0 - t * t).sqrt(),
        "Back" if is_both => 3.5949095 * t.powi(3) - 2.5949095 * t.powi(2),
        "Back" => 2.70158 * t.powi(3) - 1.70158 * t.powi(2),
        "Elastic" if is_both => -(10.0 * t - 10.0).exp2() * ((10.0 * t - 11.125) * 2.0 * PI / 4.5).sin(),
        "Elastic" => -(10.0 * t - 10.0).exp2() * ((10.0 * t - 10.75) * 2.0 * PI / 3.0).sin(),
        "Bounce" => 1.0 - bounce(1.0 - t),
        other => panic!("no formula for {other}"),
    };
    match (is_both, name.starts_with("Out")) {
        (true, _) if t < 0.5 => ease_in(2.0 * t) / 2.0,
        (true, _) => 1.0 - ease_in(2.0 - 2.0 * t) / 2.0,
        (_, true) => 1.0 - ease_in(1.0 - t),
        _ => ease_in(t),
    }
}

fn times() -> impl Iterator<Item = f32> {
    (1..256_u16).map(|step| f32::from(step) / 256.0)
}

#[test]
fn easings_are_the_usual_curves_with_exact_ends() {
    assert_eq!(Ease::ALL.iter().collect::<std::collections::HashSet<_>>().len(), 31);
    for &ease in Ease::ALL {
        for t in times() {
            assert!((f64::from(ease.at(t)) - usual(ease, t.into())).abs() < 1e-5, "{ease:?} at {t}");
        }
        let ends = [f32::NAN, -1.0, 0.0, 1.0, f32::INFINITY].map(|t| ease.at(t));
        assert_eq!(ends, [0.0, 0.0, 0.0, 1.0, 1.0], "{ease:?}");
    }
}

/// Replays depend on every bit.
#[test]
fn easings_never_change() {
    let results = Ease::ALL.iter().flat_map(|ease| times().map(|t| ease.at(t)));
    assert_eq!(crc32fast::hash(&results.flat_map(f32::to_le_bytes).collect::<Vec<_>>()), 2_978_845_340);
}
