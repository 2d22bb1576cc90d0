/* A libretro core whose firmware shows a turning square without words, on a colour that depends on the disc.
   Only a disc whose sheet is named "game" ever gets past it, to a landscape. */
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

static void (*video)(const void *, unsigned, unsigned, size_t);
static bool is_game, is_empty;
static int frame;

unsigned retro_api_version(void) { return 1; }
void retro_set_environment(void *callback) {}
void retro_set_video_refresh(void (*callback)(const void *, unsigned, unsigned, size_t)) { video = callback; }
void retro_set_audio_sample(void *callback) {}
void retro_set_audio_sample_batch(void *callback) {}
void retro_set_input_poll(void *callback) {}
void retro_set_input_state(void *callback) {}
void retro_set_controller_port_device(unsigned port, unsigned device) {}
void retro_get_system_av_info(void *info) {}
void *retro_get_memory_data(unsigned id) { return NULL; }
size_t retro_get_memory_size(unsigned id) { return 0; }
size_t retro_serialize_size(void) { return 0; }
bool retro_serialize(void *data, size_t size) { return false; }
bool retro_unserialize(const void *data, size_t size) { return false; }
void retro_init(void) {}
void retro_get_system_info(const char **info) { info[0] = "Firmware"; info[1] = "1.0"; }

bool retro_load_game(const char **game) {
    const char *name = strrchr(game[0], '/');
    is_game = strstr(name, "game");
    is_empty = strstr(name, "empty");
    return true;
}

void retro_run(void) {
    static unsigned short pixels[120][160];
    float turn = (frame + (is_empty ? 0 : 7)) / 90.0f, across = cosf(turn), down = sinf(turn);
    for (int y = 0; y < 120 && frame % 60 == 0; y++)
        for (int x = 0; x < 160; x++) {
            float u = (x - 80) * across + (y - 60) * down, v = (y - 60) * across - (x - 80) * down;
            if (is_game && frame > 600)
                pixels[y][x] = y < 70 + 15 * sinf(x / 13.0f) ? 0x329F : y < 100 + 6 * sinf(x / 7.0f) ? 0x0A84 : 0x3942;
            else
                pixels[y][x] = fabsf(u) < 35 && fabsf(v) < 35 ? 0x6B5A : is_empty ? 0x2000 : 0x0108;
        }
    frame++;
    video(pixels, 160, 120, 320);
}
