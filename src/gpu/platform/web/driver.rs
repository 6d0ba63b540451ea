//! Opens the page's GPU, and opens it again after it was lost. Nothing here can wait, so until the
//! browser has answered, the result is an [`Outage`] and the caller asks again.

use std::pin::Pin;
use std::task::{self, Poll, Waker};

use wasm_bindgen::prelude::wasm_bindgen;

use crate::base::{Context, Result, bail};
use crate::gpu::device::{self, Gpu};
use crate::gpu::outage::Outage;
use crate::gpu::window::Window;

const NONE_FOUND: &str = "this browser gives the game neither WebGPU nor WebGL2; switch on its \
                          graphics acceleration, update it, or try another browser";

#[wasm_bindgen(module = "/web/graphics.js")]
extern "C" {
    #[wasm_bindgen(js_name = webGpuWorks)]
    fn web_gpu_works() -> bool;

    #[wasm_bindgen(js_name = watchWebGl)]
    fn watch_web_gl();

    #[wasm_bindgen(js_name = isWebGlLost)]
    fn is_web_gl_lost() -> bool;

    #[wasm_bindgen(js_name = wasWebGlLost)]
    fn was_web_gl_lost() -> bool;
}

type Request = Pin<Box<dyn Future<Output = Result<(wgpu::Instance, Gpu)>> + Send>>;

pub(in crate::gpu) struct Driver {
    pub window: Option<Window>,
    /// Whatever this says, an outage is returned.
    pub waits: bool,
    /// A canvas keeps the kind of its first context.
    uses_web_gpu: bool,
    request: Option<Request>,
    /// The one that was last open.
    gpu: Option<Gpu>,
    is_down: bool,
}

impl Driver {
    pub fn new(window: Option<Window>) -> Self {
        Self {
            window,
            waits: false,
            uses_web_gpu: web_gpu_works(),
            request: None,
            gpu: None,
            is_down: false,
        }
    }

    pub fn open(&mut self) -> Result<Gpu> {
        if let Some(gpu) = self.gpu.as_ref().filter(|gpu| !gpu.is_lost()) {
            return Ok(gpu.clone());
        }
        let opened = if self.uses_web_gpu { self.open_web_gpu() } else { self.open_web_gl() };
        self.is_down = opened.is_err() && self.gpu.is_some();
        match opened {
            Ok(gpu) => Ok(self.gpu.insert(gpu).clone()),
            Err(error) if self.is_down => {
                Err(Outage::error(error.context("the graphics device was lost, and did not come back")))
            }
            Err(error) if Outage::caused(&error) => Err(error),
            Err(_) if std::mem::take(&mut self.uses_web_gpu) => self.open(),
            Err(error) => bail!("{NONE_FOUND} ({error})"),
        }
    }

    /// The attempts at work that loses the device.
    pub fn attempts(&self) -> impl Iterator<Item = ()> + use<> {
        [(); 2].into_iter()
    }

    /// Whether the device was lost, and could not be opened again at the last attempt.
    pub fn is_down(&self) -> bool {
        self.is_down
    }

    /// The browser chooses the adapter.
    pub fn avoid_adapter(&mut self) {}

    /// The device stays, since a replay cannot wait for another. The caller drops all that is on it.
    pub fn destroy(&self, _gpu: &Gpu) {}

    /// Lets go of the canvas, if its device is lost.
    pub fn close(&mut self) {
        if let Some(window) = self.window.as_mut().filter(|_| self.gpu.as_ref().is_some_and(Gpu::is_lost)) {
            window.disconnect();
        }
    }

    /// The canvas is left alone until there is a device, so that it can still turn to WebGL.
    fn open_web_gpu(&mut self) -> Result<Gpu> {
        let Some(window) = &mut self.window else { bail!("only `run` can draw in a browser") };
        let request = self.request.get_or_insert_with(|| {
            let instance = new_instance(window, wgpu::Backends::BROWSER_WEBGPU);
            Box::pin(async move {
                let adapter = instance.request_adapter(&Default::default()).await?;
                Ok((instance, Gpu::open(adapter).await?))
            })
        });
        let Poll::Ready(answer) = request.as_mut().poll(&mut task::Context::from_waker(Waker::noop())) else {
            return Err(Outage::error("WebGPU does not answer"));
        };
        self.request = None;
        let (instance, gpu) = answer?;
        window.connect(instance)?;
        Ok(gpu)
    }

    /// wgpu's futures for WebGL are ready at once.
    fn open_web_gl(&mut self) -> Result<Gpu> {
        let Some(window) = &mut self.window else { bail!("only `run` can draw in a browser") };
        if is_web_gl_lost() {
            return Err(Outage::error("the browser has not restored its WebGL context"));
        }
        let instance = new_instance(window, wgpu::Backends::GL);
        let (instance, surface) = window.connect(instance)?;
        watch_web_gl();
        let wish = wgpu::RequestAdapterOptions { compatible_surface: Some(surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&wish)).context(|| "no adapter")?;
        let mut gpu = pollster::block_on(Gpu::open(adapter))?;
        gpu.is_lost_unreported = was_web_gl_lost;
        Ok(gpu)
    }
}

fn new_instance(window: &Window, backends: wgpu::Backends) -> wgpu::Instance {
    device::new_instance(wgpu::InstanceDescriptor { backends, ..window.describe_instance() })
}
