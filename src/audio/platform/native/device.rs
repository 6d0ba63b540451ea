//! A stream to the system's default audio device. kira's own opens the device twice per second to see
//! whether it has changed, and gives up for good when it is gone.

use std::sync::{Arc, OnceLock};

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{
    self, BufferSize, Error, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig,
};

use crate::audio::engine::Output;

pub(super) const USUAL_SAMPLE_RATE: u32 = 48_000;

/// Plays until it is dropped or lost.
pub(super) struct Device {
    _stream: cpal::Stream,
    loss: Arc<OnceLock<Error>>,
}

impl Device {
    pub fn open(output: &Output) -> Result<Self, Error> {
        // Or else ALSA prints a paragraph on stderr at every attempt. This lasts for the thread.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();

        let device = cpal::default_host().default_output_device().ok_or(ErrorKind::DeviceNotAvailable)?;
        if cfg!(target_os = "linux") {
            // To ask ALSA for a device's format is to open it, and its default device converts from any.
            let usual = StreamConfig {
                channels: 2,
                sample_rate: USUAL_SAMPLE_RATE,
                buffer_size: BufferSize::Default,
            };
            if let Ok(playing) = Self::play::<f32>(&device, usual, output) {
                return Ok(playing);
            }
        }
        let format = device.default_output_config()?;
        match format.sample_format() {
            SampleFormat::I16 => Self::play::<i16>(&device, format.config(), output),
            SampleFormat::I32 => Self::play::<i32>(&device, format.config(), output),
            _ => Self::play::<f32>(&device, format.config(), output),
        }
    }

    /// Why the stream has ended, if it has. Windows also ends it when the default device changes.
    pub fn loss(&self) -> Option<&Error> {
        self.loss.get()
    }

    fn play<T>(device: &cpal::Device, config: StreamConfig, output: &Output) -> Result<Self, Error>
    where
        T: SizedSample + FromSample<f32>,
    {
        output.set_sample_rate(config.sample_rate);
        let (output, mut mixed) = (output.clone(), Vec::new());
        let fill = move |samples: &mut [T], _: &_| {
            mixed.resize(samples.len(), 0.0);
            output.fill(&mut mixed, config.channels);
            for (sample, &level) in samples.iter_mut().zip(&mixed) {
                *sample = T::from_sample(level);
            }
        };
        let loss = Arc::new(OnceLock::new());
        let reported = loss.clone();
        let report = move |error: Error| {
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
            {
                _ = reported.set(error);
            }
        };
        let stream = device.build_output_stream(config, fill, report, None)?;
        stream.play()?;
        Ok(Self { _stream: stream, loss })
    }
}
