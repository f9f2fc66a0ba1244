//! `wintable-chess` as a WebAssembly module, for `index.js`.
//!
//! The two talk through one buffer of UTF-8. The caller writes a FEN there, and passes its length. Each call
//! writes its answer over that, and returns the answer's length, which is negated if it is an error.

#![cfg_attr(target_arch = "wasm32", no_std)]

use core::fmt::{self, Write};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use wintable_chess::{Board, Error};

/// Three queens have under a hundred moves, and each takes at most 19 bytes.
const CAPACITY: usize = 2048;

static BUFFER: [AtomicU8; CAPACITY] = [const { AtomicU8::new(0) }; CAPACITY];

#[unsafe(no_mangle)]
pub extern "C" fn buffer() -> *const AtomicU8 {
    BUFFER.as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn capacity() -> usize {
    CAPACITY
}

#[unsafe(no_mangle)]
pub extern "C" fn probe(length: usize) -> isize {
    answer(length, |board, out| wintable_chess::probe(board).map(|verdict| out.add(verdict)))
}

/// The answer is empty where the game is over.
#[unsafe(no_mangle)]
pub extern "C" fn best_move(length: usize) -> isize {
    answer(length, |board, out| {
        wintable_chess::best_move(board).map(|best| best.into_iter().for_each(|best| out.add(best)))
    })
}

/// The answer has a line for each move: the move, a comma, and its verdict.
#[unsafe(no_mangle)]
pub extern "C" fn moves(length: usize) -> isize {
    answer(length, |board, out| {
        wintable_chess::moves(board, |a_move, verdict| {
            out.add(format_args!("{a_move},{verdict}\n"))
        })
    })
}

fn answer(length: usize, ask: fn(&Board, &mut Answer) -> Result<(), Error>) -> isize {
    let mut bytes = [0; CAPACITY];
    let fen = &mut bytes[..length.min(CAPACITY)];
    fen.iter_mut().zip(&BUFFER).for_each(|(byte, shared)| *byte = shared.load(Relaxed));
    let board = core::str::from_utf8(fen).unwrap_or_default().parse();

    let mut answer = Answer { length: 0 };
    match board.and_then(|board| ask(&board, &mut answer)) {
        Ok(()) => answer.length as isize,
        Err(error) => {
            answer.length = 0;
            answer.add(error);
            -(answer.length as isize)
        }
    }
}

/// The text at the start of the buffer.
struct Answer {
    length: usize,
}

impl Answer {
    fn add(&mut self, text: impl fmt::Display) {
        write!(self, "{text}").expect("every answer fits the buffer");
    }
}

impl Write for Answer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            BUFFER.get(self.length).ok_or(fmt::Error)?.store(byte, Relaxed);
            self.length += 1;
        }
        Ok(())
    }
}

#[cfg(target_arch = "wasm32")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
