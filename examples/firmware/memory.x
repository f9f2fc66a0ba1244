/* The micro:bit's memory, which QEMU's mps2-an386 also has. Put your own part's here. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 192K
  TABLES : ORIGIN = 0x00030000, LENGTH = 64K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}

/* For tables that ask for this section. The others lie in FLASH. */
SECTIONS
{
  .tables : { *(.tables) } > TABLES
} INSERT AFTER .uninit;
