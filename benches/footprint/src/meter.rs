//! Measures calls on the device. QEMU's `-icount` ties the clock to the instructions, so SysTick
//! counts them.

use core::{arch::asm, ptr};

use cortex_m_semihosting::debug;

const SYSTICK_CONTROL: *mut u32 = 0xe000_e010_usize as _;
const SYSTICK_RELOAD: *mut u32 = 0xe000_e014_usize as _;
const SYSTICK_VALUE: *mut u32 = 0xe000_e018_usize as _;
const TICKS: u32 = 0xff_ffff;

const PAINT: u32 = 0xa5c3_e187;
const PAINTED_WORDS: usize = 2048;

/// The most that a call has taken.
pub struct Meter {
    ticks: u32,
    stack: u32,
}

impl Meter {
    pub fn start() -> Self {
        // SAFETY: these are SysTick's registers on every Cortex-M, and nothing else uses them.
        unsafe {
            SYSTICK_RELOAD.write_volatile(TICKS);
            SYSTICK_CONTROL.write_volatile(0b101);
        }
        Self { ticks: 0, stack: 0 }
    }

    pub fn measure(&mut self, work: &mut dyn FnMut()) {
        let (ticks, stack) = measure(work);
        (self.ticks, self.stack) = (self.ticks.max(ticks), self.stack.max(stack));
    }

    /// Prints the instructions and the bytes of stack, and exits.
    pub fn finish(self, is_sound: bool) -> ! {
        // SAFETY: a loop of two instructions, which changes one register and the flags.
        let mut two_million =
            || unsafe { asm!("2: subs {0}, #1", "bne 2b", inout(reg) 1_000_000 => _) };
        let scale = u64::from(measure(&mut two_million).0);
        print((u64::from(self.ticks) * 2_000_000).checked_div(scale).unwrap_or(u64::MAX) as u32);
        print(self.stack);
        loop {
            debug::exit(if is_sound { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
        }
    }
}

/// The ticks and the bytes of stack that `work` takes.
#[inline(never)]
fn measure(work: &mut dyn FnMut()) -> (u32, u32) {
    // SAFETY: no interrupt is enabled, so the RAM below the stack pointer is free.
    unsafe {
        let top: usize;
        asm!("mov {}, sp", out(reg) top);
        let word = |depth: usize| ptr::with_exposed_provenance_mut::<u32>(top - 4 * depth);
        for depth in 1..PAINTED_WORDS {
            word(depth).write_volatile(PAINT);
        }
        let start = SYSTICK_VALUE.read_volatile();
        work();
        let ticks = start.wrapping_sub(SYSTICK_VALUE.read_volatile()) & TICKS;
        let mut depth = PAINTED_WORDS - 1;
        while depth > 0 && word(depth).read_volatile() == PAINT {
            depth -= 1;
        }
        (ticks, 4 * depth as u32)
    }
}

/// In hexadecimal. `core::fmt` could panic, and then this would not link.
fn print(number: u32) {
    let mut line = *b"0x________ \0";
    for (digit, shift) in line[2..10].iter_mut().zip([28, 24, 20, 16, 12, 8, 4, 0]) {
        *digit = b"0123456789abcdef"[(number >> shift) as usize % 16];
    }
    // SAFETY: WRITE0 takes the address of text that ends in a zero.
    unsafe {
        cortex_m_semihosting::syscall1(cortex_m_semihosting::nr::WRITE0, line.as_ptr() as usize)
    };
}
