"""The format of frames, and of the plain values and arrays in them."""
