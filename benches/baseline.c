/* What a speed-minded contestant would submit for Mojo/Jojo: its own buffers, the closed form,
 * and no check of the input. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CAPACITY = 65536, LINE = 5 };

static char input[CAPACITY], output[CAPACITY];
static char *cursor = input, *filled = input;

/* Gives 0, which is no digit, when the input has ended. */
static inline char take(void) {
    if (cursor == filled) {
        ssize_t got = read(STDIN_FILENO, input, CAPACITY);
        if (got < 1) return 0;
        cursor = input;
        filled = input + got;
    }
    return *cursor++;
}

static inline uint64_t number(void) {
    char byte;
    do byte = take(); while (byte && byte < '0');
    uint64_t sum = 0;
    while (byte >= '0') {
        sum = 10 * sum + (byte - '0');
        byte = take();
    }
    return sum;
}

static void send(ssize_t size) {
    if (write(STDOUT_FILENO, output, size) != size) exit(1);
}

int main(void) {
    static const char names[2][8] = {"Mojo\n", "Jojo\n"};
    ssize_t size = 0;
    for (uint64_t count = number(), query = 0; query < count; query++) {
        uint64_t n = number(), x = number();
        unsigned odd_length = __builtin_clzll(x) & 1;
        memcpy(output + size, names[(n > 1) & (x > 1) & (n % 3 == odd_length)], 8);
        size += LINE;
        if (size > CAPACITY - 8) send(size), size = 0;
    }
    send(size);
}
