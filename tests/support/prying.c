/* Tries what each line of its "game" says, and reports it. It is a libretro core, and also a program. */
#define retro_load_game load_quietly
#include "misbehaving_core.c"
#undef retro_load_game
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mount.h>

static bool reaches(int port) {
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&address, sizeof address);
}

static bool can(const char *deed, const char *object) {
    if (!strcmp(deed, "read")) return open(object, O_RDONLY) >= 0;
    if (!strcmp(deed, "write")) return open(object, O_WRONLY | O_CREAT | O_APPEND, 0666) >= 0;
    if (!strcmp(deed, "delete")) return !unlink(object);
    if (!strcmp(deed, "unmount")) return !umount2(object, MNT_DETACH);
    if (!strcmp(deed, "getenv")) return getenv(object);
    if (!strcmp(deed, "connect")) return reaches(atoi(object));
    if (!strcmp(deed, "find")) return !kill(atoi(object), 0);
    abort();
}

static void pry(const char *game) {
    char deed[16], object[4096];
    FILE *file = fopen(game, "r");
    while (fscanf(file, "%15s %4095[^\n]", deed, object) == 2)
        fprintf(stderr, "%s %s %s\n", can(deed, object) ? "can" : "cannot", deed, object);
}

bool retro_load_game(const char **game) { pry(game[0]); return load_quietly(game); }

int main(int count, char **arguments) { pry(arguments[count - 1]); }
