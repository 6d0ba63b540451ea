//! The probe on a Vulkan driver that fails on demand. `failing_gpu.c` lists the faults.

use std::process::Command;

use crate::desktop::{Desktop, Window};
use crate::platforms::start_weston;
use crate::process::{Home, Process, wait};

crate::tests! {
    gpu_faults_that_pass_leave_the_window_showing_the_game,
    gpu_resets_are_played_through_and_surfaces_are_painted_again,
    gpu_resets_that_meet_painting_reading_or_a_screenshot_are_waited_out,
    gpu_outages_that_last_end_the_run_and_the_game_can_save,
    gpu_losses_at_present_do_not_stop_frames_on_wayland,
    gpu_swap_chains_that_are_suboptimal_are_made_once_per_size,
    gpu_adapters_are_tried_in_turn_with_the_cpu_last,
}

const MADE_SWAP_CHAIN: &str = "driver: made a swap chain";
const REFUSED_DEVICE: &str = "driver: refused a device";

/// Makes Mesa's software OpenGL driver pass for a GPU.
const OLD_GPU: (&str, &str) = ("force_gl_renderer", "Mesa Intel(R) HD Graphics 3000");

struct FailingGpu<'a>(&'a Home);

impl<'a> FailingGpu<'a> {
    fn build(home: &'a Home) -> Self {
        home.write("gpu.c", include_str!("failing_gpu.c"));
        Process::start(&mut home.command("cc", "-shared -fPIC -o gpu.so gpu.c -ldl")).finish(0);
        let driver = format!(r#"{{"api_version": "1.3.0", "library_path": {:?}}}"#, home.path("gpu.so"));
        home.write("gpu.json", &format!(r#"{{"file_format_version": "1.0.0", "ICD": {driver}}}"#));
        Self(home)
    }

    fn under(&self, mut command: Command) -> Command {
        command.env("WGPU_BACKEND", "vulkan").env("GPU_FAULTS", self.0.path(""));
        command.env("VK_ICD_FILENAMES", self.0.path("gpu.json")).env_remove("VK_DRIVER_FILES");
        // The validation layer would blame the program for what the driver only pretends.
        command.env_remove("VK_INSTANCE_LAYERS");
        command
    }

    fn start(&self, faults: &[&str]) {
        faults.iter().for_each(|fault| self.0.write(fault, ""));
    }

    fn stop(&self, fault: &str) {
        std::fs::remove_file(self.0.path(fault)).unwrap();
    }

    /// Starts passing faults, and waits until all have struck.
    fn strike(&self, faults: &[&str]) {
        self.start(faults);
        self.expect_struck(faults);
    }

    fn expect_struck(&self, faults: &[&str]) {
        for fault in faults {
            wait(|| (!self.0.path(fault).exists()).then_some(()).ok_or(format!("{fault} never struck")));
        }
    }
}

fn expect_on_stderr(process: &Process, line: &str, times: usize) {
    wait(|| {
        (process.stderr().matches(line).count() >= times).then_some(()).ok_or_else(|| process.lacks(line))
    });
}

/// A picture at a new size cannot be left over from before.
#[track_caller]
fn expect_drawing_at(scale: u32, window: &Window, picture: &keyblit::Image) {
    let size = (picture.width() * scale, picture.height() * scale);
    window.xdotool(&format!("windowsize @ {} {}", size.0, size.1));
    window.expect_picture(size, picture, scale);
}

fn gpu_faults_that_pass_leave_the_window_showing_the_game() {
    let desktop = Desktop::new();
    let (gpu, picture) = (FailingGpu::build(&desktop.home), desktop.home.first_picture());
    gpu.start(&["fail-capabilities", "fail-swap-chain"]);
    let (mut probe, window) = desktop.open_command(&mut gpu.under(desktop.probe("--scale 1 --vsync off")));
    window.expect_picture((80, 60), &picture, 1);

    let cases: [&[&str]; 5] = [
        &["outdated"],
        &["fail-swap-chain", "outdated"],
        &["fail-capabilities", "outdated"],
        &["lose-device"],
        &["fail-swap-chain", "lose-device-at-present"],
    ];
    for (scale, faults) in (2..).zip(cases) {
        gpu.strike(faults);
        expect_drawing_at(scale, &window, &picture);
    }
    window.xdotool("key q");
    assert_eq!(probe.expect("exit after").finish(0).matches("SurfacesLost").count(), 2);
}

fn gpu_resets_are_played_through_and_surfaces_are_painted_again() {
    let desktop = Desktop::new();
    let gpu = FailingGpu::build(&desktop.home);
    desktop.home.headless("--backdrop --ticks 1 --screenshot backdrop.png");
    let picture = desktop.home.image("backdrop.png");
    assert_ne!(picture, desktop.home.first_picture());
    let (mut probe, window) = desktop.open_command(&mut gpu.under(desktop.probe("--scale 1 --backdrop")));
    window.expect_picture((80, 60), &picture, 1);

    gpu.start(&["resetting", "lose-device"]);
    expect_on_stderr(&probe, REFUSED_DEVICE, 4);
    // The game goes on meanwhile, and hears the player.
    window.xdotool("mousemove --window @ 7 7");
    probe.expect("Pointer(Vec2(7.0, 7.0))");
    gpu.stop("resetting");
    expect_drawing_at(2, &window, &picture);

    gpu.start(&["no-swap-chains", "outdated"]);
    expect_on_stderr(&probe, "driver: refused a swap chain", 6);
    gpu.stop("no-swap-chains");
    expect_drawing_at(3, &window, &picture);
    window.xdotool("key q");
    probe.expect("exit after").finish(0);
}

fn gpu_resets_that_meet_painting_reading_or_a_screenshot_are_waited_out() {
    let home = Home::new();
    let gpu = FailingGpu::build(&home);
    for (work, loss) in [("paint", "lose-device"), ("read", "lose-device"), ("read", "lose-device-at-wait")] {
        // The probe makes the files itself, so that the loss meets this very call.
        let args = format!("--headless --ticks 3 --gpu-work {work} --touch resetting,{loss}");
        let mut probe = Process::start(&mut gpu.under(home.probe(&args)));
        expect_on_stderr(&probe, REFUSED_DEVICE, 2);
        gpu.stop("resetting");
        probe.expect("SurfacesLost").expect("exit after 3").finish(0);
    }

    gpu.start(&["lose-device-at-wait"]);
    Process::start(&mut gpu.under(home.probe("--headless --screenshot shot.png"))).finish(0);
    gpu.expect_struck(&["lose-device-at-wait"]);
    assert_eq!(home.image("shot.png"), home.first_picture());
}

fn gpu_outages_that_last_end_the_run_and_the_game_can_save() {
    let desktop = Desktop::new();
    let cases = [
        ("--touch resetting,lose-device", "did not come back"),
        ("--touch no-swap-chains,outdated", "cannot draw in the window"),
        ("--headless --ticks 9 --gpu-work paint --touch resetting,lose-device", "did not come back"),
        ("--headless --ticks 9 --gpu-work read --touch resetting,lose-device", "did not come back"),
    ];
    // Side by side, since each takes its seconds to give up.
    let homes = cases.map(|_| Home::new());
    let probes = homes.iter().zip(cases).map(|(home, (args, cause))| {
        let mut probe = FailingGpu::build(home).under(desktop.probe(&format!("--scale 1 {args}")));
        (Process::start(probe.current_dir(home.path(""))), cause)
    });
    for (mut probe, cause) in probes.collect::<Vec<_>>() {
        assert!(probe.fail(1, &[cause]).contains("exit after"), "{}", probe.lacks("Game::exit"));
    }
}

fn gpu_losses_at_present_do_not_stop_frames_on_wayland() {
    let home = Home::new();
    let gpu = FailingGpu::build(&home);
    let _weston = start_weston(&home, &mut home.command("weston", "--backend=headless-backend.so"));
    let probe = Process::start(gpu.under(home.probe("--scale 1 --animate")).env("WAYLAND_DISPLAY", "test"));
    expect_on_stderr(&probe, MADE_SWAP_CHAIN, 1);
    // Only a frame that is being shown can meet the next fault.
    for _ in 0..3 {
        gpu.strike(&["outdated"]);
        gpu.strike(&["lose-device-at-present"]);
    }
}

fn gpu_swap_chains_that_are_suboptimal_are_made_once_per_size() {
    let desktop = Desktop::new();
    let (gpu, picture) = (FailingGpu::build(&desktop.home), desktop.home.first_picture());
    gpu.start(&["suboptimal"]);
    let (mut probe, window) = desktop.open_command(&mut gpu.under(desktop.probe("--scale 1 --vsync off")));
    window.expect_picture((80, 60), &picture, 1);
    probe.expect("heartbeat").expect("heartbeat");
    assert_eq!(probe.stderr().matches(MADE_SWAP_CHAIN).count(), 1);

    // Minimised, it draws no frame that would find the swap chain outdated before the size is known.
    window.xdotool("windowminimize --sync @ windowsize @ 160 120");
    probe.expect("Scale(2)");
    window.xdotool("windowactivate @");
    window.expect_picture((160, 120), &picture, 2);
    window.xdotool("key q");
    probe.finish(0);
    assert_eq!(probe.stderr().matches(MADE_SWAP_CHAIN).count(), 2);
}

fn gpu_adapters_are_tried_in_turn_with_the_cpu_last() {
    let desktop = Desktop::new();
    let (home, gpu) = (&desktop.home, FailingGpu::build(&desktop.home));
    let info = || {
        let mut command = gpu.under(home.command(env!("CARGO_BIN_EXE_keyblit"), "info"));
        command.env_remove("WGPU_BACKEND").env_remove("RUST_LOG").env("LIBGL_ALWAYS_SOFTWARE", "1");
        command
    };
    let mut beside_a_gpu = Process::start(info().envs([OLD_GPU]));
    assert!(beside_a_gpu.finish(0).contains(OLD_GPU.1), "{}", beside_a_gpu.lacks("GPU"));
    assert!(!beside_a_gpu.stderr().contains("warning"), "{}", beside_a_gpu.stderr());
    assert!(Process::start(&mut info()).fail(0, &["warning: no GPU"]).contains("back end: Vulkan"));

    gpu.start(&["resetting"]);
    assert!(Process::start(&mut info()).fail(0, &["warning: cannot open"]).contains("back end: Gl"));
    gpu.stop("resetting");

    // An adapter that opens and then shows nothing gives way too.
    gpu.start(&["no-swap-chains"]);
    let mut command = gpu.under(desktop.probe("--scale 1"));
    let (_probe, window) = desktop.open_command(command.env_remove("WGPU_BACKEND"));
    window.expect_picture((80, 60), &home.first_picture(), 1);
}
