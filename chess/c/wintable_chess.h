/* Chess endgame tables for up to four men, built into the library. Its feature `five-men` adds rook and pawn against
 * rook, and the four endings that it can promote to.
 *
 * There is nothing to set up. No call opens a file or allocates, and any thread may call at any time. */

#ifndef WINTABLE_CHESS_H
#define WINTABLE_CHESS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The tables have every ending of up to so many men, kings included. */
#define WTC_LARGEST 4

/* Square 8 * rank + file counts from a1, and has that bit of each bitboard. The fields are in the order of
 * the arguments of Fathom's probes. */
typedef struct wtc_board {
    uint64_t white, black;
    uint64_t kings, queens, rooks, bishops, knights, pawns;
    uint32_t rule50;        /* The plies since a capture or a pawn's move. */
    uint32_t castling;      /* 0 unless a side has a right to castle. */
    uint32_t ep;            /* The square that a pawn has just passed over, or 0. */
    uint32_t white_to_move; /* 0 if Black is to move. */
} wtc_board;

enum wtc_promotion { WTC_NO_PROMOTION, WTC_QUEEN, WTC_ROOK, WTC_BISHOP, WTC_KNIGHT };

typedef struct wtc_move {
    uint8_t from, to;
    uint8_t promotion; /* A wtc_promotion. */
    char uci[6];       /* Such as "e7e8q", with a zero at its end. */
} wtc_move;

/* The result for the side to move, under the fifty-move rule. The tables know each position at a count of 0.
 * At a later count they can't always tell whether a win comes in time, and then they say so. */
enum wtc_verdict { WTC_LOSS, WTC_LOSS_OR_DRAW, WTC_DRAW, WTC_WIN_OR_DRAW, WTC_WIN };

/* Every error is below 0. */
enum wtc_error {
    WTC_NULL_POINTER = -1,
    WTC_BAD_FEN = -2,
    WTC_ILLEGAL_BOARD = -3,
    WTC_CAN_CASTLE = -4,
    WTC_TOO_MANY_MEN = -5 /* Or five that have no table. */
};

/* A wtc_verdict, or a wtc_error. A FEN may end after the side to move, or any later field. */
int wtc_probe(const wtc_board *board);
int wtc_probe_fen(const char *fen);

/* 1 once it has written the move, 0 where the game is over, or a wtc_error.
 *
 * The move keeps the outcome. From a position that is won at a count of 0, these moves mate, capture or move a
 * pawn within fifty moves, whatever the defence. */
int wtc_best_move(const wtc_board *board, wtc_move *best);
int wtc_best_move_fen(const char *fen, wtc_move *best);

/* A wtc_verdict or a wtc_error in words, such as "win or draw". The text is never null, and never changes. */
const char *wtc_describe(int code);

#ifdef __cplusplus
}
#endif

#endif
