/* A libretro core that does what the first word of its "game" says, or MODE. It shows one flat colour. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef void (*logger)(int level, const char *format, ...);
static bool (*environment)(unsigned, void *);
static void (*video)(const void *, unsigned, unsigned, size_t);
static logger log_line;
static char mode[16];
static int frame;

static bool is(const char *name) { return strncmp(mode, name, strlen(name)) == 0; }

unsigned retro_api_version(void) { return 1; }
void retro_set_environment(bool (*callback)(unsigned, void *)) { environment = callback; }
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
static void own_logger(int level, const char *format, ...) { fputs("my own logger\n", stderr); }
void retro_init(void) { log_line = own_logger; environment(27, &log_line); }
void retro_get_system_info(const char **info) { info[0] = "Misbehaving"; info[1] = "1.0"; }

bool retro_load_game(const char **game) {
#ifdef MODE
    strcpy(mode, MODE);
#else
    strncpy(mode, game[1], sizeof mode - 1);
#endif
    log_line(1, "loading %s, number %d of %.1f\n", "a game", 7, 8.5);
    if (is("opengl")) return environment(14, game);
    return !is("refuse");
}

void retro_run(void) {
    static unsigned short pixels[160 * 144];
    frame++;
    if (is("crash") && frame == 100) {
        log_line(3, "my last words\n");
        *(volatile int *)0 = 1;
    }
    if (is("hang") && frame == 100) for (;;) sleep(1);
    while (is("endless")) log_line(2, "%0500d\n", frame);
    if (is("crawl")) usleep(50000);
    for (int line = 0; is("flood") && line < 300; line++) log_line(2, "chatter %d of frame %d\n", line, frame);
    for (int line = 0; is("runaway") && line < 300; line++) log_line(2, "Illegal opcode: %08x\n", line);
    for (int line = 0; is("astray") && line < 300; line++) log_line(2, "Jumped to invalid address: %08X\n", line);
    if (is("once")) {
        /* A white block, sent in one frame only. */
        for (int row = 40; row < 100; row++) memset(pixels + 160 * row + 40, 0x7F, 100);
        video(frame == 3 ? pixels : NULL, 160, 144, 320);
        return;
    }
    video(pixels, 160, 144, 320);
}
