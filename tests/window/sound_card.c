// An ALSA sound card for tests. It plays in real time, says on stdout what it hears, and is gone while
// the current folder has a file named "unplugged". Build it with -DRATE=48000 and -DWHOLE_NUMBERS=0,
// or 1 for a card that takes 16-bit samples instead of floats.

// ALSA's headers name a plugin's entry point only when this is defined.
#define PIC

#include <alsa/asoundlib.h>
#include <alsa/pcm_external.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/timerfd.h>

enum { CHANNELS = 2, PERIOD_BYTES = 16384, WAKE_NANOSECONDS = 5000000 };

typedef struct {
    snd_pcm_ioplug_t plug;
    bool is_running;
    double start_seconds;
    unsigned long long frames_received;
} Card;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

static bool is_unplugged(void) {
    return access("unplugged", F_OK) == 0;
}

static int prepare(snd_pcm_ioplug_t *plug) {
    Card *card = plug->private_data;
    card->is_running = false;
    card->frames_received = 0;
    struct timespec wake = {.tv_nsec = WAKE_NANOSECONDS};
    timerfd_settime(plug->poll_fd, 0, &(struct itimerspec){.it_value = wake, .it_interval = wake}, NULL);
    return is_unplugged() ? -ENODEV : 0;
}

static int start(snd_pcm_ioplug_t *plug) {
    Card *card = plug->private_data;
    card->is_running = true;
    card->start_seconds = seconds_now();
    return 0;
}

static int stop(snd_pcm_ioplug_t *plug) {
    Card *card = plug->private_data;
    card->is_running = false;
    return 0;
}

// It waits for a late program, so that a busy machine causes no underrun.
static snd_pcm_sframes_t frames_played(snd_pcm_ioplug_t *plug) {
    Card *card = plug->private_data;
    double due = (seconds_now() - card->start_seconds) * plug->rate;
    return card->is_running ? fmin(due, card->frames_received) : 0;
}

static snd_pcm_sframes_t receive(snd_pcm_ioplug_t *plug, const snd_pcm_channel_area_t *area,
                                 snd_pcm_uframes_t first, snd_pcm_uframes_t count) {
    if (is_unplugged()) return -ENODEV;
    float peak = 0;
    for (size_t i = CHANNELS * first; i < CHANNELS * (first + count); i++) {
        float level = WHOLE_NUMBERS ? ((int16_t *)area->addr)[i] / 32768.0f : ((float *)area->addr)[i];
        peak = fmaxf(peak, fabsf(level));
    }
    dprintf(STDOUT_FILENO, "card: peak %.2f\n", peak);
    Card *card = plug->private_data;
    card->frames_received += count;
    return count;
}

// Like the kernel, it tells a waiting program of an unplugged card with a hang-up.
static int wake(snd_pcm_ioplug_t *plug, struct pollfd *files, unsigned count, unsigned short *events) {
    uint64_t expirations;
    (void)!read(plug->poll_fd, &expirations, sizeof expirations);
    *events = POLLOUT;
    if (is_unplugged()) {
        *events = POLLERR | POLLHUP;
        snd_pcm_ioplug_set_state(plug, SND_PCM_STATE_DISCONNECTED);
    }
    return 0;
}

static int close_card(snd_pcm_ioplug_t *plug) {
    dprintf(STDOUT_FILENO, "card: closed\n");
    close(plug->poll_fd);
    free(plug->private_data);
    return 0;
}

static const snd_pcm_ioplug_callback_t CALLBACKS = {
    .prepare = prepare,
    .start = start,
    .stop = stop,
    .pointer = frames_played,
    .transfer = receive,
    .poll_revents = wake,
    .close = close_card,
};

static void offer_only(snd_pcm_ioplug_t *plug, int parameter, unsigned value) {
    snd_pcm_ioplug_set_param_list(plug, parameter, 1, &value);
}

SND_PCM_PLUGIN_DEFINE_FUNC(test_card) {
    if (is_unplugged()) {
        dprintf(STDOUT_FILENO, "card: refused\n");
        SNDERR("cannot find the card");
        return -ENODEV;
    }
    dprintf(STDOUT_FILENO, "card: opened\n");
    Card *card = calloc(1, sizeof *card);
    card->plug = (snd_pcm_ioplug_t){
        .version = SND_PCM_IOPLUG_VERSION,
        .name = "test card",
        // The count of frames played does not wrap round at the end of the buffer.
        .flags = SND_PCM_IOPLUG_FLAG_BOUNDARY_WA,
        .poll_fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK),
        .poll_events = POLLIN,
        .callback = &CALLBACKS,
        .private_data = card,
    };
    snd_pcm_ioplug_t *plug = &card->plug;
    int error = snd_pcm_ioplug_create(plug, name, stream, mode);
    if (error < 0) return error;

    offer_only(plug, SND_PCM_IOPLUG_HW_ACCESS, SND_PCM_ACCESS_RW_INTERLEAVED);
    offer_only(plug, SND_PCM_IOPLUG_HW_FORMAT, WHOLE_NUMBERS ? SND_PCM_FORMAT_S16 : SND_PCM_FORMAT_FLOAT);
    offer_only(plug, SND_PCM_IOPLUG_HW_CHANNELS, CHANNELS);
    offer_only(plug, SND_PCM_IOPLUG_HW_RATE, RATE);
    offer_only(plug, SND_PCM_IOPLUG_HW_PERIOD_BYTES, PERIOD_BYTES);
    snd_pcm_ioplug_set_param_minmax(plug, SND_PCM_IOPLUG_HW_PERIODS, 2, 4);
    *pcmp = plug->pcm;
    return 0;
}

SND_PCM_PLUGIN_SYMBOL(test_card);
