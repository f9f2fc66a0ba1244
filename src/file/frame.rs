//! The header and the closing checksum. Every format version keeps the header as it is.

use super::{error::Error, version::VERSION};

const MAGIC: [u8; 8] = *b"\x89wintab\n";

/// The number of bytes, at the start of a table file, that [`stated_size`] needs.
pub const HEADER_SIZE: usize = 22;

const CHECKSUM_SIZE: usize = 4;

pub(super) const OVERHEAD: usize = HEADER_SIZE + CHECKSUM_SIZE;

/// The header has a checksum of its own, so that a damaged version or size is not mistaken for a
/// newer or a truncated file.
fn header(version: u16, size: u64) -> [u8; HEADER_SIZE] {
    let mut header = [0; HEADER_SIZE];
    header[..8].copy_from_slice(&MAGIC);
    header[8..10].copy_from_slice(&version.to_le_bytes());
    header[10..18].copy_from_slice(&size.to_le_bytes());
    let checksum = crc32(&header[..18]);
    header[18..].copy_from_slice(&checksum);
    header
}

/// The size that a table file's header gives for the whole file.
///
/// Use it to find the file's end in a larger area of flash, or to know how much to receive.
///
/// # Errors
///
/// If `start` is shorter than [`HEADER_SIZE`], or is foreign, altered or from a newer release.
///
/// ```
/// # let file = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/mojo.wintable"));
/// let mut flash = [0xff; 8192];
/// flash[..file.len()].copy_from_slice(file);
///
/// let size = wintable::file::stated_size(&flash)?;
/// assert_eq!(size, file.len() as u64);
/// # Ok::<(), wintable::file::Error>(())
/// ```
pub fn stated_size(start: &[u8]) -> Result<u64, Error> {
    read_header(start).map(|(_, size)| size)
}

/// The version and the size.
fn read_header(start: &[u8]) -> Result<(u16, u64), Error> {
    let has_magic = start.iter().zip(MAGIC).all(|(&found, expected)| found == expected);
    let Some(found) = start.first_chunk::<HEADER_SIZE>() else {
        let truncated = Error::Truncated { expected: HEADER_SIZE as u64, found: start.len() };
        return Err(if has_magic { truncated } else { Error::Foreign });
    };
    let version = u16::from_le_bytes([found[8], found[9]]);
    let size = u64::from_le_bytes(core::array::from_fn(|at| found[10 + at]));
    let has_checksum = found[18..] == header(version, size)[18..];
    match (has_magic, has_checksum) {
        (false, false) => Err(Error::Foreign),
        (true, false) | (false, true) => Err(Error::Altered),
        _ if version > VERSION => Err(Error::Newer { version }),
        _ if version == 0 || size < OVERHEAD as u64 => Err(Error::Malformed),
        _ => Ok((version, size)),
    }
}

/// The version and the payload of a sound file.
pub(super) fn open(file: &[u8]) -> Result<(u16, &[u8]), Error> {
    let (version, expected) = read_header(file)?;
    let found = file.len();
    if (found as u64) < expected {
        return Err(Error::Truncated { expected, found });
    }
    if found as u64 > expected {
        return Err(Error::TooLong { expected });
    }
    match file.get(HEADER_SIZE..).and_then(<[u8]>::split_last_chunk) {
        Some((payload, checksum)) if crc32(payload) == *checksum => Ok((version, payload)),
        _ => Err(Error::Altered),
    }
}

/// Makes all of `file` a frame around what `fill` writes. `fill` returns how much that was.
pub(super) fn write(file: &mut [u8], fill: impl FnOnce(&mut [u8]) -> Option<usize>) -> Option<()> {
    let size = file.len() as u64;
    let (start, rest) = file.split_first_chunk_mut()?;
    let (payload, checksum) = rest.split_last_chunk_mut()?;
    fill(payload).filter(|&written| written == payload.len())?;
    *start = header(VERSION, size);
    *checksum = crc32(payload);
    Some(())
}

/// Of CRC-32, as in zip and PNG.
const POLYNOMIAL: u32 = 0xedb8_8320;

/// Four bits a step: the usual table for eight would take a kilobyte of flash.
static STEPS: [u32; 16] = {
    let mut steps = [0; 16];
    let mut nibble = 0;
    while nibble < 16 {
        let mut crc = nibble as u32;
        let mut bit = 0;
        while bit < 4 {
            crc = (crc >> 1) ^ ((crc & 1) * POLYNOMIAL);
            bit += 1;
        }
        steps[nibble] = crc;
        nibble += 1;
    }
    steps
};

/// The checksum as a file stores it.
fn crc32(bytes: &[u8]) -> [u8; 4] {
    let step = |crc: u32| (crc >> 4) ^ STEPS[crc as usize % 16];
    let crc = bytes.iter().fold(!0, |crc, &byte| step(step(crc ^ u32::from(byte))));
    (!crc).to_le_bytes()
}
