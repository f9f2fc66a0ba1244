/* The micro:bit's memory, with the flash of QEMU's mps2-an386, which the largest table needs. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 1M
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
