/* The peers' copy of the scenes in src/bin/keyblit/tools/bench. `compare --pictures` checks that the two agree. */
#include "scenes.h"

#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WARM_UP_FRAMES = 3, TIMED_FRAMES = 15, FRAMES = WARM_UP_FRAMES + TIMED_FRAMES };
/* A slow run ends once its timed frames add up to this, unless its picture is wanted. */
enum { ENOUGH_MS = 1500, FEWEST_TIMED_FRAMES = 5 };
enum { FIELD_START = 32, FIELD_WIDTH = 1240, FIELD_HEIGHT = 680, SWAY = 24 };
enum { SHEETS_X = 128, SHEET_SIDE = 8 * FRAME_SIDE, SHEET_FRAMES = 64 };

/* The rest of an actor, which drawing does not read. */
typedef struct {
    float velocity_x, velocity_y, spin;
    int frame, score;
    bool is_keyed;
} Motion;

static const struct {
    const char *name;
    Scene scene;
    Look look;
} SCENES[] = {
    {"sheet", {.actor_count = 30000}, SPRITE},
    {"sorted", {.actor_count = 30000, .is_sorted = true}, SPRITE},
    {"rotated", {.actor_count = 30000}, ROTATED},
    {"rects", {.actor_count = 30000}, RECTANGLE},
    {"triangles", {.actor_count = 30000}, TRIANGLE},
    {"labels", {.actor_count = 5000}, LABEL},
    {"interleaved", {.actor_count = 30000, .is_sorted = true, .is_interleaved = true, .cell_size = 16}, SPRITE},
    {"sprites", {.disc_count = 50000, .image_count = 1}, SPRITE},
    {"mixed", {.disc_count = 50000, .image_count = DISCS}, SPRITE},
    {"tiles", {.cell_size = 16}, SPRITE},
    {"tiles-far", {.cell_size = 2}, SPRITE},
};

static const struct {
    Look look;
    bool is_keyed;
} INTERLEAVED[] = {
    {SHADOWED, false}, {SPRITE, true}, {RECTANGLE, false}, {ROTATED, false}, {SHADOWED, true}, {LABEL, false},
};

/* The digits of keyblit's built-in font. */
static const char *const DIGIT_ROWS[DIGIT_HEIGHT] = {
    " ###    #    ###   ###     #  #####  ###  #####  ###   ###  ",
    "#   #  ##   #   # #   #   ##  #     #         # #   # #   # ",
    "#  ##   #       #     #  # #  ####  #        #  #   # #   # ",
    "# # #   #     ##    ##  #  #      # ####     #   ###   #### ",
    "##  #   #    #        # #####     # #   #   #   #   #     # ",
    "#   #   #   #     #   #    #  #   # #   #   #   #   #     # ",
    " ###   ###  #####  ###     #   ###   ###    #    ###   ###  ",
};

static Scene scene;
static Motion *motions;
static const char *picture_path;
static double started, record_times[FRAMES], frame_times[FRAMES];

static void paint(int x, int y, int red, int green, int blue, int alpha) {
    memcpy(scene.atlas + (y * ATLAS_SIDE + x) * 4, (uint8_t[]){red, green, blue, alpha}, 4);
}

static void paint_discs(void) {
    for (int top = 0; top < 8 * DISC_SIDE; top++)
        for (int left = 0; left < 8 * DISC_SIDE; left++) {
            int number = top / DISC_SIDE * 8 + left / DISC_SIDE, x = left % DISC_SIDE, y = top % DISC_SIDE;
            int across = 2 * x + 1 - DISC_SIDE, down = 2 * y + 1 - DISC_SIDE;
            if (across * across + down * down <= DISC_SIDE * DISC_SIDE)
                paint(left, top, number * 37 + 60, x * 16, y * 16, 255);
        }
}

/* The soft sheet, and below it the keyed one. */
static void paint_sheets(void) {
    for (int top = 0; top < SHEET_SIDE; top++)
        for (int left = 0; left < SHEET_SIDE; left++) {
            int number = top / FRAME_SIDE * 8 + left / FRAME_SIDE, x = left % FRAME_SIDE, y = top % FRAME_SIDE;
            int across = 2 * x + 1 - FRAME_SIDE, down = 2 * y + 1 - FRAME_SIDE;
            int red = number * 37 + 60, green = 30 + x * 20, blue = 30 + y * 20;
            int alpha = (102 + number % 8 * 6 - across * across - down * down) * 4;
            if (alpha > 0) paint(SHEETS_X + left, top, red, green, blue, alpha < 255 ? alpha : 255);
            if (abs(across) + abs(down) <= 10 + number % 3 * 2)
                paint(SHEETS_X + left, SHEET_SIDE + top, red, green, blue, 255);
        }
}

static void paint_atlas(void) {
    scene.atlas = calloc(ATLAS_SIDE * ATLAS_SIDE, 4);
    paint_discs();
    paint_sheets();
    for (int y = 0; y < DIGIT_HEIGHT; y++)
        for (int x = 0; DIGIT_ROWS[y][x]; x++)
            if (DIGIT_ROWS[y][x] == '#') paint(x, DIGITS_Y + y, 255, 255, 255, 255);
    for (int y = WHITE_Y - 1; y <= WHITE_Y + 1; y++)
        for (int x = WHITE_X - 1; x <= WHITE_X + 1; x++)
            paint(x, y, 255, 255, 255, 255);
}

/* Layer 0 is full, and the others are a quarter full. */
static void fill_map(void) {
    int layer_cells = MAP_SIDE * MAP_SIDE;
    scene.cells = malloc(LAYERS * layer_cells);
    uint32_t state = 2;
    for (int i = 0; i < LAYERS * layer_cells; i++) {
        uint32_t number = next_random(&state);
        scene.cells[i] = i < layer_cells || number >> 22 == 0 ? 1 + (number >> 12) % DISCS : 0;
    }
}

static int below(uint32_t *state, int end) {
    return (next_random(state) >> 8) % end;
}

static void place_actor(Actor *actor, Motion *motion, uint32_t *state) {
    actor->x = FIELD_START + below(state, FIELD_WIDTH * 4) / 4.0f + 0.125f;
    actor->y = FIELD_START + below(state, FIELD_HEIGHT * 4) / 4.0f + 0.125f;
    motion->velocity_x = below(state, 17) / 4.0f - 2;
    motion->velocity_y = below(state, 17) / 4.0f - 2;
    actor->width = below(state, 11) + 2;
    actor->height = below(state, 11) + 2;
    actor->angle = below(state, 402) / 64.0f;
    motion->spin = below(state, 17) / 64.0f - 0.125f;
    actor->scale = 0.5f + below(state, 65) / 64.0f;
    for (int channel = 0; channel < 3; channel++)
        actor->color[channel] = 64 + below(state, 192);
    bool is_tinted = below(state, 4) == 0;
    bool is_translucent = below(state, 4) == 0;
    motion->frame = below(state, SHEET_FRAMES);
    actor->flip = below(state, 2) == 0;
    motion->score = below(state, 10000);

    bool is_sprite = actor->look == SPRITE || actor->look == SHADOWED || actor->look == ROTATED;
    actor->color[3] = !is_sprite && is_translucent ? 128 : 255;
    if (is_sprite && !is_tinted) memset(actor->color, 255, 3);
}

static void place_actors(Look look) {
    scene.actors = calloc(scene.actor_count, sizeof(Actor));
    motions = calloc(scene.actor_count, sizeof(Motion));
    uint32_t state = 1;
    for (int i = 0; i < scene.actor_count; i++) {
        int kind = i % (sizeof INTERLEAVED / sizeof *INTERLEAVED);
        scene.actors[i].look = scene.is_interleaved ? INTERLEAVED[kind].look : look;
        motions[i].is_keyed = scene.is_interleaved && INTERLEAVED[kind].is_keyed;
        place_actor(&scene.actors[i], &motions[i], &state);
    }
}

const Scene *open_scene(const char *name, const char *picture) {
    for (size_t i = 0; name && i < sizeof SCENES / sizeof *SCENES; i++) {
        if (strcmp(name, SCENES[i].name)) continue;
        scene = SCENES[i].scene;
        scene.frame = -1;
        picture_path = picture ? strdup(picture) : NULL;
        paint_atlas();
        if (scene.cell_size) fill_map();
        place_actors(SCENES[i].look);
        return &scene;
    }
    fprintf(stderr, "give a scene that `compare --help` lists, and optionally a PPM file to write\n");
    exit(2);
}

static float wrapped(float position, int length) {
    if (position < FIELD_START) return position + length;
    return position < FIELD_START + length ? position : position - length;
}

static void update_actor(Actor *actor, Motion *motion) {
    if (scene.frame > 0) {
        actor->x = wrapped(actor->x + motion->velocity_x, FIELD_WIDTH);
        actor->y = wrapped(actor->y + motion->velocity_y, FIELD_HEIGHT);
        actor->angle += motion->spin;
    }
    int frame = (motion->frame + scene.frame) % SHEET_FRAMES;
    actor->source_x = SHEETS_X + frame % 8 * FRAME_SIDE;
    actor->source_y = motion->is_keyed * SHEET_SIDE + frame / 8 * FRAME_SIDE;
    if (actor->look == LABEL)
        snprintf(actor->label, sizeof actor->label, "%d", (motion->score + scene.frame) % 10000);
}

static void update_camera(void) {
    int cell = scene.cell_size;
    scene.camera = scene.actor_count ? abs(scene.frame % (2 * SWAY) - SWAY) : scene.frame * cell;
    if (!cell) return;
    scene.first_cell = scene.camera / cell;
    scene.columns = (scene.camera + WIDTH + cell - 1) / cell - scene.first_cell;
    scene.rows = (scene.camera + HEIGHT + cell - 1) / cell - scene.first_cell;
}

static int ascending(const void *a, const void *b) {
    return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

static double median(double *times) {
    int count = scene.frame - WARM_UP_FRAMES;
    qsort(times + WARM_UP_FRAMES, count, sizeof(double), ascending);
    return times[WARM_UP_FRAMES + count / 2];
}

static bool has_timed_enough(void) {
    double total = 0;
    for (int frame = WARM_UP_FRAMES; frame < scene.frame; frame++)
        total += frame_times[frame];
    return !picture_path && total >= ENOUGH_MS && scene.frame >= WARM_UP_FRAMES + FEWEST_TIMED_FRAMES;
}

bool next_frame(void) {
    if (++scene.frame == FRAMES || has_timed_enough()) {
        printf("record_ms=%.3f frame_ms=%.3f\n", median(record_times), median(frame_times));
        fflush(stdout);
        return false;
    }
    update_camera();
    for (int i = 0; i < scene.actor_count; i++)
        update_actor(&scene.actors[i], &motions[i]);
    return true;
}

const uint32_t *sort_by_depth(void) {
    enum { PASSES = 3, BITS = 11, BUCKETS = 1 << BITS };
    static uint32_t *keys, *order, *spare;
    int count = scene.actor_count;
    if (!keys) {
        keys = calloc(3 * count, sizeof *keys);
        order = keys + count;
        spare = order + count;
    }

    uint32_t ends[PASSES][BUCKETS] = {0};
    for (int i = 0; i < count; i++) {
        /* Positive floats sort as their bits do. */
        memcpy(&keys[i], &scene.actors[i].y, sizeof *keys);
        order[i] = i;
        for (int pass = 0; pass < PASSES; pass++)
            ends[pass][(keys[i] >> pass * BITS) % BUCKETS]++;
    }
    for (int pass = 0; pass < PASSES; pass++) {
        for (int bucket = 1; bucket < BUCKETS; bucket++)
            ends[pass][bucket] += ends[pass][bucket - 1];
        for (int i = count - 1; i >= 0; i--)
            spare[--ends[pass][(keys[order[i]] >> pass * BITS) % BUCKETS]] = order[i];
        uint32_t *sorted = spare;
        spare = order;
        order = sorted;
    }
    return order;
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

void start_frame(void) {
    started = milliseconds();
}

void end_recording(void) {
    record_times[scene.frame] = milliseconds() - started;
}

void end_frame(void) {
    frame_times[scene.frame] = milliseconds() - started;
}

void end_gl_frame(void) {
    glFinish();
    end_frame();
    if (!wants_picture()) return;
    static uint8_t rows[HEIGHT][WIDTH * 3];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    save_picture(rows[HEIGHT - 1], -WIDTH * 3);
}

bool wants_picture(void) {
    return picture_path && scene.frame == FRAMES - 1;
}

void save_picture(const uint8_t *top_row, int pitch) {
    FILE *file = fopen(picture_path, "wb");
    if (!file) {
        perror(picture_path);
        exit(1);
    }
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        fwrite(top_row + y * pitch, 3, WIDTH, file);
    fclose(file);
}
