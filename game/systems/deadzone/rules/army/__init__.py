"""What a force is made of, and which forces are legal."""
