use super::*;

/// Windows's borders and title bar at a scale factor of 1.
const FRAME: UVec2 = UVec2::new(16, 39);

fn monitor(width: u32, height: u32, scale_factor: f64) -> Monitor {
    Monitor { position: IVec2::ZERO, size: UVec2::new(width, height), scale_factor }
}

fn config(flags: &str) -> Config {
    Config::new("Test", 320, 240).with_args_from(["test"].into_iter().chain(flags.split_whitespace()))
}

/// A window and a game that does nothing by itself.
struct Scene {
    state: WindowState,
    tick: Tick,
}

impl Scene {
    fn open(desktop: Desktop, config: &Config, monitor: Monitor, construct: impl FnOnce(&mut Tick)) -> Self {
        let mut tick = Tick::new(config.screen().unwrap(), 60, 0, crate::game::Devices::new());
        let mut state = WindowState::new(desktop, config, &tick.screen, monitor);
        construct(&mut tick);
        let frame = (FRAME.as_vec2() * monitor.scale_factor as f32).as_uvec2();
        state.show(config, &mut tick, monitor, frame, monitor.scale_factor);
        Self { state, tick }
    }

    /// A window of 640x480 that the game has seen.
    fn settled(desktop: Desktop, monitor: Monitor) -> Self {
        let mut scene = Self::open(desktop, &config("--scale 2"), monitor, |_| {});
        scene.orders();
        scene.events();
        scene
    }

    fn orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.state.orders)
    }

    fn obey(&mut self, milliseconds: u64, is_fullscreen: bool) -> Vec<Order> {
        self.state.obey(&mut self.tick, Duration::from_millis(milliseconds), is_fullscreen);
        self.orders()
    }

    fn resize(&mut self, width: u32, height: u32, is_fullscreen: bool) {
        self.state.resized(UVec2::new(width, height));
        self.state.saw_fullscreen(is_fullscreen);
    }

    /// What the game's next tick sees.
    fn events(&mut self) -> Vec<Event> {
        self.state.report(&mut self.tick);
        let events = self.tick.pending.clone();
        self.tick.begin().unwrap();
        self.tick.end(None).unwrap();
        events
    }
}

fn resize(width: u32, height: u32) -> Order {
    Order::Resize(UVec2::new(width, height))
}

#[test]
fn only_windows_has_its_first_window_placed_and_that_above_the_task_bar() {
    let first_orders = |desktop, monitor| Scene::open(desktop, &config(""), monitor, |_| {}).orders();
    let move_to = |x, y| Order::Move(IVec2::new(x, y));
    let (plain, dense) = (monitor(1920, 1080, 1.0), monitor(1920, 1080, 1.5));
    assert_eq!(first_orders(Desktop::X11, dense), [resize(1280, 960), Order::Show]);
    assert_eq!(first_orders(Desktop::Windows, plain), [resize(1280, 960), move_to(312, 16), Order::Show]);
    // The title bar and the task bar leave 950 pixels, which is short of 4 x 240.
    assert_eq!(first_orders(Desktop::Windows, dense), [resize(960, 720), move_to(468, 115), Order::Show]);

    let on_the_left = Monitor { position: IVec2::new(-1920, 100), ..plain };
    let mut too_high = Scene::open(Desktop::Windows, &config("--scale 5"), on_the_left, |_| {});
    assert_eq!(too_high.orders(), [resize(1600, 1200), move_to(-1768, 100), Order::Show]);
}

#[test]
fn flags_win_over_the_constructor_and_reach_the_game_as_events() {
    let config = config("--scale 2 --windowed --vsync off");
    let mut scene = Scene::open(Desktop::X11, &config, Monitor::default(), |tick| {
        tick.set_scale(3);
        tick.set_fullscreen(true);
        tick.set_title("A\0B");
    });
    assert_eq!(scene.orders(), [resize(640, 480), Order::Show, Order::Title("AB".into())]);
    assert_eq!(scene.events(), [Event::Vsync(false), Event::Fullscreen(false), Event::Scale(2)]);
    assert_eq!(scene.events(), []);
}

#[test]
fn macos_is_asked_again_for_a_fullscreen_that_it_refused_at_the_start() {
    let by_flag = Scene::open(Desktop::MacOs, &config("--scale 2 --fullscreen"), Monitor::default(), |_| {});
    let by_constructor = Scene::open(Desktop::MacOs, &config("--scale 2"), Monitor::default(), |tick| {
        tick.set_fullscreen(true)
    });
    for mut scene in [by_flag, by_constructor] {
        assert_eq!(scene.orders(), [resize(640, 480), Order::Show, Order::Fullscreen(true)]);
        scene.resize(640, 480, true);
        scene.events();
        scene.resize(640, 480, false);
        assert_eq!((scene.obey(400, false), scene.events()), (vec![], vec![]));
        assert_eq!(scene.obey(500, false), [Order::Fullscreen(true)]);

        // Once it has worked, the player may leave it.
        scene.resize(1920, 1080, true);
        scene.resize(640, 480, false);
        assert_eq!((scene.obey(1500, false), scene.events()), (vec![], vec![Event::Fullscreen(false)]));
    }
}

#[test]
fn a_fullscreen_that_macos_keeps_refusing_is_given_up_and_the_game_is_told() {
    let mut scene =
        Scene::open(Desktop::MacOs, &config("--scale 2 --fullscreen"), Monitor::default(), |_| {});
    scene.orders();
    scene.events();
    let orders: Vec<_> = (0..100).flat_map(|tenth| scene.obey(100 * tenth, false)).collect();
    assert_eq!(orders, vec![Order::Fullscreen(true); 6]);
    assert_eq!(scene.events(), [Event::Fullscreen(false)]);
}

#[test]
fn a_window_keeps_its_pixels_on_a_monitor_of_another_density() {
    let (plain, dense) = (monitor(1920, 1080, 1.0), monitor(3840, 2160, 2.0));
    for desktop in [Desktop::X11, Desktop::Wayland, Desktop::Windows, Desktop::MacOs] {
        let mut scene = Scene::settled(desktop, plain);
        assert_eq!(scene.state.rescaled(2.0, dense, false), Some(UVec2::new(640, 480)));
        scene.resize(1000, 700, false);
        assert_eq!(scene.state.rescaled(1.0, plain, false), Some(UVec2::new(1000, 700)));

        // The desktop sizes a window that is maximised, minimised, too large or fullscreen.
        assert_eq!(scene.state.rescaled(2.0, dense, true), None);
        for (width, height, is_fullscreen) in [(3000, 2000, false), (0, 0, false), (800, 600, true)] {
            scene.state.rescaled(2.0, dense, false);
            scene.resize(width, height, is_fullscreen);
            assert_eq!(scene.state.rescaled(1.0, plain, false), None);
        }
    }
}

#[test]
fn whole_points_never_fall_short_and_rounding_does_not_add_up() {
    let mut scene = Scene::settled(Desktop::Wayland, Monitor::default());
    // The nearest to 480 would be 274 points, which are less than 480 pixels.
    assert_eq!(scene.state.rescaled(1.75, Monitor::default(), false), Some(UVec2::new(641, 481)));
    scene.resize(641, 481, false);
    assert_eq!(scene.state.rescaled(1.0, Monitor::default(), false), Some(UVec2::new(640, 480)));
}

#[test]
fn a_new_scale_waits_until_the_desktop_has_left_fullscreen() {
    let mut scene = Scene::settled(Desktop::Wayland, Monitor::default());
    scene.state.toggle_fullscreen();
    assert_eq!(scene.orders(), [Order::Fullscreen(true)]);
    scene.tick.set_scale(3);
    assert_eq!(scene.obey(0, false), []);
    scene.tick.set_fullscreen(false);
    assert_eq!(scene.obey(0, true), [Order::Fullscreen(false)]);
    assert_eq!(scene.obey(0, false), [resize(960, 720)]);
}

#[test]
fn a_window_that_had_to_grow_goes_back_unless_the_player_resized_it() {
    let mut scene = Scene::settled(Desktop::X11, Monitor::default());
    let set_size = |scene: &mut Scene, width| {
        scene.tick.set_size(width, 240).unwrap();
        scene.obey(0, false)
    };
    assert_eq!(set_size(&mut scene, 800), [resize(800, 480)]);
    scene.resize(800, 480, false);
    assert_eq!(set_size(&mut scene, 320), [resize(640, 480)]);
    scene.resize(640, 480, false);
    assert_eq!(set_size(&mut scene, 800), [resize(800, 480)]);
    scene.resize(900, 500, false);
    assert_eq!(set_size(&mut scene, 320), []);
}

#[test]
fn a_resting_mouse_leaves_the_pointer_to_a_finger_until_it_is_used() {
    let mut scene = Scene::settled(Desktop::Windows, monitor(1920, 1080, 1.0));
    scene.state.mouse_moved(Vec2::splat(20.0));
    assert_eq!(scene.events(), [Event::Pointer(Vec2::splat(10.0))]);

    scene.state.touched(77, TouchPhase::Down, Vec2::new(100.0, 51.0), &mut scene.tick);
    assert_eq!(scene.events(), [Event::Touch(0, TouchPhase::Down, Vec2::new(50.0, 25.5))]);
    assert_eq!((scene.events(), scene.tick.pointer()), (vec![], Vec2::new(50.0, 25.5)));

    scene.state.mouse_used();
    assert_eq!(scene.events(), [Event::Pointer(Vec2::splat(10.0))]);
}

#[test]
fn the_move_that_x11_adds_to_a_touch_is_not_reported() {
    let mut scene = Scene::settled(Desktop::X11, monitor(1920, 1080, 1.0));
    scene.state.mouse_moved(Vec2::splat(20.0));
    scene.state.touched(77, TouchPhase::Down, Vec2::splat(20.0), &mut scene.tick);
    assert_eq!(scene.events(), [Event::Touch(0, TouchPhase::Down, Vec2::splat(10.0))]);
}
