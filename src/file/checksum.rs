//! CRC-32, as in zip and PNG.

const POLYNOMIAL: u32 = 0xedb8_8320;

/// Four bits a step: the usual table for eight would take a kilobyte of flash.
static STEPS: [u32; 16] = {
    let mut steps = [0; 16];
    let mut nibble = 0;
    while nibble < 16 {
        let (mut crc, mut bit) = (nibble as u32, 0);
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
pub(super) fn crc32(bytes: &[u8]) -> [u8; 4] {
    let step = |crc: u32| (crc >> 4) ^ STEPS[crc as usize % 16];
    let crc = bytes.iter().fold(!0, |crc, &byte| step(step(crc ^ u32::from(byte))));
    (!crc).to_le_bytes()
}
