"""Writing files for other programs and devices."""
