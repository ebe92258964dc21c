"""Keys, envelopes and sketches. Nothing here does I/O."""
