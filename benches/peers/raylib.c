/* raylib, with sprites, shapes and font in one texture, and a batch that holds a whole frame. */
#include <raylib.h>
#include <rlgl.h>
#include <stddef.h>

#include "scenes.h"

static const Scene *scene;
static Texture2D atlas, discs[DISCS];
static Font font;

static void load_art(void) {
    Image image = {scene->atlas, ATLAS_SIDE, ATLAS_SIDE, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    atlas = LoadTextureFromImage(image);
    for (int n = 0; n < scene->image_count; n++) {
        Rectangle disc = {n % 8 * DISC_SIDE, n / 8 * DISC_SIDE, DISC_SIDE, DISC_SIDE};
        discs[n] = LoadTextureFromImage(ImageFromImage(image, disc));
    }
    SetShapesTexture(atlas, (Rectangle){WHITE_X, WHITE_Y, 1, 1});

    static Rectangle sources[10];
    static GlyphInfo glyphs[10];
    for (int n = 0; n < 10; n++) {
        sources[n] = (Rectangle){n * DIGIT_ADVANCE, DIGITS_Y, DIGIT_WIDTH, DIGIT_HEIGHT};
        glyphs[n] = (GlyphInfo){.value = '0' + n, .offsetY = DIGIT_DROP, .advanceX = DIGIT_ADVANCE};
    }
    font = (Font){.baseSize = DIGIT_HEIGHT, .glyphCount = 10, .texture = atlas, .recs = sources, .glyphs = glyphs};
}

static void raise_batch_size(void) {
    static rlRenderBatch batch;
    int cells = scene->cell_size ? WIDTH * HEIGHT / (scene->cell_size * scene->cell_size) : 0;
    /* No actor takes more than four quads. */
    batch = rlLoadRenderBatch(1, RL_DEFAULT_BATCH_BUFFER_ELEMENTS + scene->disc_count + LAYERS * cells +
                                     4 * scene->actor_count);
    rlSetRenderBatchActive(&batch);
    /* Each quad of a batch is nearer than the last, and the default projection clips all after 20,000. */
    rlMatrixMode(RL_PROJECTION);
    rlLoadIdentity();
    rlOrtho(0, WIDTH, HEIGHT, 0, -100, 100);
    rlMatrixMode(RL_MODELVIEW);
}

static void draw_discs(void) {
    uint32_t state = 1;
    for (int i = 0; i < scene->disc_count; i++) {
        float x = (next_random(&state) + scene->frame) % (WIDTH - DISC_SIDE);
        float y = next_random(&state) % (HEIGHT - DISC_SIDE);
        DrawTextureV(discs[i & (scene->image_count - 1)], (Vector2){x, y}, WHITE);
    }
}

static void draw_map(void) {
    int first = scene->first_cell, size = scene->cell_size;
    for (int layer = 0; layer < LAYERS; layer++)
        for (int y = first; y < first + scene->rows; y++)
            for (int x = first; x < first + scene->columns; x++) {
                int tile = scene->cells[(layer * MAP_SIDE + y) * MAP_SIDE + x] - 1;
                if (tile < 0) continue;
                Rectangle source = {tile % 8 * DISC_SIDE, tile / 8 * DISC_SIDE, DISC_SIDE, DISC_SIDE};
                DrawTexturePro(atlas, source, (Rectangle){x * size, y * size, size, size}, (Vector2){0}, 0, WHITE);
            }
}

static void draw_frame(const Actor *actor, float offset, Color color) {
    bool is_rotated = actor->look == ROTATED;
    float side = is_rotated ? FRAME_SIDE * actor->scale : FRAME_SIDE;
    Rectangle source = {actor->source_x, actor->source_y, actor->flip ? -FRAME_SIDE : FRAME_SIDE, FRAME_SIDE};
    Rectangle box = {actor->x + offset, actor->y + offset, side, side};
    DrawTexturePro(atlas, source, box, (Vector2){side / 2, side / 2}, is_rotated ? actor->angle * RAD2DEG : 0, color);
}

static void draw_actor(const Actor *actor) {
    Color color = {actor->color[0], actor->color[1], actor->color[2], actor->color[3]};
    if (actor->look == SHADOWED) draw_frame(actor, SHADOW_OFFSET, (Color){0, 0, 0, SHADOW_ALPHA});
    if (actor->look == RECTANGLE)
        DrawRectangleRec((Rectangle){actor->x, actor->y, actor->width, actor->height}, color);
    else if (actor->look == LABEL)
        DrawTextEx(font, actor->label, (Vector2){actor->x, actor->y}, font.baseSize, 0, color);
    else draw_frame(actor, 0, color);
}

int main(int argc, char **argv) {
    scene = open_scene(argv[1], argc > 2 ? argv[2] : NULL);
    SetTraceLogLevel(LOG_ERROR);
    InitWindow(WIDTH, HEIGHT, "peer");
    if (!IsWindowReady()) return 1;
    load_art();
    raise_batch_size();

    while (next_frame()) {
        BeginDrawing();
        ClearBackground(BLACK);
        start_frame();
        BeginMode2D((Camera2D){.target = {scene->camera, scene->camera}, .zoom = 1});
        draw_discs();
        draw_map();
        const uint32_t *order = scene->is_sorted ? sort_by_depth() : NULL;
        for (int i = 0; i < scene->actor_count; i++)
            draw_actor(&scene->actors[order ? order[i] : i]);
        end_recording();
        EndMode2D();
        end_gl_frame();
        EndDrawing();
    }
}
