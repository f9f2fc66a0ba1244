/* Checks the bitboards, the errors and the threads. Then answers each FEN of its input, as a line with its
 * verdict and its move. It compiles as C and as C++. */

#undef NDEBUG
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "wintable_chess.h"

#define BIT(square) ((uint64_t)1 << (square))

/* 8/5P1k/5K2/8/8/8/8/8 w, where a queen would stalemate. */
static const wtc_board ROOK_WINS = {BIT(45) | BIT(53), BIT(55), BIT(45) | BIT(55), 0, 0, 0, 0, BIT(53), 0, 0, 0, 1};

static void *ask_often(void *unused) {
    for (int round = 0; round < 2000; round++) {
        wtc_move best;
        assert(wtc_probe(&ROOK_WINS) == WTC_WIN && wtc_best_move(&ROOK_WINS, &best) == 1);
        assert(best.from == 53 && best.to == 61 && best.promotion == WTC_ROOK && !strcmp(best.uci, "f7f8r"));
    }
    return unused;
}

static void check_bitboards(void) {
    wtc_board board = ROOK_WINS;
    board.rule50 = 100;
    assert(wtc_probe(&board) == WTC_DRAW);
    board.castling = 8;
    assert(wtc_probe(&board) == WTC_CAN_CASTLE);
    board = ROOK_WINS;
    board.queens = board.pawns;
    assert(wtc_probe(&board) == WTC_ILLEGAL_BOARD);
    board = ROOK_WINS;
    board.ep = 256 + 20;
    assert(wtc_probe(&board) == WTC_ILLEGAL_BOARD);

    /* 8/8/8/8/Pp6/8/7K/k7 b, where only taking en passant wins. */
    wtc_board passed = {BIT(15) | BIT(24), BIT(0) | BIT(25), BIT(0) | BIT(15), 0, 0, 0, 0, BIT(24) | BIT(25), 0, 0, 16, 0};
    wtc_move best;
    assert(wtc_probe(&passed) == wtc_probe_fen("8/8/8/8/Pp6/8/7K/k7 b - a3"));
    assert(wtc_best_move(&passed, &best) == 1 && !strcmp(best.uci, "b4a3"));
}

static void check_errors(void) {
    wtc_move best;
    assert(wtc_probe(NULL) == WTC_NULL_POINTER && wtc_probe_fen(NULL) == WTC_NULL_POINTER);
    assert(wtc_best_move(NULL, &best) == WTC_NULL_POINTER && wtc_best_move(&ROOK_WINS, NULL) == WTC_NULL_POINTER);
    assert(wtc_best_move_fen(NULL, &best) == WTC_NULL_POINTER);
    assert(wtc_probe_fen("") == WTC_BAD_FEN && wtc_probe_fen("\xff") == WTC_BAD_FEN);
    assert(wtc_probe_fen("8/8/8/8/8/8/4k3/4K3 w") == WTC_ILLEGAL_BOARD);
    assert(wtc_probe_fen("4k3/pp6/8/8/8/8/P7/4K3 w") == WTC_TOO_MANY_MEN);
    assert(wtc_probe_fen("8/8/8/4k3/8/8/8/R3K3 w - - 90 120") == WTC_WIN_OR_DRAW);
    assert(wtc_probe_fen("8/8/8/4k3/8/8/8/R3K3 b - - 90 120") == WTC_LOSS_OR_DRAW);
    assert(!strcmp(wtc_describe(WTC_WIN_OR_DRAW), "win or draw") && !strcmp(wtc_describe(99), "no such code"));
}

int main(void) {
    pthread_t threads[4];
    for (int at = 0; at < 4; at++) assert(pthread_create(&threads[at], NULL, ask_often, NULL) == 0);
    check_bitboards();
    check_errors();
    for (int at = 0; at < 4; at++) assert(pthread_join(threads[at], NULL) == 0);

    char fen[256];
    while (fgets(fen, sizeof fen, stdin)) {
        wtc_move best;
        int found = wtc_best_move_fen(fen, &best);
        assert(found >= 0);
        printf("%s,%s\n", wtc_describe(wtc_probe_fen(fen)), found ? best.uci : "none");
    }
    return 0;
}
