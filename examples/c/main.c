/* Plays at random against the table, and shows how that ends. In this folder:
 *
 *     cargo build --release
 *     cc main.c target/release/libplayer.a -o game && ./game SEED
 */
#include <stdio.h>
#include <stdlib.h>

#include "player.h"

int main(int argc, char **argv) {
    srand(argc > 1 ? (unsigned)atoi(argv[1]) : 1);
    c4_board board = {0, 0};
    while (c4_play(&board, c4_best_move(board)) && !c4_last_mover_won(board)) {
        while (!c4_play(&board, rand() % 7)) {}
        if (c4_last_mover_won(board)) break;
    }

    int discs = 0;
    for (int row = 5; row >= 0; row--) {
        for (int column = 0; column < 7; column++) {
            uint64_t cell = UINT64_C(1) << (7 * column + row);
            discs += (board.filled & cell) != 0;
            printf(" %c", board.mine & cell ? 'O' : board.filled & cell ? 'X' : '.');
        }
        putchar('\n');
    }
    bool table_won = c4_last_mover_won(board) && discs % 2 == 1;
    puts(table_won ? "The table, X, wins." : "The table did not win.");
    return table_won ? EXIT_SUCCESS : EXIT_FAILURE;
}
