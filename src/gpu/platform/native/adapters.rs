//! Chooses among the machine's graphics adapters, and says what to do if there is none.

use wgpu::{AdapterInfo, Backend, DeviceType, PowerPreference};

use crate::base::{Error, Result};
use crate::gpu::device::{Gpu, one_at_a_time};

/// Software renderers that wgpu's OpenGL back end takes for GPUs, in lower case.
const UNLISTED_CPUS: [&str; 2] = ["softpipe", "basic render driver"];

/// What identifies an adapter from one instance to the next.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Identity {
    pub name: String,
    backend: Backend,
    kind: DeviceType,
}

impl Identity {
    pub fn of(adapter: &wgpu::Adapter) -> Self {
        let AdapterInfo { name, backend, device_type, .. } = adapter.get_info();
        Self { name, backend, kind: device_type }
    }

    pub fn is_cpu(&self) -> bool {
        let name = self.name.to_lowercase();
        self.kind == DeviceType::Cpu || UNLISTED_CPUS.iter().any(|cpu| name.contains(cpu))
    }
}

/// Which adapters to try.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Wish {
    #[default]
    Best,
    Only(Identity),
    /// This one has failed, so it comes after all others.
    Avoid(Identity),
}

/// Opens the first adapter that works, and that can draw in `window` if there is one.
pub(super) fn open(instance: &wgpu::Instance, window: Option<&wgpu::Surface>, wish: &Wish) -> Result<Gpu> {
    one_at_a_time(|| {
        let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        let usable = adapters
            .into_iter()
            .filter(|adapter| window.is_none_or(|window| adapter.is_surface_supported(window)))
            .map(|adapter| (Identity::of(&adapter), adapter));
        let mut first_failure = None;
        for (identity, adapter) in in_order(usable.collect(), wish, PowerPreference::from_env()) {
            match pollster::block_on(Gpu::open(adapter)) {
                Ok(gpu) => {
                    first_failure.inspect(|failure| log::warn!("{failure}; using {}", identity.name));
                    return Ok(gpu);
                }
                Err(error) => {
                    let failure = format!("cannot open the graphics adapter {}: {error}", identity.name);
                    first_failure.get_or_insert(failure);
                }
            }
        }
        Err(match first_failure {
            Some(failure) => Error::new(format_args!("{failure}; {}", advice(std::env::consts::OS))),
            None => none_found(),
        })
    })
}

/// Equal adapters keep the system's order, which has the player's chosen GPU first.
fn in_order<A>(
    mut adapters: Vec<(Identity, A)>,
    wish: &Wish,
    power: Option<PowerPreference>,
) -> Vec<(Identity, A)> {
    if let Wish::Only(wanted) = wish {
        adapters.retain(|(identity, _)| identity == wanted);
    }
    let preferred = match power {
        Some(PowerPreference::LowPower) => Some(DeviceType::IntegratedGpu),
        Some(PowerPreference::HighPerformance) => Some(DeviceType::DiscreteGpu),
        _ => None,
    };
    adapters.sort_by_key(|(identity, _)| {
        let is_avoided = matches!(wish, Wish::Avoid(failed) if failed == identity);
        (is_avoided, identity.is_cpu(), Some(identity.kind) != preferred)
    });
    adapters
}

pub(super) fn none_found() -> Error {
    let choice = match std::env::var("WGPU_BACKEND") {
        Ok(choice) => {
            format!("unset WGPU_BACKEND, which is `{choice}` (it takes vulkan, gl, metal or dx12), or ")
        }
        Err(_) => String::new(),
    };
    Error::new(format_args!("no graphics adapter was found; {choice}{}", advice(std::env::consts::OS)))
}

fn advice(system: &str) -> &'static str {
    match system {
        "windows" => {
            "install the latest graphics driver, from Windows Update or from the maker of the GPU \
             (AMD, Intel or NVIDIA)"
        }
        "macos" => "update macOS, and check that this Mac supports Metal, as a virtual machine may not",
        "linux" => {
            "install a Vulkan or OpenGL driver (without a GPU, on Debian or Ubuntu: \
             `sudo apt install mesa-vulkan-drivers libvulkan1`)"
        }
        _ => "install a Vulkan or OpenGL driver",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adapter(name: &str, backend: Backend, kind: DeviceType) -> Identity {
        Identity { name: name.into(), backend, kind }
    }

    fn order(wish: &Wish, power: Option<PowerPreference>) -> Vec<String> {
        let machine = [
            adapter("llvmpipe", Backend::Vulkan, DeviceType::Cpu),
            adapter("softpipe", Backend::Gl, DeviceType::Other),
            adapter("old", Backend::Gl, DeviceType::Other),
            adapter("small", Backend::Vulkan, DeviceType::IntegratedGpu),
            adapter("big", Backend::Vulkan, DeviceType::DiscreteGpu),
        ];
        let ordered = in_order(machine.map(|identity| (identity, ())).into(), wish, power);
        ordered.into_iter().map(|(identity, ())| identity.name).collect()
    }

    #[test]
    fn the_cpu_is_the_last_resort_whatever_the_power_preference() {
        assert_eq!(order(&Wish::Best, None), ["old", "small", "big", "llvmpipe", "softpipe"]);
        let fast = order(&Wish::Best, Some(PowerPreference::HighPerformance));
        assert_eq!(fast, ["big", "old", "small", "llvmpipe", "softpipe"]);
        let frugal = order(&Wish::Best, Some(PowerPreference::LowPower));
        assert_eq!(frugal, ["small", "old", "big", "llvmpipe", "softpipe"]);
    }

    #[test]
    fn an_adapter_can_be_waited_for_or_avoided() {
        let old = adapter("old", Backend::Gl, DeviceType::Other);
        assert_eq!(order(&Wish::Only(old.clone()), None), ["old"]);
        assert_eq!(order(&Wish::Avoid(old), None), ["small", "big", "llvmpipe", "softpipe", "old"]);
    }

    #[test]
    fn advice_is_for_the_players_system() {
        for (system, word) in [("windows", "Windows Update"), ("macos", "Metal"), ("freebsd", "Vulkan")] {
            assert!(advice(system).contains(word) && !advice(system).contains("apt"), "{system}");
        }
        assert!(advice("linux").contains("apt install"));
    }
}
