"""How each sound is layered. A length or a delay is in seconds, and a tuple is a glide of pitch in hertz."""
