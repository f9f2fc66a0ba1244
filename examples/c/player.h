/* A Connect Four player on the 7x6 board. If it moves first, it always wins.
 * It keeps no state and allocates nothing, so any thread may call it. */
#ifndef PLAYER_H
#define PLAYER_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Bit 7 * column + row is a cell, and row 0 is the bottom. The empty board is all zeros. */
typedef struct {
    uint64_t mine; /* the discs of the side to move */
    uint64_t filled;
} c4_board;

/* A column from 0 to 6, or -1 if the game is over. */
int32_t c4_best_move(c4_board board);

/* Drops a disc. If that is illegal, it returns false and changes nothing. */
bool c4_play(c4_board *board, int32_t column);

bool c4_last_mover_won(c4_board board);

#ifdef __cplusplus
}
#endif

#endif
