// A Vulkan driver that passes every call on to Mesa's software one, and fails on demand.
//
// A test switches a fault on by making a file of its name in the folder $GPU_FAULTS. A passing fault
// removes its file when it strikes; a lasting one holds until the test removes the file.
//
//   lose-device             passing  the device is lost at the next submission
//   lose-device-at-present  passing  the same, when a frame is next shown
//   lose-device-at-wait     passing  the same, when the program next waits for the GPU
//   resetting               lasting  no device can be made
//   outdated                passing  the swap chain is out of date
//   suboptimal              lasting  every frame is suboptimal
//   fail-swap-chain         passing  making a swap chain fails
//   no-swap-chains          lasting  the same
//   fail-capabilities       passing  asking what the surface can do fails
//
// It prints a line on stderr for each swap chain and each refusal, which tests count and wait for.

#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// As much of vulkan.h as is needed, which spares the tests a package.
typedef void *Handle;
typedef void *(*Lookup)(Handle owner, const char *name);
typedef enum {
    SUCCESS = 0,
    INITIALIZATION_FAILED = -3,
    DEVICE_LOST = -4,
    SURFACE_LOST = -1000000000,
    SUBOPTIMAL = 1000001003,
    OUT_OF_DATE = -1000001004,
} Result;

// Mesa's own functions, noted as the loader looks them up.
static struct {
    Lookup device_lookup;
    Result (*create_device)(Handle, const void *, const void *, Handle *);
    Result (*submit)(Handle, uint32_t, const void *, Handle);
    Result (*present)(Handle, const void *);
    Result (*semaphore_value)(Handle, Handle, uint64_t *);
    Result (*wait_semaphores)(Handle, const void *, uint64_t);
    Result (*capabilities)(Handle, Handle, void *);
    Result (*create_swap_chain)(Handle, const void *, const void *, Handle *);
    Result (*acquire)(Handle, Handle, uint64_t, Handle, Handle, uint32_t *);
} mesa;

static bool is_lost;

enum Kind { PASSING, LASTING };

static bool strikes(const char *fault, enum Kind kind) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("GPU_FAULTS"), fault);
    return (kind == PASSING ? unlink(path) : access(path, F_OK)) == 0;
}

static Result create_device(Handle adapter, const void *info, const void *allocator, Handle *device) {
    if (strikes("resetting", LASTING)) {
        fputs("driver: refused a device\n", stderr);
        return INITIALIZATION_FAILED;
    }
    is_lost = false;
    return mesa.create_device(adapter, info, allocator, device);
}

static Result submit(Handle queue, uint32_t count, const void *work, Handle fence) {
    is_lost = is_lost || strikes("lose-device", PASSING);
    return is_lost ? DEVICE_LOST : mesa.submit(queue, count, work, fence);
}

static Result present(Handle queue, const void *info) {
    is_lost = is_lost || strikes("lose-device-at-present", PASSING);
    return is_lost ? DEVICE_LOST : mesa.present(queue, info);
}

static Result semaphore_value(Handle device, Handle semaphore, uint64_t *value) {
    return is_lost ? DEVICE_LOST : mesa.semaphore_value(device, semaphore, value);
}

static Result wait_semaphores(Handle device, const void *info, uint64_t timeout) {
    is_lost = is_lost || strikes("lose-device-at-wait", PASSING);
    return is_lost ? DEVICE_LOST : mesa.wait_semaphores(device, info, timeout);
}

static Result capabilities(Handle adapter, Handle surface, void *answer) {
    return strikes("fail-capabilities", PASSING) ? SURFACE_LOST : mesa.capabilities(adapter, surface, answer);
}

static Result create_swap_chain(Handle device, const void *info, const void *allocator, Handle *swap_chain) {
    if (strikes("fail-swap-chain", PASSING) || strikes("no-swap-chains", LASTING)) {
        fputs("driver: refused a swap chain\n", stderr);
        return SURFACE_LOST;
    }
    fputs("driver: made a swap chain\n", stderr);
    return mesa.create_swap_chain(device, info, allocator, swap_chain);
}

static Result acquire(Handle device, Handle swap_chain, uint64_t timeout, Handle semaphore, Handle fence,
                      uint32_t *image) {
    if (is_lost) {
        return DEVICE_LOST;
    }
    if (strikes("outdated", PASSING)) {
        return OUT_OF_DATE;
    }
    Result result = mesa.acquire(device, swap_chain, timeout, semaphore, fence, image);
    return result == SUCCESS && strikes("suboptimal", LASTING) ? SUBOPTIMAL : result;
}

static void *device_lookup(Handle device, const char *name);

static const struct {
    const char *name;
    void *ours;
    void *theirs; // Where in `mesa` to note the function that ours replaces.
} replacements[] = {
    {"vkGetDeviceProcAddr", device_lookup, &mesa.device_lookup},
    {"vkCreateDevice", create_device, &mesa.create_device},
    {"vkQueueSubmit", submit, &mesa.submit},
    {"vkQueuePresentKHR", present, &mesa.present},
    {"vkGetSemaphoreCounterValue", semaphore_value, &mesa.semaphore_value},
    {"vkWaitSemaphores", wait_semaphores, &mesa.wait_semaphores},
    {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR", capabilities, &mesa.capabilities},
    {"vkCreateSwapchainKHR", create_swap_chain, &mesa.create_swap_chain},
    {"vkAcquireNextImageKHR", acquire, &mesa.acquire},
};

// Looks a function up in Mesa, and gives ours instead if there is one.
static void *replaced(Lookup lookup, Handle owner, const char *name) {
    void *function = lookup(owner, name);
    for (size_t i = 0; function && i < sizeof replacements / sizeof *replacements; i++) {
        if (strcmp(name, replacements[i].name) == 0) {
            memcpy(replacements[i].theirs, &function, sizeof function);
            return replacements[i].ours;
        }
    }
    return function;
}

static void *device_lookup(Handle device, const char *name) {
    return replaced(mesa.device_lookup, device, name);
}

// The three functions by which Vulkan's loader enters a driver.

static void *mesa_export(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

Result vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    Result (*negotiate)(uint32_t *) = mesa_export(__func__);
    return negotiate(version);
}

void *vk_icdGetInstanceProcAddr(Handle instance, const char *name) {
    return replaced(mesa_export(__func__), instance, name);
}

void *vk_icdGetPhysicalDeviceProcAddr(Handle instance, const char *name) {
    return replaced(mesa_export(__func__), instance, name);
}
