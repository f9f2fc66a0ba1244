//! `wintable-chess` for C. `wintable_chess.h` describes it.

// On a host, `std` supplies the panic handler. Nothing else of it is used.
#![cfg_attr(target_os = "none", no_std)]

use core::ffi::{CStr, c_char, c_int};

use wintable_chess::{Board, Colour, Error, Move};

const NULL_POINTER: c_int = -1;
const BAD_FEN: c_int = -2;
const ILLEGAL_BOARD: c_int = -3;
const CAN_CASTLE: c_int = -4;
const TOO_MANY_MEN: c_int = -5;

#[repr(C)]
pub struct WtcBoard {
    white: u64,
    black: u64,
    kings: u64,
    queens: u64,
    rooks: u64,
    bishops: u64,
    knights: u64,
    pawns: u64,
    rule50: u32,
    castling: u32,
    ep: u32,
    white_to_move: u32,
}

#[repr(C)]
pub struct WtcMove {
    from: u8,
    to: u8,
    promotion: u8,
    uci: [u8; 6],
}

/// Where a move is to be written. C need not have given it a value.
type MoveSlot<'a> = Option<&'a mut core::mem::MaybeUninit<WtcMove>>;

#[unsafe(no_mangle)]
pub extern "C" fn wtc_probe(board: Option<&WtcBoard>) -> c_int {
    probe(of_bitboards(board))
}

/// # Safety
///
/// `fen` must be null, or a string with a zero at its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wtc_probe_fen(fen: *const c_char) -> c_int {
    // SAFETY: the caller promises the same.
    probe(unsafe { of_fen(fen) })
}

#[unsafe(no_mangle)]
pub extern "C" fn wtc_best_move(board: Option<&WtcBoard>, best: MoveSlot<'_>) -> c_int {
    best_move(of_bitboards(board), best).unwrap_or_else(|code| code)
}

/// # Safety
///
/// `fen` must be null, or a string with a zero at its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wtc_best_move_fen(fen: *const c_char, best: MoveSlot<'_>) -> c_int {
    // SAFETY: the caller promises the same.
    best_move(unsafe { of_fen(fen) }, best).unwrap_or_else(|code| code)
}

#[unsafe(no_mangle)]
pub extern "C" fn wtc_describe(code: c_int) -> *const c_char {
    let words = match code {
        0 => c"loss",
        1 => c"loss or draw",
        2 => c"draw",
        3 => c"win or draw",
        4 => c"win",
        NULL_POINTER => c"a pointer is null",
        BAD_FEN => c"this is no FEN",
        ILLEGAL_BOARD => c"the board is illegal",
        CAN_CASTLE => c"the tables have no position with a right to castle",
        TOO_MANY_MEN => c"the tables have no position with these men",
        _ => c"no such code",
    };
    words.as_ptr()
}

fn probe(board: Result<Board, c_int>) -> c_int {
    let verdict = board.and_then(|board| wintable_chess::probe(&board).map_err(code));
    verdict.map_or_else(|code| code, |verdict| verdict as c_int)
}

fn best_move(board: Result<Board, c_int>, slot: MoveSlot<'_>) -> Result<c_int, c_int> {
    let slot = slot.ok_or(NULL_POINTER)?;
    let Some(Move { from, to, promotion }) = wintable_chess::best_move(&board?).map_err(code)?
    else {
        return Ok(0);
    };
    let letter = promotion.map_or(0, |kind| kind.letter().to_ascii_lowercase() as u8);
    let uci = [b'a' + from % 8, b'1' + from / 8, b'a' + to % 8, b'1' + to / 8, letter, 0];
    slot.write(WtcMove { from, to, promotion: promotion.map_or(0, |kind| kind as u8), uci });
    Ok(1)
}

fn of_bitboards(board: Option<&WtcBoard>) -> Result<Board, c_int> {
    let board = board.ok_or(NULL_POINTER)?;
    Ok(Board {
        white: board.white,
        black: board.black,
        kings: board.kings,
        queens: board.queens,
        rooks: board.rooks,
        bishops: board.bishops,
        knights: board.knights,
        pawns: board.pawns,
        turn: if board.white_to_move != 0 { Colour::White } else { Colour::Black },
        can_castle: board.castling != 0,
        en_passant: Some(u8::try_from(board.ep).map_err(|_| ILLEGAL_BOARD)?)
            .filter(|&square| square > 0),
        halfmove_clock: board.rule50,
    })
}

/// # Safety
///
/// `fen` must be null, or a string with a zero at its end.
unsafe fn of_fen(fen: *const c_char) -> Result<Board, c_int> {
    if fen.is_null() {
        return Err(NULL_POINTER);
    }
    // SAFETY: it is not null, so the caller promises a string.
    let fen = unsafe { CStr::from_ptr(fen) };
    fen.to_str().map_err(|_| BAD_FEN)?.parse().map_err(code)
}

fn code(error: Error) -> c_int {
    match error {
        Error::BadFen(_) => BAD_FEN,
        Error::CanCastle => CAN_CASTLE,
        Error::TooManyMen(_) | Error::NoTable(_) => TOO_MANY_MEN,
        _ => ILLEGAL_BOARD,
    }
}

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
