/* The micro:bit's memory, which QEMU's mps2-an386 also has. Put your own part's here. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
